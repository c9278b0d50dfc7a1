/** A mouse, a pen or fingers, as the browser's own input events. */
export class Hand {
  #cdp;
  #kind;
  #fingers = new Map();
  /** When events claim to happen, in seconds since 1970. Unset, they happen when they are sent. */
  timestamp;

  constructor(cdp, kind) {
    this.#cdp = cdp;
    this.#kind = kind;
  }

  down(point, finger = 0, radius = 1) {
    return this.#send("mousePressed", "touchStart", point, finger, radius);
  }

  async move(points, finger = 0) {
    await Promise.all(points.map((point) => this.#send("mouseMoved", "touchMove", point, finger)));
  }

  up(finger = 0) {
    const last = this.#fingers.get(finger);
    const sent = this.#send("mouseReleased", "touchEnd", [last.x, last.y], finger);
    this.#fingers.delete(finger);
    return sent;
  }

  async stroke([first, ...rest]) {
    // On a busy machine a tap would last long enough to be a resting hand.
    const claimed = this.timestamp;
    if (rest.length === 0) this.timestamp ??= Date.now() / 1000;
    await this.down(first);
    await this.move(rest);
    await this.up();
    this.timestamp = claimed;
  }

  #send(mouseType, touchType, [x, y], id, radius = this.#fingers.get(id).radiusX) {
    this.#fingers.set(id, { x, y, id, radiusX: radius, radiusY: radius });
    if (this.#kind === "touch") {
      const touchPoints = touchType === "touchEnd" ? [this.#fingers.get(id)] : [...this.#fingers.values()];
      return this.#cdp.send("Input.dispatchTouchEvent", {
        type: touchType,
        touchPoints,
        timestamp: this.timestamp,
      });
    }
    const buttons = mouseType === "mouseReleased" ? 0 : 1;
    return this.#cdp.send("Input.dispatchMouseEvent", {
      type: mouseType,
      x,
      y,
      button: "left",
      buttons,
      clickCount: 1,
      pointerType: this.#kind,
      timestamp: this.timestamp,
    });
  }
}

/** A path through these corners, with a sample every `step` pixels. */
export function through(corners, step = 8) {
  const legs = corners.slice(1).flatMap(([x, y], index) => {
    const [x0, y0] = corners[index];
    const count = Math.ceil(Math.hypot(x - x0, y - y0) / step);
    return Array.from({ length: count }, (_, k) => [
      x0 + ((x - x0) * (k + 1)) / count,
      y0 + ((y - y0) * (k + 1)) / count,
    ]);
  });
  return [corners[0], ...legs];
}
