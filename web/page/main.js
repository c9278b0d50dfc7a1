/** @import { Command, Event as SessionEvent, Place, Setup, View } from "messages" */

import { address, goToReview, replaceFragment, returnToRoom } from "./address.js";
import { Board } from "./board/board.js";
import { button, element, find } from "./dom.js";
import { createRoom, RoomLink } from "./links/room.js";
import { SoloLink } from "./links/solo.js";
import { Coach } from "./panels/coach.js";
import { setUpDialogs } from "./panels/dialogs.js";
import { Menu } from "./panels/menu.js";
import { NewGame } from "./panels/new-game.js";
import { Opener } from "./panels/open.js";
import { Past } from "./panels/past.js";
import { showPlayers } from "./panels/players.js";
import { RoomPanel, showRooms } from "./panels/room.js";
import { showRules } from "./panels/rules.js";
import { Share } from "./panels/share.js";
import { Status } from "./panels/status.js";
import { Study } from "./panels/study.js";
import { showSyllabus } from "./panels/syllabus.js";
import { clearTrouble, showTrouble } from "./panels/trouble.js";
import { onPress } from "./press.js";
import { remember } from "./remembered.js";
import { say, tell } from "./words.js";

/** @type {View | null} */
let shown = null;
/** A session that has failed closes its socket. The page connects again by itself, and the notice stays. */
let hasCrashed = false;

const isStatic = "static" in document.documentElement.dataset;
const roomName = isStatic ? undefined : address().room;

/** @type {(command: Command, onReply?: (event: SessionEvent) => void) => void} */
const send = (command, onReply) => link.send(command, onReply);
const hello = () => link.greet();

const status = new Status();
const board = new Board(find("board", SVGSVGElement), {
  send,
  shown: show,
  picked: (spot) => status.pick(spot),
  refused: (message) => status.refuse(message),
  drew: (point, isNew) => roomLink?.draw(point, isNew),
  zoomed: (isZoomed) => {
    element("whole-sheet").hidden = !isZoomed;
  },
});
const menu = new Menu(send);
const newGame = new NewGame(send, start);
const study = new Study(send, (lands) => board.showLands(lands), closeReview);
const coach = new Coach((request) => send({ type: "learn", request }), learn);
const opener = roomName !== undefined ? null : new Opener(send, () => aspectWith("studying"));
const share = new Share(send);
const past = new Past((request) => send({ type: "past", request }));
const listener = {
  opened() {
    if (!hasCrashed) clearTrouble();
    hasCrashed = false;
  },
  event: receive,
  /** @param {string} message */
  lost(message) {
    opener?.refuse(message);
    board.stopWaiting();
    if (!hasCrashed) showTrouble(message, say("action.try_again"), () => link.connect());
  },
  /** @param {string} message */
  shutOut: (message) =>
    showTrouble(message, say("trouble.play_alone"), () => location.assign(location.pathname)),
};
const roomLink = roomName === undefined ? null : new RoomLink(roomName, listener);
const room = roomLink && new RoomPanel((command) => roomLink.ask(command));
const link = roomLink ?? new SoloLink(isStatic, () => board.aspect(), listener);

/** @param {SessionEvent} event */
function receive(event) {
  switch (event.type) {
    case "view":
      return board.show(event.view, event.motion);
    case "refused":
      return board.refuse(tell(event.message), event.at);
    case "forecast":
      return newGame.forecast(event.message && tell(event.message));
    case "findings":
      return study.learn(event.topic, event.findings);
    case "received":
      return opener?.received(event.part);
    case "pages":
      return share.print(event.pages);
    case "solved":
      return opener?.tell(tell(event.message));
    case "invitation":
      return room?.invite(event.invitation);
    case "pen":
      return board.showOthersPen(event.points, event.is_new);
    // These go to whoever asked for them.
    case "text":
    case "file":
    case "kept":
    case "seat":
      return;
    case "past_games":
      return past.add(event.games, event.has_more);
    case "removed":
      return past.remove(event.id);
    case "syllabus":
      return showSyllabus(event.syllabus, learn, (puzzle) => send({ type: "worksheet", puzzle }));
    default:
      hasCrashed = !isStatic && event.message.code === "crashed";
      board.interrupt();
      if (!opener?.refuse(tell(event.message), event.message.cause))
        showTrouble(tell(event.message), say("trouble.carry_on"), hello);
      else if (event.type === "error") send({ type: "cancel" });
  }
}

