import { tell } from "./words.js";

/**
 * A printed sheet with its words. The engine leaves a message in each element that is to have some.
 * @param {string} svg
 */
export function captioned(svg) {
  const sheet = new DOMParser().parseFromString(svg, "image/svg+xml");
  for (const element of sheet.querySelectorAll("[data-message]")) {
    // XML cannot hold these two, and a name can.
    const words = tell(JSON.parse(element.getAttribute("data-message") ?? "")).replace(/[\ufffe\uffff]/g, "");
    const [size, fit] = ["font-size", "data-fit"].map((name) => Number(element.getAttribute(name)));
    element.textContent = words;
    if (fit) element.setAttribute("font-size", Math.min(size, fit / [...words].length).toFixed(1));
    for (const name of ["data-message", "data-fit"]) element.removeAttribute(name);
  }
  return `${new XMLSerializer().serializeToString(sheet)}\n`;
}
