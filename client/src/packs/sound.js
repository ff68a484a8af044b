/**
 * The table's sounds, synthesised. They are fetched only once they are turned on.
 * @typedef {keyof typeof TUNES} Tune
 */

/** Pitches in hertz, the seconds between them, and how long each rings. */
const TUNES = {
  build: { notes: [220], gap: 0, ring: 0.07 },
  home: { notes: [659], gap: 0, ring: 0.18 },
  deal: { notes: [196, 220, 196, 247, 220, 262], gap: 0.06, ring: 0.05 },
  refuse: { notes: [147, 131], gap: 0.08, ring: 0.09 },
  start: { notes: [523, 523, 784], gap: 0.18, ring: 0.3 },
  win: { notes: [523, 659, 784, 1047], gap: 0.12, ring: 0.6 },
};

/** @type {AudioContext | undefined} */
let context;

/** @param {Tune} tune */
export function play(tune) {
  // Notes that a browser will not play yet would all sound at the first tap.
  if (navigator.userActivation?.hasBeenActive === false) return;
  const audio = context ?? new AudioContext();
  context = audio;
  audio.resume();
  const { notes, gap, ring } = TUNES[tune];
  notes.forEach((frequency, i) => {
    const at = audio.currentTime + i * gap;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(0.16, at + 0.005);
    volume.gain.exponentialRampToValueAtTime(0.001, at + ring);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + ring);
  });
}
