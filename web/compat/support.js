// What MDN's data says of the oldest Safari, which older school iPads run.

import { createRequire } from "node:module";

export const OLDEST = "15.4";
export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** The entry at a path such as `api.HTMLElement.inert`, if MDN has one. */
export const entry = (path) =>
  path.split(".").reduce((node, name) => (node && Object.hasOwn(node, name) ? node[name] : undefined), data)
    ?.__compat;

const isReached = (version) =>
  typeof version === "string" && version.replace("≤", "").localeCompare(OLDEST, "en", { numeric: true }) <= 0;

const isPlain = ({ prefix, alternative_name, flags }) => !prefix && !alternative_name && !flags;

/** Whether MDN knows the feature, and says that Safari lacks it on a Mac or on an iPad. */
export function isLacking(path) {
  const support = entry(path)?.support;
  const has = (browser) =>
    [support[browser] ?? []]
      .flat()
      .some((span) => isPlain(span) && isReached(span.version_added) && !isReached(span.version_removed));
  return support !== undefined && !(has("safari") && has("safari_ios"));
}
