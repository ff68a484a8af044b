/**
 * After the finish: the top five, the series' points, and after its last race the podium.
 * @import { Player, Series } from "../../game/types.js"
 * @import { MakeScene } from "./projector.js"
 */

import { t } from "#words/projector";
import { distinctNames, placed } from "../../game/standings.js";
import { keepTrying } from "../../net/retry.js";
import { clockText } from "../../text.js";
import { fill, h, write } from "../../ui/dom.js";
import { badge, labelled } from "../../ui/names.js";
import { podium } from "../../ui/podium.js";
import { fittedList } from "./fit.js";

const TOP = 5;
/** More rows than this could not be read from the back of a room. */
const STANDINGS = 30;

/** @param {number | null} place @param {string} name @param {import("../../ui/dom.js").Child[]} rest */
const row = (place, name, ...rest) =>
  h("li", { "data-place": place }, h("b", "wall-place", `${place}`), h("bdi", "name", name), ...rest);

/** @param {Player} player */
const scoreOf = ({ status, home }) => (status === "won" ? t("wallSolved") : t("wallCards", { n: home }));

/** @type {MakeScene} */
export function resultsScene(app, seat) {
  const { code, number, options } = seat.race;
  const inSeries = (options.races ?? 1) > 1;
  const last = !inSeries || number === options.races;
  const heading = last ? t("wallFinal") : t("wallStandings", { n: number });
  const best = fittedList(app.signal, t("wallTop"), 18);
  const points = fittedList(app.signal, heading, 11.5);
  const [steps, note] = [h("div", "wall-podium"), h("p", {}, t("wallLoading"))];
  const el = h(
    "div",
    "wall-results",
    last && steps,
    h("section", "wall-best", h("h2", {}, t("wallTop")), best.el),
    inSeries && h("section", "wall-points", h("h2", {}, heading), points.el, note),
  );
  /** The ids and names that the standings were last asked for. */
  let counted = "";

  /** @param {Series} series */
  function showStandings({ standings }) {
    const { players } = seat.race;
    const absent = standings.filter(({ id }) => players.every((player) => player.id !== id));
    const called = distinctNames([...players, .../** @type {Player[]} */ (absent)]);
    const rows = standings.slice(0, STANDINGS).map(({ id, place, points }) => {
      // With no points, all are first, and nobody has won.
      const line = row(place, called[id], h("b", "wall-score", `${points}`));
      if (!points) line.removeAttribute("data-place");
      return line;
    });
    fill(points.list, ...rows);
    points.fit();
    const more = standings.length - rows.length;
    write(note, more ? t("wallMore", { n: more }) : "");
    const scorers = standings
      .filter(({ points }) => points)
      .map(({ id, place, points: n }) => ({
        name: called[id],
        place,
        score: t("wallPoints", { n }),
      }));
    fill(steps, scorers.length > 0 && podium(scorers));
  }

  function update() {
    const { players } = seat.race;
    const called = distinctNames(players);
    const order = placed(players);
    const rows = order
      .slice(0, TOP)
      .map((one) =>
        row(
          one.place,
          called[one.id],
          badge(one),
          h("b", "wall-score", scoreOf(one)),
          h("span", "wall-seconds", one.time_ms ? clockText(one.time_ms, true) : "–"),
        ),
      );
    fill(best.list, ...rows);
    best.fit();
    // Alone, only 52 cards home earn the gold and the crown.
    const crowned = players.length > 1 || players[0]?.status === "won";
    if (!crowned) rows[0]?.removeAttribute("data-place");
    if (!inSeries) {
      /** @param {Player} one */
      const step = (one) => ({
        name: labelled(one, called[one.id]),
        place: one.place ?? 0,
        score: scoreOf(one),
      });
      fill(steps, crowned && podium(order.map(step)));
    } else if (counted !== JSON.stringify(called)) {
      counted = JSON.stringify(called);
      const count = () => app.api.call("GET", `races/${code}/standings`).then(showStandings);
      keepTrying(count, { signal: app.signal, failed: () => write(note, t("wallUncounted")) }).catch(
        () => {},
      );
    }
    if (!players.length) return t("wallNobody");
    return last || seat.hosting ? "" : t("wallHostGoesOn");
  }

  return { el, update };
}
