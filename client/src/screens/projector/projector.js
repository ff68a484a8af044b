/**
 * A race for a wall. It draws names and scores only: never a card, and never who has help.
 * @import { Race } from "../../game/types.js"
 * @import { ServerSeat } from "../../seat/server.js"
 * @import { App, Route } from "../../ui/app.js"
 * @typedef {object} Scene one phase on the wall
 * @property {HTMLElement} el
 * @property {HTMLElement} [corner] stands beside the title
 * @property {() => string} update draws the race, and returns what the room waits for
 * @property {() => void} [tick]
 * @typedef {(app: App, seat: ServerSeat) => Scene} MakeScene Its `app.signal` ends with the scene.
 */

import { t } from "#words/projector";
import { announce } from "../../seat/announce.js";
import { button, fill, h, shield, write } from "../../ui/dom.js";
import { stopped } from "../../ui/stopped.js";
import { hostControls } from "./controls.js";
import { follow } from "./follow.js";
import { lobbyScene } from "./lobby.js";
import { resultsScene } from "./results.js";
import { trackScene } from "./track.js";

/** @type {Record<Race["phase"], MakeScene>} */
const SCENES = { lobby: lobbyScene, countdown: trackScene, running: trackScene, finished: resultsScene };

/** @param {App} app @param {Route<"projector">} route */
export function projectorScreen(app, { code }) {
  const [title, number] = [h("h1", { dir: "auto" }), h("p", "wall-number")];
  const [corner, body, controlsSlot] = [h("div", "wall-corner"), h("div", "wall-body"), h("div")];
  const status = h("p", { role: "status" });
  const header = h("header", {}, h("div", {}, title, number), corner);
  const el = h("div", "screen wall", header, body, h("footer", {}, status, controlsSlot));
  /** @type {{seat: ServerSeat, make: MakeScene, scene: Scene, controls: ReturnType<typeof hostControls>} | undefined} */
  let shown;
  let sceneEnd = new AbortController();
  /** @type {Race | undefined} */
  let seen;

  /** @param {ServerSeat} seat @param {MakeScene} make */
  function turnTo(seat, make) {
    sceneEnd.abort();
    sceneEnd = new AbortController();
    shown?.controls.close();
    const hadFocus = controlsSlot.matches(":focus-within");
    const scene = make({ ...app, signal: sceneEnd.signal }, seat);
    const controls = hostControls(app, seat, el);
    fill(corner, scene.corner);
    fill(body, scene.el);
    fill(controlsSlot, controls.el);
    // "Start" appears where "Next race" was, and must not take the second half of a double tap.
    if (shown) shield(controls.el);
    if (seat.race.code !== (shown?.seat.race.code ?? code)) app.amend({ race: seat.race.code });
    app.show(el);
    controls.update();
    if (hadFocus) controls.el.focus({ preventScroll: true });
    return { seat, make, scene, controls };
  }

  const giveUp = button("new", t("toStart"), () => app.go({ screen: "start" }));
  app.show(h("div", "screen middle", h("div", "stack", h("p", "quiet", t("wallConnecting")), giveUp)));
  follow(app, code, {
    changed(seat) {
      const { phase, options, number: n, host_passes_at } = seat.race;
      if (shown?.seat !== seat || shown.make !== SCENES[phase]) shown = turnTo(seat, SCENES[phase]);
      write(title, options.title ?? t("title"));
      write(number, options.races ? t("wallRace", { n, of: options.races }) : "");
      const awaited = shown.scene.update();
      write(status, host_passes_at ? t("wallHostGone") : awaited);
      shown.controls.update();
      const before = seen;
      seen = seat.race;
      if (seen !== before) announce(app, seen, before?.code === seen.code ? before : undefined);
    },
    ended: (refusal) => stopped(app, { screen: "projector", code: shown?.seat.race.code ?? code }, refusal),
  });

  const clock = setInterval(() => shown?.scene.tick?.(), 100);
  app.signal.addEventListener("abort", () => {
    clearInterval(clock);
    sceneEnd.abort();
  });
  stayAwake(app.signal);
}

/** Nobody touches the computer during a race, so its screen would go dark. @param {AbortSignal} signal */
function stayAwake(signal) {
  async function ask() {
    const lock = await navigator.wakeLock?.request("screen").catch(() => {});
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  }
  // A hidden page loses its lock.
  document.addEventListener("visibilitychange", () => document.hidden || ask(), { signal });
  ask();
}
