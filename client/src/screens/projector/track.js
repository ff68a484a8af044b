/**
 * During the race: the clock, one track with a marker for each player, and their names in the same colours.
 * @import { Options, Player } from "../../game/types.js"
 * @import { MakeScene } from "./projector.js"
 */

import { t } from "#words/projector";
import { progress, startOf } from "../../game/games.js";
import { distinctNames, placeOf } from "../../game/standings.js";
import { showCode } from "../../net/invitation.js";
import { clockText, locale } from "../../text.js";
import { fill, h, set, write } from "../../ui/dom.js";
import { badge } from "../../ui/names.js";
import { fittedList } from "./fit.js";

const CARDS = 52;
const HURRY = 30_000;
/** Steps of this part of a circle, or of the track's height, never meet and stay evenly spread. */
const GOLDEN = 0.381966;

/** One player's marker and row. @param {Player} player @param {number} index @param {Options} options */
function runner(player, index, options) {
  const [marker, name, state] = [h("span"), h("bdi", "name"), h("span", "spoken")];
  const [place, home] = [h("b", "wall-place"), h("b", "wall-score")];
  const row = h("li", {}, name, badge(player), place, home, state);
  for (const el of [marker, row]) el.style.setProperty("--hue", `${(index * GOLDEN * 360 + 200) % 360}`);
  marker.style.setProperty("--across", `${(index * GOLDEN + 0.5) % 1}`);
  return {
    marker,
    row,
    /** @param {Player} now @param {string} called @param {number | null} leading their place among the first three */
    show(now, called, leading) {
      const offline = !now.online && now.status === "playing";
      write(name, called);
      write(marker, [...called][0]);
      write(place, leading ?? "");
      write(home, now.home);
      write(state, t(offline ? "offline" : now.status === "won" ? "wallSolved" : now.status));
      for (const el of [marker, row]) {
        el.style.setProperty("--along", `${progress(now.home, options)}`);
        set(el, { "data-status": now.status, "data-offline": offline, "data-place": leading });
      }
    },
  };
}

/** @type {MakeScene} */
export function trackScene(app, seat) {
  const [label, clock] = [h("span"), h("b", { class: "wall-clock", role: "timer" })];
  const markers = h("div", "wall-markers");
  const given = 4 * startOf(seat.options).height;
  const marks = [0, 1, 2, 3, 4].map((i) => h("span", {}, `${given + (i * (CARDS - given)) / 4}`));
  const track = h(
    "div",
    { class: "wall-track", role: "img", "aria-label": t("wallTrack") },
    h("div", "wall-marks", ...marks),
    markers,
  );
  const names = fittedList(app.signal, t("players"), 10.5);
  const countdown = h("p", "wall-countdown");
  const el = h("div", "wall-race", track, names.el, countdown);
  const { compare } = new Intl.Collator(locale(), { numeric: true });
  /** @type {Map<string, ReturnType<typeof runner>>} */
  const runners = new Map();
  let drawn = "";

  function tick() {
    const { phase, starts_at, ends_at, last_call } = seat.race;
    const now = Math.max(seat.connection.now, starts_at ?? 0);
    const left = (ends_at ?? 0) - now;
    write(label, t(last_call ? "wallLastCall" : "wallTimeLeft"));
    write(set(clock, { "data-hurry": left <= HURRY }), clockText(left + 999));
    write(countdown, phase === "countdown" ? Math.max(1, Math.ceil((now - seat.connection.now) / 1000)) : "");
  }

  function update() {
    const { players, phase, code } = seat.race;
    const called = distinctNames(players);
    const places = players.map((player) => (player.home > given ? placeOf(player, players) : Infinity));
    const shown = players.map((player, i) => {
      const one = runners.get(player.id) ?? runner(player, runners.size, seat.options);
      runners.set(player.id, one);
      one.show(player, called[player.id], places[i] <= 3 ? places[i] : null);
      return { ...one, name: called[player.id] };
    });
    // Names keep their alphabetical places, so that people find their own, and nobody is shown as last.
    if (drawn !== JSON.stringify(called)) {
      drawn = JSON.stringify(called);
      fill(markers, ...shown.map((one) => one.marker));
      fill(names.list, ...shown.sort((a, b) => compare(a.name, b.name)).map((one) => one.row));
      el.toggleAttribute("data-crowded", players.length > 40);
      names.fit();
    }
    tick();
    if (phase === "countdown") return t("wallGetReady");
    const n = players.filter(({ status }) => status === "playing").length;
    return `${t("wallStillPlaying", { n, of: players.length })} · ${t("wallCode")} ${showCode(code)}`;
  }

  return { el, corner: h("p", "wall-time", label, clock), update, tick };
}
