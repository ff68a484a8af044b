/**
 * The start screen: one thing to do for a newcomer, and for a returning player what waits for them.
 * It is drawn from what the browser remembers, before any request.
 * @import { Api } from "../../net/api.js"
 * @import { App, Route } from "../../ui/app.js"
 * @typedef {ReturnType<typeof waysToPlay>} Ways
 */

import { t } from "#words/start";
import { face } from "../../ui/cards.js";
import { button, h, write } from "../../ui/dom.js";
import { lossText } from "../../ui/lost-player.js";
import { askMore, globe } from "./more.js";
import { waysToPlay } from "./play.js";
import { waitingView } from "./waiting.js";

const hand = () => h("div", "hand fanned", ...["KS", "QH", "AC"].map(face));

/** Who plays in this browser, if anyone has. @param {App} app */
const playing = ({ api, name }) => (name ? [api] : [api, api.standIn]).find(({ player }) => player);

/** @param {App} app */
export function startScreen(app) {
  const screen = h("div", "screen middle");
  const ways = waysToPlay(app, screen);
  const api = playing(app);
  const view = api ? returningView(app, api, ways) : newcomerView(ways);
  view.append(links(app, screen, ways, Boolean(api)));
  screen.append(view);
  app.show(screen);
  if (!api) onReturn(app, () => checkPlayer(app));
}

/** Another device may have renamed or deleted the player, another tab replaced them, or a restore brought them back. @param {App} app @param {string} [shown] the id of the player on screen */
async function checkPlayer(app, shown) {
  const before = app.api.player;
  await playing(app)
    ?.refresh()
    .catch(() => {});
  await app.api.recover();
  if (playing(app)?.player?.id !== shown)
    app.go({ screen: "start", notice: lossText(app.api, before) }, { replace: true });
}

/** When the page comes to the front, or gets its connection back. @param {App} app @param {() => void} catchUp */
function onReturn({ signal }, catchUp) {
  const ifShown = () => document.hidden || catchUp();
  document.addEventListener("visibilitychange", ifShown, { signal });
  addEventListener("online", ifShown, { signal });
}

/** @param {Ways} ways */
function newcomerView({ play, friends }) {
  return h(
    "div",
    "welcome start",
    h("header", {}, hand(), h("h1", {}, t("title")), h("p", "quiet", t("tagline"))),
    h(
      "div",
      "panel",
      button("play", t("startPlay"), () => play(true), "primary"),
      button("create", t("newRace"), friends),
    ),
  );
}

/** @param {App} app @param {Api} api the player's, or their stand-in's @param {Ways} ways */
function returningView(app, api, { play, quick, friends }) {
  const name = h("bdi", "name", app.api.player?.name ?? t("toProfile"));
  const profile = button("profile", name, () => app.go({ screen: "profile" }), "plain");
  const waiting = waitingView(app, api, quick);

  const id = api.player?.id;
  const check = () => checkPlayer(app, id).then(() => app.api.player && write(name, app.api.player.name));
  check();
  onReturn(app, () => {
    check();
    waiting.read();
  });
  return h(
    "div",
    "start returning",
    h("header", {}, h("h1", {}, t("title")), profile),
    waiting.main,
    h("div", "yours", waiting.list, h("div", "spare", hand())),
    h(
      "div",
      "row",
      button("play", t("startPlayNow"), () => play(false)),
      button("create", t("newRace"), friends),
    ),
  );
}

/**
 * The ways to everything else. A returning player has the daily and their clubs in their list.
 * @param {App} app @param {HTMLElement} screen @param {Ways} ways @param {boolean} returning
 */
function links(app, screen, ways, returning) {
  /** @param {string} action @param {string} label @param {Route} route */
  const link = (action, label, route) => button(action, label, () => app.go(route), "plain");
  const puzzles = link("puzzles", t("toPuzzles"), { screen: "puzzles" });
  const label = h("span", {}, t("more"), app.api.hasCookie && globe());
  const more = button("more", label, () => askMore(app, screen, ways, returning), "plain");
  if (returning)
    return h("nav", {}, h("p", {}, puzzles, link("practice", t("toPractice"), { screen: "practice" }), more));
  const daily = link("daily", t(app.site?.every === "week" ? "toWeekly" : "toDaily"), { screen: "daily" });
  const club = link("new-club", t("startClub"), { screen: "club", club: null });
  return h("nav", {}, h("p", {}, daily, puzzles, club), h("p", {}, more));
}
