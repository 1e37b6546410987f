// Quiet sounds, made on the spot: for a card, your turn, a nudge and a win.

import { button, h } from "../dom.js";
import { isMuted, rememberMuted } from "../net/memory.js";

/** For each note: its pitch in hertz, when it starts and how long it rings, in seconds. */
const TUNES = {
  card: [[190, 0, 0.06]],
  turn: [
    [659, 0, 0.22],
    [880, 0.11, 0.4],
  ],
  nudge: [
    [880, 0, 0.2],
    [880, 0.2, 0.2],
    [1175, 0.4, 0.5],
  ],
  win: [
    [523, 0, 0.3],
    [659, 0.12, 0.3],
    [784, 0.24, 0.3],
    [1047, 0.38, 0.9],
  ],
};
const VOLUME = 0.06;
let audio = null;

// A browser makes no sound until its owner has touched the page.
for (const touch of ["click", "keydown"]) {
  addEventListener(
    touch,
    () => isMuted() || (audio ??= new AudioContext()).resume().catch(() => {}),
  );
}

export function sound(name, buzz) {
  if (buzz && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(buzz);
  if (isMuted() || !audio) return;
  for (const [frequency, delay, length] of TUNES[name]) {
    const start = audio.currentTime + delay;
    const [note, level] = [
      new OscillatorNode(audio, { frequency }),
      new GainNode(audio, { gain: 0 }),
    ];
    level.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + 0.01);
    level.gain.exponentialRampToValueAtTime(0.0001, start + length);
    note.connect(level).connect(audio.destination);
    note.start(start);
    note.stop(start + length);
  }
}

export function soundButton(room) {
  const toggle = () => {
    rememberMuted(!isMuted());
    room.draw();
  };
  const waves = isMuted() ? "M15 9l6 6m0-6l-6 6" : "M15 9a4 4 0 010 6m3-9a8 8 0 010 12";
  const icon = h(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    h("path", { d: `M3 9v6h4l5 4V5L7 9z${waves}` }),
  );
  return button(icon, toggle, ".quiet.sound", {
    "aria-label": "Sound",
    "aria-pressed": String(!isMuted()),
  });
}
