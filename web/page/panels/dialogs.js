import { find } from "../dom.js";
import { isEcho } from "../press.js";

/**
 * Shows a dialog, or none, in the place of any other.
 * @param {string | null} id
 */
export function showDialog(id) {
  for (const other of document.querySelectorAll("dialog")) if (other.id !== id) other.close();
  if (!id) return;
  const dialog = find(id, HTMLDialogElement);
  if (!dialog.open) dialog.showModal();
}

/**
 * Makes `data-opens` and `data-closes` buttons work, and a press beside a dialog close it.
 * @param {(id: string, control: Element) => void} opening
 */
export function setUpDialogs(opening) {
  for (const control of document.querySelectorAll("[data-opens], [data-closes]")) {
    control.addEventListener("click", (event) => {
      if (isEcho(event, control)) return;
      control.closest("dialog")?.close();
      const id = control.getAttribute("data-opens");
      if (!id) return;
      opening(id, control);
      showDialog(id);
    });
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    // A drag that selects text and ends outside is no press beside it.
    let beganOutside = false;
    dialog.addEventListener("pointerdown", (event) => {
      beganOutside = event.target === dialog;
    });
    dialog.addEventListener("click", (event) => {
      if (beganOutside && event.target === dialog && dialog.querySelector("[data-closes]:not([hidden])"))
        dialog.close();
    });
  }
}
