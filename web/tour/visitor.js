// A person at a browser, who knows only what the page shows, and acts with a mouse and a keyboard.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { By, Key } from "selenium-webdriver";

/** Only a failing tour waits this long. */
const PATIENCE_MS = 60_000;
const POLL_MS = 20;

/** Runs in the page. Each visible match, as plain data: WebKit fails on an element that goes while it is returned. */
function look(selector) {
  const scope = document.querySelector("dialog[open]");
  return [...document.querySelectorAll(selector)].flatMap((element, index) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    if (width + height === 0 || element.disabled || element.closest("[display=none]")) return [];
    if (scope && element.matches("button") && !scope.contains(element)) return [];
    const text = element.textContent;
    return {
      index,
      text,
      isInFooter: element.closest("footer") !== null,
      name: element.getAttribute("aria-label") ?? text,
      at: [x + width / 2, y + height / 2],
    };
  });
}

/** Runs in the page. Points along the proposed line, in the window. */
function pointsOfProposal() {
  const line = document.querySelector(".proposal");
  const [length, { a, b, c, d, e, f }] = [line.getTotalLength(), line.getScreenCTM()];
  return Array.from({ length: 21 }, (_, step) => {
    const { x, y } = line.getPointAtLength((length * step) / 20);
    return [a * x + c * y + e, b * x + d * y + f];
  });
}

/** Runs in the page. A board that has changed size fits its sheet only just before the next frame is painted. */
function isAtRest(done) {
  new ResizeObserver((_, observer) => {
    observer.disconnect();
    const isRising = document.querySelector("dialog[open]")?.getAnimations().length > 0;
    done(!isRising && !document.querySelector("#board:not([aria-busy=false])"));
  }).observe(document.documentElement);
}

const matches = (text, wanted) => (wanted instanceof RegExp ? wanted.test(text) : text === wanted);

export class Visitor {
  #driver;

  constructor(name, driver) {
    this.name = name;
    this.#driver = driver;
  }

  async open(address) {
    await this.#driver.get(address);
    await this.see("#headline", /./);
  }

  leave() {
    return this.#driver.get("about:blank");
  }

  async reload() {
    await this.#driver.navigate().refresh();
    await this.see("#headline", /./);
  }

  run(script, ...values) {
    return this.#driver.executeScript(script, ...values);
  }

  all(selector) {
    return this.run(look, selector);
  }

  /** Waits until a condition holds on a page that is still. A script fails while the page reloads, and is tried again. */
  async until(condition, wish) {
    let fault;
    const isReady = async () => {
      try {
        return (
          (await condition()) && (await this.#driver.executeAsyncScript(isAtRest)) && (await condition())
        );
      } catch (error) {
        fault = error;
      }
    };
    return this.#driver.wait(isReady, PATIENCE_MS, undefined, POLL_MS).catch(async () => {
      const shown = (await this.all("#headline, #detail, #trouble-text, dialog[open] h2")).map(
        ({ text }) => text,
      );
      throw new Error(`${this.name} waited for ${wish}, and shows: ${shown.join(" | ")}`, { cause: fault });
    });
  }

  /** Waits for an element, with this name or text if one is given. */
  see(selector, name = /(?:)/) {
    const find = async () => (await this.all(selector)).findLast((found) => matches(found.name, name));
    return this.until(find, `${selector} ${name}`);
  }

  seeCount(selector, count) {
    return this.until(async () => (await this.all(selector)).length === count, `${count} of ${selector}`);
  }

  seeLines(count) {
    return this.seeCount(".lines path", count);
  }

  /** Presses the mouse at the first point, and lets go at the last. */
  stroke(points) {
    const [first, ...rest] = points.map(([x, y]) => ({ x: Math.round(x), y: Math.round(y), duration: 0 }));
    const actions = this.#driver.actions({ async: true }).move(first).press();
    for (const point of rest) actions.move(point);
    return actions.release().perform();
  }

  async tap(selector, name) {
    await this.stroke([(await this.see(selector, name)).at]);
  }

  async press(name) {
    const { index, isInFooter } = await this.see("button", name);
    // A button that has just taken another's place under the pointer ignores it, so come from elsewhere.
    if (isInFooter) await this.tap("h1 img");
    else
      await this.run(
        (index) => document.querySelectorAll("button")[index]?.scrollIntoView({ block: "nearest" }),
        index,
      );
    await this.tap("button", name);
  }

  async menu(name) {
    await this.press("Menu");
    await this.press(name);
  }

  async home(name) {
    await this.press("Home");
    await this.press(name);
  }

  async type(selector, text) {
    await this.see(selector);
    const field = await this.#driver.findElement(By.css(selector));
    await field.clear();
    await field.sendKeys(text);
  }

  /** Ends with Enter, where the form's button may still move under the pointer. */
  submit(selector, text) {
    return this.type(selector, text + Key.ENTER);
  }

  async choose(selector, value) {
    await this.see(selector);
    await this.#driver.findElement(By.css(`${selector} [value=${value}]`)).click();
  }

  /** Draws a line through these points, and confirms it. */
  async draw(points) {
    const before = (await this.all(".lines path")).length;
    await this.stroke(points);
    await this.press("Done");
    await this.until(async () => (await this.all(".lines path")).length > before, "a new line");
  }

  async dot(number) {
    return (await this.see(`.spot:nth-child(${number}) .body`)).at;
  }

  async drawStraight(from, to) {
    const [a, b] = [await this.dot(from), await this.dot(to)];
    await this.draw(
      [0, 0.25, 0.5, 0.75, 1].map((share) => a.map((value, axis) => value + share * (b[axis] - value))),
    );
  }

  /** Taps two dots to be shown a line, drops it, and draws the same by hand. */
  async drawAnyMove() {
    if ((await this.all("#whole-sheet")).length > 0) await this.press("Whole sheet");
    await this.tap(".can-draw .spot:not(.dead, .stranded) .body");
    await this.tap(".spot.lit .body");
    await this.see("#confirm");
    const points = await this.run(pointsOfProposal);
    await this.press("Cancel");
    await this.seeCount("#cancel", 0);
    await this.draw(points);
  }

  /** Keeps a picture in the folder that SCREENSHOTS names, if it names one. */
  async photograph(title) {
    const folder = process.env.SCREENSHOTS;
    if (!folder) return;
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${title}-${this.name}.png`), await this.#driver.takeScreenshot(), "base64");
  }
}
