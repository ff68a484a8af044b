/**
 * The record: reads a player's totals and one page of their games, and leads to each game's results and review.
 * @import { Stats } from "../../game/types.js"
 * @import { Refusal } from "../../net/messages.js"
 * @import { App } from "../../ui/app.js"
 * @import { Games } from "./types.js"
 */

import { t } from "#words/profile";
import { whenBack } from "../../net/comeback.js";
import { explain } from "../../text.js";
import { button, h, set, write } from "../../ui/dom.js";
import { redraws } from "../../ui/redraw.js";
import { countWaiting, waitingGames } from "../../ui/waiting-games.js";
import { gameRow, totals } from "./games.js";

const PAGE_SIZE = 10;

/** Where the list was left for a game's results, so that Back finds it as it was. @type {{id: string, page: number, top: number} | null} */
let left = null;

/** Whose games this browser has: the player's, or those of the stand-in of someone with no name yet. @param {App} app */
export const ownerOf = ({ api, name }) => (api.player || name ? api : api.standIn);

/** @param {App} app @param {HTMLElement} screen which scrolls */
export function recordView(app, screen) {
  const api = ownerOf(app);
  const id = api.player?.id ?? "";
  let { page, top } = left?.id === id ? left : { page: 1, top: 0 };
  let asked = 0;
  left = null;

  const [summary, list] = [h("section", "panel totals"), h("ul")];
  const [drawSummary, drawList] = [summary, list].map(redraws);
  const [status, where] = [h("p", { role: "status" }), h("span")];
  const retry = button("retry", t("retry"), () => read(page));
  const practise = button("practice", t("recordPractise"), () => app.go({ screen: "practice" }));
  const newer = button("page-back", t("recordNewer"), () => turn(newer, -1));
  const older = button("page-on", t("recordOlder"), () => turn(older, 1));
  const pages = h("nav", { "aria-label": t("recordGames") }, newer, where, older);
  const games = h("section", "panel history", h("h2", {}, t("recordGames")));
  games.append(status, retry, practise, list, pages);

  /** A `disabled` button would lose the focus. @param {HTMLElement} pressed @param {number} by */
  function turn(pressed, by) {
    if (pressed.ariaDisabled !== "true") read(page + by);
  }

  const ways = {
    /** @param {string} race @returns {void} */
    results(race) {
      if (app.locked) return ways.review(race);
      left = { id, page, top: screen.scrollTop };
      app.go({ screen: "race", code: race, past: true });
    },
    review: (/** @type {string} */ race) => app.review(race, id, api.player?.name ?? ""),
  };

  /** A best time outlasts its game's result. @param {string} race */
  const openBest = (race) =>
    api.call("GET", `races/${race}`).then(
      () => ways.results(race),
      (refusal) => (refusal.code === "no_such_race" ? app.say(t("recordBestExpired")) : app.report(refusal)),
    );

  /** Words in place of the list. @param {string} message @param {HTMLElement} [way] */
  function tell(message, way) {
    write(status, message);
    status.hidden = !message;
    for (const el of [retry, practise]) el.hidden = el !== way;
  }

  /** Why the list is not whole, or is empty. @param {number} listed */
  function tellMissing(listed) {
    const n = countWaiting(app);
    if (n) tell(t("recordWaiting", { n }));
    else if (listed) tell("");
    else tell(t("recordEmpty"), practise);
  }

  /** @param {Stats} stats @param {Games} found */
  function draw(stats, found) {
    const turned = page !== found.page;
    page = found.page;
    summary.hidden = !stats.played;
    drawSummary(stats, () => totals(stats, openBest));
    drawList(found.games, () => found.games.map((game) => gameRow(game, ways)));
    tellMissing(found.games.length);
    pages.hidden = found.pages < 2;
    write(where, t("recordPage", { page, pages: found.pages }));
    set(newer, { "aria-disabled": `${page === 1}` });
    set(older, { "aria-disabled": `${page >= found.pages}` });
    if (turned) screen.scrollTop += Math.min(0, games.offsetTop - screen.scrollTop - 12);
    else screen.scrollTop = top;
  }

  /** @param {number} wanted */
  async function read(wanted) {
    const mine = ++asked;
    const token = api.player?.token;
    if (!token) return tellMissing(0);
    // Another tab has made this browser another player, or a waiting game has made its first.
    if (api.player?.id !== id) return app.go({ screen: "profile" }, { replace: true });
    const get = (/** @type {string} */ path) => api.call("GET", path, undefined, token);
    try {
      const [stats, found] = await Promise.all([
        get("me/stats"),
        get(`me/games?page=${wanted}&size=${PAGE_SIZE}`),
      ]);
      if (mine === asked) draw(stats, found);
    } catch (error) {
      if (mine !== asked || app.signal.aborted) return;
      const refusal = /** @type {Refusal} */ (error);
      const message = refusal.code === "unavailable" ? t("recordOffline") : explain(refusal);
      if (list.firstChild) app.say(message);
      else {
        tell(message, refusal.reason === "barred" ? undefined : retry);
        whenBack(app, refusal, () => mine === asked && read(wanted));
      }
    }
  }

  // A review takes this screen off the page for a while, which loses its place.
  screen.addEventListener("scroll", () => {
    top = screen.scrollTop;
  });
  new ResizeObserver(() => screen.scrollTo({ top })).observe(screen);
  const { signal } = app;
  waitingGames.addEventListener("sent", () => read(page), { signal });
  addEventListener("online", () => screen.isConnected && read(page), { signal });
  document.addEventListener("visibilitychange", () => document.hidden || !screen.isConnected || read(page), {
    signal,
  });

  summary.hidden = pages.hidden = true;
  tell(t("recordLoading"));
  return { summary, games, ready: read(page) };
}
