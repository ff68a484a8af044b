/**
 * Practice: a full deal alone, with no lobby, rivals or clock. It is played in this browser, and copied to the server.
 * @import { Race } from "../../game/types.js"
 * @import { App, Route, View } from "../../ui/app.js"
 * @import { Game, Preferences, Ways } from "./types.js"
 */

import { t } from "#words/practice";
import { announce } from "../../seat/announce.js";
import { button, h } from "../../ui/dom.js";
import { addressOf } from "../../ui/routes/route.js";
import { stopped } from "../../ui/stopped.js";
import { askDeal } from "./choice.js";
import { endingView } from "./ending.js";
import { Games } from "./games.js";
import { placeOf } from "./ladder.js";
import { linkedDeal } from "./linked.js";
import { migrate } from "./migration.js";
import { Mirror } from "./mirror.js";
import { rungOf } from "./rungs.js";
import { PracticeSeat } from "./seat.js";
import { soloView, whyNot } from "./solo.js";
import { sendUnsent } from "./unsent.js";

/** After so long, a new game offers to begin without the server. */
const PATIENCE = 2000;

/** The last game had no connection, so the next does not wait for one, or say so again. */
let wasOffline = false;

/** @param {App} app @param {Route<"practice">} route */
export async function practiceScreen(app, route) {
  const linked = linkedDeal(route);
  const code = !linked && (await migrate(app));
  if (code) return app.go({ screen: "race", code }, { replace: true });
  if (app.signal.aborted) return;
  const games = new Games(app, linked);
  const visit = new AbortController();
  app.signal.addEventListener("abort", () => visit.abort());
  const lent = { ...app, signal: visit.signal };
  play(lent, games, () => {
    visit.abort();
    app.say("");
    stopped(app, { screen: "practice", ...linked }, { code: "replaced", message: "" });
  });
  sendUnsent(lent, games);
}

/** @param {App} app @param {Games} games @param {() => void} giveWay to another tab */
function play(app, games, giveWay) {
  const game = games.open();
  const seat = new PracticeSeat(game);
  const mirror = new Mirror(app, game, seat, update);
  const ways = waysOn(app, games, game, seat);
  /** @type {View | undefined} */
  let view;
  /** Whether the ending is on screen, or on its way. */
  let ended = false;
  /** What the player and the page were last told. @type {{state?: Mirror["state"], race?: Race}} */
  let told = {};

  const moved = () => {
    mirror.follow();
    update();
  };
  seat.onMove = (_, broken) => broken || moved();
  seat.onResign = moved;
  seat.par = (layout) => mirror.par(layout);
  seat.hints = {
    used: () => game.hints ?? 0,
    ask() {
      const reason = seat.stuck ? t("hint_stuck") : whyNot(mirror, "practiceNoHints");
      if (reason) app.say(reason);
      else mirror.askHint();
    },
  };

  /** @param {View} next */
  function show(next) {
    view = next;
    app.show(view.el);
    view.update();
  }

  async function end() {
    ended = true;
    if (seat.won) games.ladder.markSolved(rungOf(game));
    // The last cards land before the ending covers them.
    const moving = view?.el.getAnimations({ subtree: true }) ?? [];
    await Promise.allSettled(moving.filter((one) => one instanceof CSSTransition).map((one) => one.finished));
    if (app.signal.aborted) return;
    app.say("");
    show(endingView(app, game, seat, mirror, ways));
  }

  function tell() {
    const { state, race, refusal } = mirror;
    if (state !== told.state && !seat.over) {
      if (refusal) app.report(refusal);
      else if (state === "offline" && !wasOffline) app.say(t("practiceOffline"));
      else if (told.state === "offline") app.say("");
    }
    if (state !== "connecting") wasOffline = state === "offline";
    const before = told.race;
    told = { state, race };
    if (race && race !== before) announce(app, race, before);
  }

  function update() {
    if (app.signal.aborted) return;
    if (games.taken || mirror.refusal?.code === "replaced") return giveWay();
    if (!view && seat.playing) {
      mirror.cardsShown();
      show(soloView(app, game, seat, mirror, ways));
    }
    game.hints = Math.max(game.hints ?? 0, mirror.race?.players[0]?.hints ?? 0);
    games.note(game, seat, mirror.settled);
    // No other screen knows where a link's game is kept.
    if (games.linked && game.waits && mirror.state === "offline") games.queue(game);
    view?.update();
    if (!seat.playing && !ended) end();
    tell();
  }

  app.signal.addEventListener("abort", () => games.linked && game.waits && games.queue(game));
  addEventListener("storage", () => games.taken && giveWay(), { signal: app.signal });
  // A new game waits for its race to start, so that the server can time it.
  if (game.seen || wasOffline) update();
  else app.show(dealingView(update));
}

/** @param {() => void} begin */
function dealingView(begin) {
  const skip = button("begin", t("practiceBegin"), begin);
  skip.hidden = true;
  setTimeout(() => skip.removeAttribute("hidden"), PATIENCE);
  return h("div", "screen middle", h("div", "stack", h("p", "quiet", t("practiceDealing")), skip));
}

/** @param {App} app @param {Games} games @param {Game} game @param {PracticeSeat} seat @returns {Ways} */
function waysOn(app, games, game, seat) {
  /** @param {Preferences} preferences @param {Partial<Game>} [given] */
  function deal(preferences, given) {
    if (app.signal.aborted) return;
    games.leave(game, seat);
    games.deal(preferences, given);
    app.go({ screen: "practice", ...games.linked });
  }

  const cost = () => (!seat.over && seat.touched ? t("practiceGivesUp") : "");
  const { game: name, rules, seed, shuffled, fair, grade } = game;
  const same = { game: name, rules, seed };
  return {
    cost,
    link: app.link(app.api.server + addressOf({ screen: "practice", ...same })),
    restart: () => deal(games.preferences, { ...same, shuffled, fair, grade }),
    choose: (screen) =>
      games.linked
        ? app.go({ screen: "practice" })
        : askDeal(app, screen, games, cost(), (chosen, seed) => deal(chosen, seed ? { seed } : {})),
    next() {
      const [rung, place] = [rungOf(game), placeOf(rungOf(game))];
      if (!place || games.linked) return;
      const next = { ...same, seed: games.ladder.next(rung.rules, place.grade, seed) };
      return { number: placeOf(rungOf(next))?.number ?? 1, go: () => deal(games.preferences, next) };
    },
  };
}
