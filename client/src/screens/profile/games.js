/**
 * A player's totals and games, as elements.
 * @import { Grade, Stats } from "../../game/types.js"
 * @import { Game } from "./types.js"
 */

import { t } from "#words/profile";
import { clockText, locale } from "../../text.js";
import { button, h, set } from "../../ui/dom.js";

/** @type {Grade[]} */
const GRADES = ["easy", "medium", "hard", "expert"];

/** "Fri 5 Mar, 21:04" on this device's calendar, with the year in place of the weekday if it is not this one. @param {number} instant */
function whenText(instant) {
  const date = new Date(instant);
  return date.toLocaleString(locale(), {
    ...(date.getFullYear() === new Date().getFullYear() ? { weekday: "short" } : { year: "numeric" }),
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
}

/** @param {Game} game */
function kindText({ kind, daily }) {
  if (kind === "attempt") return t(daily ? "recordDaily" : "recordRound");
  return t(kind === "practice" ? "recordPractice" : kind === "challenge" ? "recordChallenge" : "recordRace");
}

/** "2nd of 4". An attempt's place among its ghosts would be mistaken for its place on the leaderboard. @param {Game} game */
function placeText({ kind, place, players, removed }) {
  if (removed || players < 2 || kind === "attempt") return "";
  const form = new Intl.PluralRules(locale(), { type: "ordinal" }).select(place);
  const known = form === "one" || form === "two" || form === "few";
  return t(`recordPlace_${known ? form : "other"}`, { place, n: players });
}

/** @param {Stats} stats @param {(race: string) => void} open */
export function totals({ played, wins, ...stats }, open) {
  /** @param {"recordPlayed" | "recordSolvedCount"} label @param {string} gauge @param {number} n */
  function count(label, gauge, n) {
    const words = t(label, { n });
    return h("p", {}, h("b", { "data-gauge": gauge }, n.toLocaleString(locale())), h("small", {}, words));
  }

  /** @param {Grade} grade @param {"" | "sprint_"} game */
  function best(grade, game) {
    const [ms, race] = [stats[`${game}best_time_ms`][grade], stats[`${game}best_race`][grade]];
    const label = h(
      "span",
      {},
      h("small", {}, t(`difficulty_${grade}`)),
      h("b", {}, ms === null ? "–" : clockText(ms, true)),
    );
    return set(
      button("best", label, () => race && open(race)),
      { "data-key": game + grade, disabled: !race },
    );
  }

  return [
    h("div", "counts", count("recordPlayed", "played", played), count("recordSolvedCount", "solved", wins)),
    h("h2", {}, t("recordBest")),
    h("div", "bests", ...GRADES.map((grade) => best(grade, ""))),
    ...(Object.values(stats.sprint_best_race).some(Boolean)
      ? [
          h("h2", {}, t("recordBestSprints")),
          h("div", "bests", ...GRADES.map((grade) => best(grade, "sprint_"))),
        ]
      : []),
    h("small", {}, t("recordBestAbout")),
  ];
}

/** @param {Game} game @param {{results(race: string): void, review(race: string): void}} ways */
export function gameRow(game, ways) {
  const { race, home, grade } = game;
  const [title, when] = [kindText(game), whenText(game.ended_at)];
  const solved = home === 52;
  const facts = [
    game.game === "sprint" && t("game_sprint"),
    grade && t(`difficulty_${grade}`),
    game.rules === "classic" && t("rules_classic"),
    game.suspect && t("recordSuspect"),
    game.removed && t("runRemoved"),
  ];
  const outcome = solved
    ? t(game.time_ms ? "recordSolved" : "recordUntimed", { time: clockText(game.time_ms) })
    : t("recordHome", { n: home });
  /** @param {(string | false | null)[]} parts */
  const line = (parts) => parts.filter(Boolean).join(" · ");
  const words = h(
    "span",
    {},
    h("b", { "data-solved": solved }, line([outcome, placeText(game)])),
    h("small", {}, line([title, ...facts, when.replaceAll(" ", "\u00a0")])),
  );
  if (!race) return h("li", {}, h("p", "past", words), h("small", "expired", t("recordExpired")));
  return h(
    "li",
    {},
    set(
      button("game", words, () => ways.results(race), "past"),
      { "data-key": race, title: t("recordResults") },
    ),
    set(
      button("study", t("recordReview"), () => ways.review(race)),
      { "data-key": race, "aria-label": `${t("recordReview")}: ${title}, ${when}` },
    ),
  );
}
