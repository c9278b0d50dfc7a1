import { make } from "./dom.js";
import { say } from "./words.js";

/** So many characters fit in a command, however they are escaped. */
const PART = 80_000;
const MAX_BYTES = 256 * 2 ** 20;

/** @param {string} text */
export const partsOf = (text) => text.match(new RegExp(`[^]{1,${PART}}`, "gu")) ?? [""];

/** @type {(file: Blob) => Promise<{ text: string, refusal?: string }>} */
export async function textOf(file) {
  if (file.size > MAX_BYTES) return { text: "", refusal: say("open.too_large") };
  const bytes = await file.arrayBuffer().catch(() => null);
  return bytes ? { text: decode(new Uint8Array(bytes)) } : { text: "", refusal: say("open.unreadable") };
}

/**
 * Text that is neither UTF-8 nor marked as UTF-16 is as a rule from an old editor on Windows.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[String(bytes.subarray(0, 2))];
  try {
    return new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** @type {(name: string, file: Blob) => void} */
export function download(name, file) {
  const link = Object.assign(make("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {Blob} svg */
export async function imageOf(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg), alt: "" });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  return image;
}

/** @type {(svg: Blob, scale: number) => Promise<Blob | null>} */
export async function rasterise(svg, scale) {
  const image = await imageOf(svg);
  const canvas = Object.assign(make("canvas"), { width: scale * image.width, height: scale * image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
