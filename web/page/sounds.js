// Short, soft sounds. Their notes are of one five-note scale, so any two go together.

/** @typedef {[step: number, start: number, seconds: number, loudness: number, slide?: number]} Note */

/** @satisfies {Record<string, Note[]>} */
const TUNES = {
  touch: [[5, 0, 0.07, 0.04]],
  line: [[2, 0, 0.16, 0.05, 3]],
  sprout: [
    [3, 0, 0.12, 0.08, 5],
    [7, 0.09, 0.3, 0.06],
  ],
  refusal: [
    [-2, 0, 0.13, 0.08],
    [-3, 0.12, 0.2, 0.08],
  ],
  win: [0, 2, 3, 5, 7].map((step, index) => [step + 3, 0.11 * index, 0.55, 0.06]),
  end: [3, 2, 5].map((step, index) => [step, 0.2 * index, 0.6, 0.05]),
};

const SEMITONES = [0, 2, 4, 7, 9];
const MIDDLE_C = 261.63;

/** @type {AudioContext | null} */
let context = null;
let isMuted = false;
let sounding = 0;

// A browser lets sound begin only once the page has been touched.
let isAllowed = false;
/** @param {Event} event */
function allow(event) {
  isAllowed ||=
    event.type !== "pointerdown" || (event instanceof PointerEvent && event.pointerType === "mouse");
}
for (const type of ["pointerdown", "pointerup", "keydown"]) addEventListener(type, allow, true);

/** @param {number} step */
const pitch = (step) => MIDDLE_C * 2 ** (Math.floor(step / 5) + SEMITONES[((step % 5) + 5) % 5] / 12);

/** @param {boolean} muted */
export function mute(muted) {
  isMuted = muted;
  if (!muted) return;
  context?.close();
  [context, sounding] = [null, 0];
}

/** @type {(name: keyof typeof TUNES, delay?: number) => void} */
export function sound(name, delay = 0) {
  if (isMuted || !isAllowed || document.hidden || !("AudioContext" in window)) return;
  context ??= new AudioContext();
  // A device with no speaker refuses, and the game goes on in silence.
  context.resume().catch(() => {});
  for (const note of TUNES[name]) play(context, note, context.currentTime + delay);
}

/** @type {(audio: AudioContext, note: Note, now: number) => void} */
function play(audio, [step, start, seconds, loudness, slide = step], now) {
  const [tone, volume, began] = [audio.createOscillator(), audio.createGain(), now + start];
  tone.type = "triangle";
  tone.frequency
    .setValueAtTime(pitch(step), began)
    .exponentialRampToValueAtTime(pitch(slide), began + seconds);
  volume.gain
    .setValueAtTime(0, began)
    .linearRampToValueAtTime(loudness, began + 0.012)
    .exponentialRampToValueAtTime(0.0005, began + seconds);
  tone.connect(volume).connect(audio.destination);
  tone.start(began);
  tone.stop(began + seconds);
  sounding++;
  // A context that runs keeps the processor awake, even in silence.
  tone.onended = () => audio === context && --sounding === 0 && audio.suspend();
}
