/**
 * Signs of getting better: a chart of the layouts played perfectly in recent games, and the puzzle level.
 * @import { Api } from "../../net/api.js"
 * @import { App } from "../../ui/app.js"
 * @typedef {{ended_at: number, layouts: number, perfect: number}} Game
 */

import { t } from "#words/profile";
import { levelOf } from "../../game/puzzle-level.js";
import { locale } from "../../text.js";
import { button, fill, h, svg, write } from "../../ui/dom.js";
import { Progress } from "../../ui/progress.js";
import { waitingGames } from "../../ui/waiting-games.js";

/** The server gives 20 games, and works out five for each request. */
const REQUESTS = 4;
/** With fewer games than this, the bars get no wider. */
const FEWEST = 8;
/** Each point of the line is the share over so many games. */
const SPAN = 5;
const [COLUMN, HEIGHT] = [15, 56];

/** @param {Game[]} games @param {"layouts" | "perfect"} what */
const total = (games, what) => games.reduce((sum, game) => sum + game[what], 0);
/** @param {Game[]} games */
const shareOf = (games) => total(games, "perfect") / total(games, "layouts");
/** @param {Game[]} games */
const percent = (games) => shareOf(games).toLocaleString(locale(), { style: "percent" });

/** A bar for each game, and a line for the trend. @param {Game[]} games oldest first */
function chart(games) {
  const y = (/** @type {Game[]} */ some) => HEIGHT * (1 - shareOf(some));
  const bars = games.flatMap((game, i) => {
    const column = { x: i * COLUMN + 1.5, width: COLUMN - 3 };
    return [
      svg("rect", { ...column, height: HEIGHT }),
      svg("rect", { ...column, class: "perfect", y: y([game]), height: HEIGHT - y([game]) }),
    ];
  });
  const upTo = (/** @type {number} */ i) => games.slice(Math.max(0, i + 1 - SPAN), i + 1);
  const points = games.map((_, i) => `${(i + 0.5) * COLUMN},${y(upTo(i))}`).join(" ");
  const label = t("accuracyChart", { shares: games.map((game) => percent([game])).join(", ") });
  const width = Math.max(games.length, FEWEST) * COLUMN;
  const frame = { viewBox: `0 -2 ${width} ${HEIGHT + 4}`, preserveAspectRatio: "none" };
  return svg("svg", { ...frame, role: "img", "aria-label": label }, ...bars, svg("polyline", { points }));
}

/** It has its whole height from the start, so nothing moves when the answers come. @param {App} app @param {Api} api the owner's of the record */
export function improvementView(app, api) {
  const progress = new Progress(app);
  const [share, about] = [h("b", { "data-gauge": "accuracy" }), h("small")];
  const plot = h("div", "plot");
  const [level, streak] = [h("b", { "data-gauge": "level" }), h("small")];
  let asked = 0;

  function drawLevel() {
    const { form } = progress;
    write(level, t("accuracyLevel", { n: levelOf(form) }));
    write(streak, form.played ? t("accuracyStreak", { best: form.best }) : t("accuracyNoPuzzles"));
  }

  /** @param {Game[]} games */
  function draw(games) {
    write(share, games.length ? percent(games) : "–");
    write(about, games.length ? t("accuracyShare", { n: games.length }) : t("accuracyNone"));
    fill(plot, games.length > 0 && chart(games));
  }

  async function read() {
    const mine = ++asked;
    progress.sync().then(drawLevel);
    for (let i = 0; i < REQUESTS && api.player && !app.signal.aborted; i++) {
      const found = await api.call("GET", "me/accuracy", undefined, api.player.token).catch(() => null);
      if (mine !== asked) return;
      if (!found) return plot.firstChild ?? write(about, t("accuracyUnknown"));
      draw(found.games);
      if (!found.pending) return;
    }
  }

  draw([]);
  drawLevel();
  if (api.player) write(about, t("recordLoading"));
  read();
  waitingGames.addEventListener("sent", read, { signal: app.signal });
  addEventListener("online", read, { signal: app.signal });
  const play = button("puzzles", t("toPuzzles"), () => app.go({ screen: "puzzles" }), "snug");
  return h(
    "section",
    "panel improvement",
    h("h2", {}, t("accuracyTitle")),
    h("p", "share", share, about),
    plot,
    h("div", "row", h("p", {}, level, streak), play),
  );
}