/**
 * The shape that the board will have beside an analysis, under a lesson, or alone.
 * @param {"studying" | "learning" | null} mode
 */
function aspectWith(mode) {
  const panels = Object.entries({ studying: element("study"), learning: element("coach") });
  /** @param {string | null} mode */
  const lay = (mode) => {
    for (const [name, panel] of panels) panel.hidden = !document.body.classList.toggle(name, name === mode);
  };
  const now = panels.find(([, panel]) => !panel.hidden)?.[0] ?? null;
  lay(mode);
  const aspect = board.aspect();
  lay(now);
  return aspect;
}

/** @type {(setup: Setup, isForRoom: boolean) => void} */
function start(setup, isForRoom) {
  if (!isForRoom) return send({ type: "new_game", setup, aspect: aspectWith(null) });
  remember({ name: setup.seats.find((seat) => !seat.computer)?.name });
  // The sheet has to suit the friends' screens too.
  const aspect = Math.min(Math.max(aspectWith(null), 0.7), 1.45);
  createRoom(setup, aspect, (message) => showTrouble(message, say("trouble.carry_on"), hello));
}

/** @param {Place} place */
function learn(place) {
  send({ type: "learn", request: { begin: { place, aspect: aspectWith("learning") } } });
}

/**
 * Called when the board has come to rest, so that no result is told before its line is seen.
 * @param {View} view
 */
function show(view) {
  shown = view;
  // Whoever goes on to something else has left the room.
  const { review } = address();
  if (review && (view.game !== review.game || !view.review)) replaceFragment("");
  showPlayers(view);
  showRules(view);
  status.show(view);
  menu.show(view);
  coach.show(view);
  board.showLands(view.exercise?.lands ?? []);
  study.show(view);
  opener?.show(view);
  room?.show(view);
  if (!room && !isStatic) remember({ settings: view.settings });
}

function closeReview() {
  const { review } = address();
  if (review) returnToRoom(review.room);
  else send({ type: "review", request: "close" });
}

function playComputer() {
  if (!shown) return;
  /** @type {View["setup"]["seats"]} */
  const seats = [
    { name: shown.setup.seats[0].name, computer: null },
    { name: "", computer: "easy" },
  ];
  send({ type: "new_game", setup: { ...shown.setup, seats, first: 0 }, aspect: board.aspect() });
}

for (const [id, action] of Object.entries({
  undo: () => send({ type: "undo" }),
  redo: () => send({ type: "redo" }),
  hint: () => send({ type: "hint" }),
  "take-hint": () => send({ type: "take_hint" }),
  tidy: () => send({ type: "tidy" }),
  resign: () => send({ type: "resign" }),
  "resign-in-room": () => send({ type: "resign" }),
  // A rematch with friends is asked for in their room.
  rematch: () => (address().review ? closeReview() : send({ type: "rematch", aspect: board.aspect() })),
  cancel: () => board.cancel(),
  confirm: () => board.confirm(),
  "other-side": () => send({ type: "other_side" }),
  review() {
    if (roomName === undefined) return study.open("game");
    roomLink?.ask({ type: "keep" }, (reply) => reply.type === "kept" && goToReview(reply.id, roomName));
  },
  "play-computer": playComputer,
  "whole-sheet": () => board.showWholeSheet(),
})) {
  onPress(button(id), action);
}

if (isStatic) button("to-friend").dataset.opens = "no-rooms";

// A room and the visitor's own games are two pages at one address.
addEventListener("hashchange", () => !isStatic && address().room !== roomName && location.reload());

setUpDialogs((id, control) => {
  if (id === "new-game" && shown) {
    newGame.fill(shown.setup, control.id === "to-friend");
    showRooms();
  } else if (id === "learn") send({ type: "syllabus" });
  else if (id === "past") past.refresh();
  else if (id === "share") share.refresh();
});

document.addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]") || event.target instanceof HTMLInputElement) return;
  const key = event.key.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
    event.preventDefault();
    send({ type: key === "y" || event.shiftKey ? "redo" : "undo" });
  } else if (
    !event.ctrlKey &&
    !event.metaKey &&
    !event.altKey &&
    (study.press(event) || board.press(event))
  ) {
    event.preventDefault();
  }
});

addEventListener("error", () =>
  showTrouble(say("trouble.page"), say("trouble.reload"), () => location.reload()),
);
