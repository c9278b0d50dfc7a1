import { button, showText } from "../dom.js";
import { showDialog } from "../panels/dialogs.js";
import { say } from "../words.js";

/**
 * Asks before something that cannot be undone. `name` is the key of its words, and `act` says whether it worked.
 * @type {(name: string, note: string, act: () => Promise<unknown>) => void}
 */
export function confirmThen(name, note, act) {
  for (const id of ["confirming-title", "confirm"]) showText(id, say(name));
  showText("confirming-note", note);
  button("confirm").onclick = async () => (await act()) && showDialog(null);
  showDialog("confirming");
}
