// Finds words in the catalogue, which is in i18next's JSON form (version 4).

/** @typedef {Record<string, unknown>} Arguments */
/** @typedef {({ code: string } | { key: string }) & Arguments} Message */

/** British, for lists with no comma before their "and". */
export const LOCALE = "en-GB";
const PLURALS = new Intl.PluralRules(LOCALE);
const NUMBERS = new Intl.NumberFormat(LOCALE);
const LISTS = {
  list: new Intl.ListFormat(LOCALE, { type: "conjunction" }),
  or: new Intl.ListFormat(LOCALE, { type: "disjunction" }),
};

/** `{{name}}`, or `{{name, format, …}}`. */
const PLACE = /\{\{\s*(\w+)([^{}]*)\}\}/g;

/** @type {Map<string, string>} */
let catalogue = new Map();

/** The game on the board has crosses, so a key's `_brussels` form is the one to use. */
let hasCrosses = false;

/** @param {boolean} isBrussels */
export function speakOfCrosses(isBrussels) {
  if (isBrussels === hasCrosses) return;
  hasCrosses = isBrussels;
  for (const element of document.querySelectorAll("[data-say]")) {
    const key = element.getAttribute("data-say") ?? "";
    if (catalogue.has(`${key}_brussels`)) element.textContent = say(key);
  }
}

/**
 * @param {string} path
 * @returns {Promise<[string, string][]>}
 */
async function fetchWords(path) {
  const response = await fetch(new URL(path, import.meta.url));
  if (!response.ok) throw new Error(`the catalogue did not come: ${response.status}`);
  return Object.entries(await response.json());
}

/**
 * Fetches the catalogue, and words the page's marked elements.
 * @param {() => Promise<void>} [loadMore]
 */
export async function loadWords(loadMore) {
  catalogue = new Map(await fetchWords("words/en.json"));
  await loadMore?.();
  fill(document);
}

/** The static site keeps the words under `kit` and `euler` apart, so that the first move need not wait for them. */
export async function loadLessonWords() {
  if (catalogue.has("euler.title")) return;
  for (const [key, text] of await fetchWords("words/lessons/en.json")) catalogue.set(key, text);
}

/**
 * The words for a key. One that the catalogue lacks stands for itself.
 * @type {(key: string, args?: Arguments) => string}
 */
export const say = (key, args = {}) => interpolate(lookUp(key, args) ?? key, args);

/**
 * The words for a message. A string, such as a name that someone typed, is told as it is.
 * @param {Message | string} message
 */
export const tell = (message) => format(message, []);

/**
 * The words before, of and after one argument. Where the sentence lacks it, the whole is in the middle.
 * @type {(key: string, args: Arguments, argument: string) => [string, string, string]}
 */
export function sayAround(key, args, argument) {
  const text = lookUp(key, args) ?? key;
  const place = [...text.matchAll(PLACE)].find(([, name]) => name === argument);
  const [start, end] = place ? [place.index, place.index + place[0].length] : [0, text.length];
  /** @type {(from: number, to?: number) => string} */
  const part = (from, to) => interpolate(text.slice(from, to), args);
  return [part(0, start), part(start, end), part(end)];
}

/**
 * @param {unknown} value
 * @returns {value is Message}
 */
function isMessage(value) {
  return typeof value === "object" && value !== null && ("code" in value || "key" in value);
}

/**
 * The most particular form that there is of `key_brussels_inside_you_one`.
 * @type {(key: string, args: Arguments, isInside?: boolean) => string | undefined}
 */
function lookUp(key, { name, count }, isInside = false) {
  const suffixes = [
    hasCrosses && "brussels",
    isInside && "inside",
    isMessage(name) && name.code === "you" && "you",
    typeof count === "number" && PLURALS.select(count),
  ];
  let forms = [key];
  for (const suffix of suffixes) if (suffix) forms = forms.flatMap((form) => [`${form}_${suffix}`, form]);
  return forms.map((form) => catalogue.get(form)).find((text) => text !== undefined);
}

/**
 * One pass, so that braces in a player's name stay as they are.
 * @type {(text: string, args: Arguments) => string}
 */
function interpolate(text, args) {
  return text.replace(PLACE, (place, name, formats) =>
    args[name] === undefined ? place : format(args[name], formats.match(/\w+/g) ?? []),
  );
}

/** @type {(value: unknown, formats: string[]) => string} */
function format(value, formats) {
  if (Array.isArray(value)) {
    const items = value.map((item) => format(item, formats));
    if (formats.includes("list")) return LISTS.list.format(items);
    if (formats.includes("or")) return LISTS.or.format(items);
    return items.join(formats.includes("dashes") ? " – " : formats.includes("xor") ? " ⊕ " : ", ");
  }
  if (isMessage(value)) {
    const keys = typeof value.key === "string" ? [value.key] : [`core.${value.code}`, `cause.${value.code}`];
    const texts = keys.map((key) => lookUp(key, value, formats.includes("inside")));
    return interpolate(texts.find((text) => text !== undefined) ?? keys[0], value);
  }
  if (formats.includes("character")) return say(`character.${value}`);
  return typeof value === "number" && formats.includes("number")
    ? NUMBERS.format(value)
    : String(value ?? "");
}

/** @param {ParentNode} root */
function fill(root) {
  for (const element of root.querySelectorAll("*")) {
    if (element instanceof HTMLTemplateElement) fill(element.content);
    const key = element.getAttribute("data-say");
    if (key) element.replaceChildren(...markUp(say(key)));
    const label = element.localName === "optgroup" ? "label" : "aria-label";
    for (const [mark, attribute] of Object.entries({ label, title: "title", placeholder: "placeholder" })) {
      const key = element.getAttribute(`data-say-${mark}`);
      if (key) element.setAttribute(attribute, say(key));
    }
  }
}

/**
 * Makes elements of `<i>` and `<code>`. All else is text, so a catalogue cannot bring in a script.
 * @param {string} text
 */
function markUp(text) {
  return text.split(/(<i>.*?<\/i>|<code>.*?<\/code>)/).map((part, index) => {
    if (index % 2 === 0) return part;
    const tag = part.slice(1, part.indexOf(">"));
    return Object.assign(document.createElement(tag), {
      textContent: part.slice(tag.length + 2, -tag.length - 3),
    });
  });
}
