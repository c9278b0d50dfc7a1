// What Chromium's own trace says of the frames that reached the screen, and of the processor time that they took.

const CATEGORIES = ["toplevel", "benchmark", "blink.user_timing"];

/** A frame that comes later than this after the one before is slow. */
const SLOW_MS = 25;

/** The threads that make a frame. Slowing the processor slows only the page's own, whose time then includes the delay. */
const THREADS = {
  page: /^CrRendererMain/,
  painting: /^(ThreadPoolForegroundWorker|CompositorTileWorker)/,
  compositing: /^(Compositor|VizCompositorThread)$/,
};

/** What a change to the page goes through, in order, until its tiles are painted. */
const STAGES = [
  "ProxyMain::BeginMainFrame::commit",
  "EndCommitToActivation",
  "EndActivateToSubmitCompositorFrame",
];

/** Gives a trace of `act`. Times in it are in milliseconds. */
export async function trace({ cdp }, act) {
  const events = [];
  const collect = ({ value }) => events.push(...value);
  cdp.on("Tracing.dataCollected", collect);
  await cdp.send("Tracing.start", { traceConfig: { includedCategories: CATEGORIES } });
  await act();
  const complete = new Promise((resolve) => cdp.once("Tracing.tracingComplete", resolve));
  await cdp.send("Tracing.end");
  await complete;
  cdp.off("Tracing.dataCollected", collect);
  return new Trace(events.sort((a, b) => a.ts - b.ts));
}

class Trace {
  #events;
  #pages;
  /**
   * When each frame with something new in it was presented. One that lacked an update from the page's thread is
   * partial, and one that lacked a tile is holed.
   */
  frames;

  constructor(events) {
    this.#events = events;
    const [begun, frames] = [new Map(), new Map()];
    this.#pages = new Set(events.filter(({ args }) => THREADS.page.test(args?.name)).map(({ pid }) => pid));
    for (const { name, ph, pid, id2, ts, args } of events) {
      if (name !== "PipelineReporter" || !this.#pages.has(pid)) continue;
      const key = `${pid} ${id2.local}`;
      if (ph === "b") begun.set(key, args.frame_reporter);
      const report = begun.get(key);
      if (ph !== "e" || !report?.state.startsWith("STATE_PRESENTED")) continue;
      // Several reports end in one frame if it was late.
      const isPartial = report.state !== "STATE_PRESENTED_ALL" && frames.get(ts)?.isPartial !== false;
      frames.set(ts, { time: ts / 1000, isPartial, isHoled: report.has_missing_content });
    }
    this.frames = [...frames.values()];
  }

  /** When the page made each mark of this name. */
  marks(name) {
    const isMark = (event) => event.name === name && event.cat === "blink.user_timing";
    return this.#events.filter(isMark).map(({ ts }) => ts / 1000);
  }

  /** When what the page had done by this time was presented. Older frames may still have been on their way. */
  frameAfter(time) {
    const next = (after, stage) =>
      this.#events.find(
        ({ name, ph, pid, ts }) => name === stage && ph !== "e" && this.#pages.has(pid) && ts >= after,
      ).ts;
    const painted = STAGES.reduce(next, 1000 * time) / 1000;
    return this.frames.find((frame) => frame.time > painted).time;
  }

  /** The rate of whole frames between two times, the slow ones, and the processor time for each. */
  rate(from, to) {
    const frames = this.frames.filter(({ time, isPartial }) => time > from && time <= to && !isPartial);
    const times = [from, ...frames.map(({ time }) => time), to];
    const gaps = times.slice(1).map((time, index) => time - times[index]);
    const [slow, holed] = [gaps.filter((gap) => gap > SLOW_MS), frames.filter(({ isHoled }) => isHoled)];
    return (
      `${((1000 * frames.length) / (to - from)).toFixed(1)} frames a second; of ${frames.length}, ${slow.length} slow ` +
      `and ${holed.length} holed, the longest ${Math.max(...gaps).toFixed(0)} ms; CPU a frame: ${this.cost(from, to, frames.length)}`
    );
  }

  /** The processor time of the tasks that began between two times. */
  cost(from, to, frames = 1) {
    const named = this.#events.filter(({ name }) => name === "thread_name");
    const spent = Object.entries(THREADS).map(([job, pattern]) => {
      const ends = new Map(named.filter(({ args }) => pattern.test(args.name)).map(({ tid }) => [tid, 0]));
      let sum = 0;
      for (const { ph, cat, tid, ts, dur, tdur = 0 } of this.#events) {
        // A task within another has been counted.
        if (ph !== "X" || !cat.includes("toplevel") || !(ts >= ends.get(tid))) continue;
        ends.set(tid, ts + dur);
        if (ts >= 1000 * from && ts < 1000 * to) sum += tdur / 1000;
      }
      return `${job} ${(sum / Math.max(frames, 1)).toFixed(1)}`;
    });
    return `${spent.join(", ")} ms`;
  }
}
