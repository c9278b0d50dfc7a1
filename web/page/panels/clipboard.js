import { button } from "../dom.js";
import { say } from "../words.js";

/**
 * Makes a button copy what is in a field.
 * @type {(id: string, field: HTMLInputElement | HTMLTextAreaElement) => void}
 */
export function copyOnPress(id, field) {
  const control = button(id);
  control.addEventListener("click", async () => {
    field.select();
    // Only a secure page has a clipboard, and one on a home network is not.
    const isCopied = await (navigator.clipboard?.writeText(field.value) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand("copy"),
    );
    control.textContent = isCopied ? say("clipboard.copied") : say("clipboard.selected");
    setTimeout(() => {
      control.textContent = say("clipboard.copy");
    }, 1500);
  });
}
