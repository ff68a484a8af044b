/** The slider and buttons that move through a game, by hand or by themselves. */

import { t } from "#words/review";
import { button, fill, h, set, svg } from "../../ui/dom.js";

const PACE = 650;
const ICONS = {
  back: "M12 2l2 2-6 6 6 6-2 2-8-8z",
  on: "M8 2 6 4l6 6-6 6 2 2 8-8z",
  play: "M5 2v16l12-8z",
  pause: "M4 3h4v14H4zM12 3h4v14h-4z",
};

/** @param {string} d */
const icon = (d) => svg("svg", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d }));

/** @param {(at: number) => void} show called with how many moves have been made */
export function stepper(show) {
  let timer = 0;
  /** Where playing by itself stops. @type {number[]} */
  let stops = [];
  /** @type {HTMLInputElement} */
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": t("position"),
    oninput: () => go(slider.valueAsNumber),
  });
  const marks = h("div", "marks");
  const back = button("back", icon(ICONS.back), () => go(slider.valueAsNumber - 1), "snug");
  const on = button("forward", icon(ICONS.on), () => go(slider.valueAsNumber + 1), "snug");
  const toggle = button("play", "", () => (timer ? pause() : play()), "snug");
  set(back, { "aria-label": t("stepBack") });
  set(on, { "aria-label": t("stepOn") });

  /** @param {number} at The slider keeps it within the game. */
  function move(at) {
    slider.value = `${at}`;
    set(slider, { "aria-valuetext": t("positionAt", { n: slider.value, total: slider.max }) });
    show(slider.valueAsNumber);
  }

  /** @param {number} at */
  function go(at) {
    pause();
    move(at);
  }

  function pause() {
    clearInterval(timer);
    timer = 0;
    set(fill(toggle, icon(ICONS.play)), { "aria-label": t("autoplay") });
  }

  function play() {
    if (slider.value === slider.max) move(0);
    set(fill(toggle, icon(ICONS.pause)), { "aria-label": t("pause") });
    timer = setInterval(() => {
      if (!slider.isConnected) return pause();
      move(slider.valueAsNumber + 1);
      if (slider.value === slider.max || stops.includes(slider.valueAsNumber)) pause();
    }, PACE);
  }

  return {
    track: h("div", "track", marks, slider),
    buttons: [back, toggle, on],
    play,
    /** Take up another game. @param {number} length @param {{at: number, look: string}[]} marked @param {number} at */
    open(length, marked, at) {
      slider.max = `${length}`;
      stops = marked.map((stop) => stop.at);
      const mark = (/** @type {{at: number, look: string}} */ stop) => {
        const el = h("i", stop.look);
        el.style.left = `${(100 * stop.at) / (length || 1)}%`;
        return el;
      };
      fill(marks, ...marked.map(mark));
      go(at);
    },
    /** @param {KeyboardEvent} event */
    onkeydown(event) {
      const at = slider.valueAsNumber;
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: Number(slider.max) }[event.key];
      if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      go(to);
    },
  };
}
