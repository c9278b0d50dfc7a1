import { button, element } from "../dom.js";

const notice = element("trouble");
const home = notice.parentElement;

/** An open dialog would cover the notice and put its button out of reach, so the notice goes with it. */
function place() {
  const dialog = document.querySelector("#eyes-up[open]") ?? document.querySelector("dialog[open]");
  if (notice.parentElement !== (dialog ?? home)) (dialog ?? home)?.append(notice);
}

new MutationObserver(place).observe(document.body, { subtree: true, attributeFilter: ["open"] });

/**
 * Shows what went wrong, with a button for the way on.
 * @param {string} message
 * @param {string} label
 * @param {() => void} [wayOn]
 */
export function showTrouble(message, label, wayOn) {
  const [text, action] = [element("trouble-text"), button("trouble-button")];
  // Writing the same words again would have a screen reader repeat them.
  if (text.textContent !== message) [text.textContent, action.textContent] = [message, label];
  action.onclick = () => {
    clearTrouble();
    wayOn?.();
  };
  notice.hidden = false;
}

export function clearTrouble() {
  notice.hidden = true;
}
