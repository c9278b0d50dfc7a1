export const last = [1, 2].findLast((number) => /(?<digit>\d)/.test(String(number)));
export const own = { toReversed: () => document.body.ariaLabel }.toReversed();
window.requestIdleCallback?.(() => {});
