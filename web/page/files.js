import { make } from "./dom.js";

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
