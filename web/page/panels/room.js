/** @import { Invitation, Message, RoomCommand, RoomView, View } from "messages" */

import { button, draw, element, find, make, showText } from "../dom.js";
import { LADDER, nameOf } from "../levels.js";
import { onPress } from "../press.js";
import { remember, remembered } from "../remembered.js";
import { say, tell } from "../words.js";
import { copyOnPress } from "./clipboard.js";
import { showDialog } from "./dialogs.js";

const MAX_REMEMBERED = 30;

/** The light squares around a QR code. */
const QUIET_ZONE = 4;

/** Lists the rooms that this browser has been in. */
export function showRooms() {
  const rooms = remembered().rooms ?? [];
  const item = (/** @type {typeof rooms[number]} */ { room, title }) => {
    const item = make("li");
    item.append(Object.assign(make("a", "", title), { href: `#room=${room}` }));
    return item;
  };
  element("room-list").replaceChildren(...rooms.map(item));
  element("rooms").hidden = rooms.length === 0;
}

/** What a room adds to the page: the invitation, the taking of seats, and requests that need an answer. */
export class RoomPanel {
  #ask;
  #name = "";
  /** The last game that was put among the player's past games. */
  #kept = "";
  /** What the buttons for the open seats were made for. */
  #seating = "";
  /** @type {RoomView | null} */
  #room = null;
  #link = find("invite-link", HTMLInputElement);

  /** @param {(command: RoomCommand) => void} ask */
  constructor(ask) {
    this.#ask = ask;
    document.body.classList.add("in-room");
    copyOnPress("copy-invite", this.#link);
    find("own-name", HTMLInputElement).value = remembered().name ?? "";
    for (const [id, agrees] of Object.entries({ agree: true, disagree: false }))
      onPress(button(id), () => ask({ type: "consent", serial: this.#room?.serial ?? 0, agrees }));
    button("stand").addEventListener("click", () => ask({ type: "stand" }));
    element("own-name").addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      element("open-seats").querySelector("button")?.click();
    });
    button("leave-room").addEventListener("click", () => location.assign(location.pathname));
  }

  /** @param {Invitation} invitation */
  invite({ room, link, code, reach }) {
    this.#name = room;
    this.#link.value = link;
    const [picture, side] = [find("qr", SVGSVGElement), code.length + 2 * QUIET_ZONE];
    const squares = code.flatMap((row, y) =>
      [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
    );
    picture.setAttribute("viewBox", `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`);
    picture.replaceChildren();
    draw(picture, "path", { d: squares.join("") });
    picture.toggleAttribute("hidden", reach === "machine");
    element("needs-lan").hidden = reach !== "machine";
    element("same-network").hidden = reach !== "network";
  }

  /** @param {View} view */
  show({ room, players, lines, setup, game, result }) {
    if (!room) return;
    const [before, { seat, open }] = [this.#room, room];
    this.#room = room;
    const title = say("room.title", {
      players: players.map((player) => tell(player.name)).join(" – "),
      count: setup.spots,
    });
    const others = (remembered().rooms ?? []).filter((other) => other.room !== this.#name);
    remember({ rooms: [{ room: this.#name, title }, ...others].slice(0, MAX_REMEMBERED) });

    button("to-invite").hidden = seat === null || open.length === 0 || !button("cancel").hidden;
    button("stand").hidden = seat === null;
    button("to-sit").hidden = seat !== null || open.length === 0;
    if (result && seat !== null && this.#kept !== game) {
      this.#kept = game;
      this.#ask({ type: "keep" });
    }
    const seating = JSON.stringify([
      open,
      seat,
      result !== null,
      open.map((index) => room.is_settled[index]),
    ]);
    if (seating !== this.#seating) {
      this.#seating = seating;
      element("open-seats").replaceChildren(
        ...open.map((index) => this.#seatButton(index, players[index].name, room, result !== null)),
      );
      element("unfilled").replaceChildren(
        ...(seat === null ? [] : open).map((index) => this.#unfilled(index, players[index].name)),
      );
    }
    if (!before && open.length > 0 && (seat === null || lines.length === 0))
      showDialog(seat === null ? "sit" : "invite");
    if (seat !== null || open.length === 0) find("sit", HTMLDialogElement).close();
    if (open.length === 0 && before?.open.length) find("invite", HTMLDialogElement).close();
    this.#showRequest(
      room,
      players.map((player) => player.name),
    );
  }

  /** @type {(room: RoomView, names: Message[]) => void} */
  #showRequest({ request, seat }, names) {
    const [isOwn, isAsked] = [
      request?.by === seat,
      seat !== null && request?.refuser === null && request.waiting.includes(seat),
    ];
    element("request").hidden = !request || (request.refuser !== null && !isOwn);
    if (!request) return;
    showText(
      "request-text",
      request.refuser !== null
        ? say("request.refused", { name: names[request.refuser] })
        : isOwn || (seat !== null && !isAsked)
          ? say("request.waiting", { names: request.waiting.map((other) => names[other]) })
          : say(`wish.${request.wish}`, { name: names[request.by] }),
    );
    button("agree").hidden = !isAsked;
    button("disagree").hidden = !isAsked && !isOwn;
    showText(
      "disagree-text",
      isAsked ? say("request.no") : request.refuser === null ? say("action.cancel") : say("request.ok"),
    );
  }

  /** @type {(seat: number, name: Message, room: RoomView, isOver: boolean) => HTMLElement} */
  #seatButton(seat, name, { open, is_settled }, isOver) {
    const take = make(
      "button",
      `main p${seat}`,
      say(
        isOver
          ? "sit.next_game"
          : is_settled[seat]
            ? "sit.play_on"
            : open.length === 1
              ? "sit.play"
              : "sit.take_seat",
        { name },
      ),
    );
    take.addEventListener("click", () => {
      const name = find("own-name", HTMLInputElement).value.trim();
      remember({ name });
      this.#ask({ type: "sit", seat, name });
    });
    return take;
  }

  /** @type {(seat: number, name: Message) => HTMLElement} */
  #unfilled(seat, name) {
    const [row, choice, give] = [make("div", "row"), make("select"), make("button", "", say("invite.give"))];
    choice.append(
      new Option(say("invite.free", { name })),
      ...LADDER.map((level) => new Option(nameOf(level))),
    );
    choice.ariaLabel = say("invite.kind_label", { name });
    give.disabled = true;
    choice.addEventListener("change", () => {
      give.disabled = choice.selectedIndex === 0;
    });
    give.addEventListener("click", () =>
      this.#ask({ type: "fill", seat, level: LADDER[choice.selectedIndex - 1] }),
    );
    row.append(choice, give);
    return row;
  }
}
