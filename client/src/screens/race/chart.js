/**
 * Everyone's cards home over time. A few players are named and in colour; the rest are a faint crowd behind them.
 * @import { Player, Replay, TimedMove } from "../../game/types.js"
 */

import { clockText, explain, t } from "../../text.js";
import { fill, h, set, svg } from "../../ui/dom.js";
import { badge } from "../../ui/names.js";

const INKS = 4;
const CARDS = [0, 13, 26, 39, 52];
/** The plot is this wide and 52 high, and is stretched to fit. */
const WIDTH = 1000;

/** One run as SVG paths: its steps, and a dot for each redeal. @param {TimedMove[]} moves @param {number} span */
export function trace(moves, span) {
  let before = moves.length && moves[0].home - +moves[0].move.startsWith("home");
  let [steps, redeals] = [`M0 ${52 - before}`, ""];
  for (const { ms, move, home } of moves) {
    const x = Math.round((ms / span) * WIDTH);
    if (move === "redeal") redeals += `M${x} ${52 - home}h0`;
    if (home !== before || ms === moves.at(-1)?.ms) steps += `H${x}V${52 - home}`;
    before = home;
  }
  return { steps, redeals };
}

/**
 * @param {Promise<Replay>} replay @param {Player[]} players best first
 * @param {Record<string, string>} names @param {string | null} you
 */
export function chartView(replay, players, names, you) {
  const youFirst = [...players].sort((a, b) => Number(b.id === you) - Number(a.id === you));
  const ids = youFirst.map(({ id }) => id);
  const grid = svg("path", { class: "grid", d: CARDS.map((y) => `M0 ${y}H${WIDTH}`).join("") });
  const plot = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} 52`, preserveAspectRatio: "none", role: "img", "aria-label": t("chart") },
    grid,
  );
  const cards = h(
    "div",
    { class: "cards", "aria-hidden": "true" },
    ...CARDS.map((n) => h("span", {}, `${n}`)),
  );
  const times = h("div", { class: "times", "aria-hidden": "true" });
  const key = h(
    "ul",
    "key",
    ...youFirst
      .slice(0, INKS)
      .map((player, ink) => h("li", { "data-ink": ink }, h("bdi", "name", names[player.id]), badge(player))),
    ids.length > INKS && h("li", {}, t("chartOthers", { n: ids.length - INKS })),
    h("li", "redeals", t("redeal")),
  );
  const el = h(
    "figure",
    { class: "chart", part: "chart" },
    h("figcaption", {}, t("chart")),
    cards,
    plot,
    times,
    key,
  );

  /** @param {Replay} replay */
  function draw(replay) {
    const runs = new Map(replay.players.map(({ id, moves }) => [id, moves]));
    const last = Math.max(1, ...ids.map((id) => runs.get(id)?.at(-1)?.ms ?? 0));
    // An even number of seconds gives the middle label a whole one.
    const span = Math.ceil(last / 2000) * 2000;
    fill(times, ...[0, span / 2, span].map((ms) => h("span", {}, clockText(ms))));
    const lines = ids.map((id, ink) => {
      const { steps, redeals } = trace(runs.get(id) ?? [], span);
      return svg(
        "g",
        { "data-run": id, "data-ink": ink < INKS && ink },
        svg("path", { d: steps }),
        ...["redeals", "hole"].map((look) => redeals && svg("path", { class: look, d: redeals })),
      );
    });
    plot.append(...lines.reverse());
  }

  replay.then(draw, (refusal) => plot.replaceWith(h("p", "quiet", explain(refusal))));

  return {
    el,
    /** Bring one player's line out of the crowd. @param {string | null} id */
    pick(id) {
      for (const line of plot.children)
        set(line, { "data-picked": id !== null && line.getAttribute("data-run") === id });
    },
  };
}
