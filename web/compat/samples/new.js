export const lookbehind = /(?<!!)$/;
export const reversed = [1, 2].toReversed();
export const signal = AbortSignal.timeout(1);
export const { withResolvers } = Promise;
export const canvas = new OffscreenCanvas(1, 1);
export const formats = [new Intl.DurationFormat(), new Uint8Array().toSorted()];
requestIdleCallback(() => document.body.ariaBrailleLabel);
document.addEventListener("scrollend", () => {});
