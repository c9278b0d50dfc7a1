/** @import { Command, Event as TableEvent, Place, View } from "messages" */

import { Board } from "./board/board.js";
import { button, element, find } from "./dom.js";
import { Link } from "./link.js";
import { Coach } from "./panels/coach.js";
import { setUpDialogs } from "./panels/dialogs.js";
import { Menu } from "./panels/menu.js";
import { NewGame } from "./panels/new-game.js";
import { Opener } from "./panels/open.js";
import { Past } from "./panels/past.js";
import { showPlayers } from "./panels/players.js";
import { showRules } from "./panels/rules.js";
import { Share } from "./panels/share.js";
import { Status } from "./panels/status.js";
import { Study } from "./panels/study.js";
import { showSyllabus } from "./panels/syllabus.js";
import { clearTrouble, showTrouble } from "./panels/trouble.js";
import { onPress } from "./press.js";

/** @type {View | null} */
let shown = null;

/** @param {Command} command */
const send = (command) => link.send(command);
const hello = () => send({ type: "hello", aspect: board.aspect() });

const status = new Status();
const board = new Board(find("board", SVGSVGElement), {
  send,
  shown: show,
  picked: (spot) => status.pick(spot),
  refused: (message) => status.refuse(message),
  zoomed: (isZoomed) => {
    element("whole-sheet").hidden = !isZoomed;
  },
});
const menu = new Menu(send);
const newGame = new NewGame(send, () => aspectWith(null));
const study = new Study(send, (lands) => board.showLands(lands));
const coach = new Coach((request) => send({ type: "learn", request }), learn);
const opener = new Opener(send, () => aspectWith("studying"));
const share = new Share(send);
const past = new Past((request) => send({ type: "shelf", request }));
const link = new Link({
  opened() {
    clearTrouble();
    hello();
  },
  event: receive,
  lost() {
    opener.refuse("Sprouts has stopped, so the game could not be opened.");
    board.interrupt();
    showTrouble(
      "Sprouts has stopped. Start the program again, and your game will be here.",
      "Try again",
      () => link.connect(),
    );
  },
});

/** @param {TableEvent} event */
function receive(event) {
  switch (event.type) {
    case "view":
      return board.show(event.view, event.motion);
    case "refused":
      return board.refuse(event.message, event.at);
    case "forecast":
      return newGame.forecast(event.message);
    case "findings":
      return study.learn(event.revision, event.findings);
    case "received":
      return opener.received(event.part);
    case "text":
      return share.show(event.record, event.link);
    case "file":
      return share.save(event.name, event.text);
    case "past_games":
      return past.add(event.games, event.has_more);
    case "removed":
      return past.remove(event.id);
    case "syllabus":
      return showSyllabus(event.syllabus, learn);
    default:
      board.interrupt();
      if (!opener.refuse(event.message)) showTrouble(event.message, "Carry on", hello);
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
  showPlayers(view);
  showRules(view);
  status.show(view);
  menu.show(view);
  coach.show(view);
  board.showLands(view.exercise?.lands ?? []);
  study.show(view);
  opener.show(view);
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
  rematch: () => send({ type: "rematch", aspect: board.aspect() }),
  cancel: () => board.cancel(),
  confirm: () => board.confirm(),
  "other-side": () => send({ type: "other_side" }),
  "play-computer": playComputer,
  "whole-sheet": () => board.showWholeSheet(),
})) {
  onPress(button(id), action);
}

setUpDialogs((id) => {
  if (id === "new-game" && shown) newGame.fill(shown.setup);
  else if (id === "learn") send({ type: "syllabus" });
  else if (id === "past") past.refresh();
  else if (id === "share") {
    share.clear();
    send({ type: "export", form: "text" });
  }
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
  showTrouble("Something went wrong on this page. Your game is safe.", "Reload", () => location.reload()),
);
