/**
 * A race from the door to the results: takes a seat, and shows the view that its phase calls for.
 * @import { Race } from "../../game/types.js"
 * @import { Refusal } from "../../net/messages.js"
 * @import { App, MakeView, Screens, View } from "../../ui/app.js"
 */

import { PACK } from "../../game/cards.js";
import { isUnknownPlayer } from "../../net/api.js";
import { openAhead } from "../../net/connection.js";
import { announce } from "../../seat/announce.js";
import { offlineText } from "../../seat/offline.js";
import { ServerSeat } from "../../seat/server.js";
import { explain, t } from "../../text.js";
import { face } from "../../ui/cards.js";
import { afterFrame, button, h } from "../../ui/dom.js";
import { stopped } from "../../ui/stopped.js";
import { nameForm, welcome } from "../../ui/welcome.js";
import { bestText } from "./best.js";
import { endingText, lateMovesText } from "./ending.js";
import { languageButton, pageOf } from "./group.js";
import { lobbyView } from "./lobby.js";
import { playView } from "./play.js";
import { resultsView } from "./results.js";

/** @type {Record<Race["phase"], MakeView>} */
const VIEWS = { lobby: lobbyView, countdown: playView, running: playView, finished: resultsView };

/** @type {Screens["race"]} */
export async function raceScreen(app, route, page) {
  const { api, signal } = app;
  const { code } = route;
  const giveUp = button("new", t("toStart"), () => app.go({ screen: "start" }));
  giveUp.hidden = true;
  app.show(h("div", "screen middle", h("div", {}, h("p", "quiet", t("connecting")), giveUp)));
  if (!route.watch && !api.player) {
    openAhead(api.socketUrl(code));
    if (app.name) await api.register(app.name);
    else {
      /** @type {Race} */
      const race = await api.call("GET", `races/${encodeURIComponent(code)}`);
      const { standIn } = api;
      const people = race.players.filter(({ bot, ghost }) => !bot && !ghost);
      const alone = people.length ? people.every(({ id }) => id === standIn.player?.id) : route.unnamed;
      if (alone && standIn.player) {
        /** A rematch needs no name either. @type {App["go"]} */
        const go = (to, how) => app.go(to.screen === "race" ? { ...to, unnamed: true } : to, how);
        return raceScreen({ ...app, api: standIn, go }, route, page);
      }
      if (race.phase !== "finished") {
        if (race.site) await (await app.screens.load("site")).admit(app, race.site);
        return joinScreen(app, code, route.sit);
      }
    }
  }
  if (signal.aborted) return;

  /** @type {View | undefined} */
  let view;
  /** @type {Race | undefined} */
  let seen;
  /** @type {MakeView | undefined} */
  let makeView;
  /** The notice of a lost connection, or "". */
  let warning = "";
  const how = { watch: Boolean(route.watch || !api.player), sit: Boolean(route.sit) };
  const seat = new ServerSeat(api, code, how, {
    changed() {
      const { race } = seat;
      // A watching host who opens their own invitation is given no seat.
      if (seat.hosting && !seat.me && !seat.watch)
        return app.go({ ...route, watch: true }, { replace: true });
      if (!seen && race.phase === "lobby") {
        if (route.bot) seat.send({ type: "add_bot", level: route.bot }, true);
        if (route.start) seat.send({ type: "start" }, true);
      }
      // An attempt has no invitations to send, and its round's page in place of a lobby.
      if (race.kind === "attempt" && race.phase === "lobby")
        return (
          route.start ||
          app.go(race.round ? { screen: "round", code: race.round } : { screen: "daily" }, { replace: true })
        );
      if (makeView !== VIEWS[race.phase]) turnTo(VIEWS[race.phase]);
      view?.update();
      const before = seen;
      seen = race;
      if (race !== before) announce(app, race, before);
    },
    offline: warn,
    refused: app.report,
    async ended(refusal) {
      leave();
      try {
        if (!isUnknownPlayer(refusal) || !api.player) throw refusal;
        // A round's page says what has happened, and asks for a name again.
        if (page) return app.go(page);
        await api.renew(refusal);
        app.go(api.player ? route : { ...route, notice: explain(refusal) });
      } catch (error) {
        stopped(app, page ?? route, /** @type {Refusal} */ (error));
      }
    },
  });

  // The faces are drawn while the server's answer is on its way.
  afterFrame(() => PACK.forEach(face));

  /** @param {boolean} lost */
  function warn(lost) {
    const before = warning;
    warning = lost ? offlineText(seat) : "";
    giveUp.hidden = !lost;
    if (warning !== before) app.offline(lost, warning);
  }

  /** From a spectator's view, going to the same race is a choice to sit. @type {App["go"]} */
  const go = (to, how) =>
    app.go(
      seat.watch && to.screen === "race" && to.code === seat.race.code && !to.watch
        ? { ...to, sit: true }
        : to,
      how,
    );

  /** @param {MakeView} next */
  async function turnTo(next) {
    makeView = next;
    if (view && seat.race.phase === "finished") {
      // The last cards land before the results cover them.
      view.update();
      const flights = view.el
        .getAnimations({ subtree: true })
        .filter((move) => move instanceof CSSTransition);
      await Promise.allSettled(flights.map((flight) => flight.finished));
    }
    const { daily, round, seed } = seat.race;
    if (next === resultsView && (daily || round) && (page || !seed)) {
      // The round's page shows the score, but not why an attempt was cut off.
      const notice =
        seat.me?.status === "timed_out"
          ? `${endingText(seat)} ${lateMovesText(seat)}`
          : await bestText(app, seat);
      if (signal.aborted) return;
      return app.go({ ...pageOf(seat.race), notice }, { replace: true });
    }
    if (signal.aborted) return;
    app.say(view ? "" : (route.notice ?? ""));
    view = next({ ...app, go }, seat, route);
    app.show(view.el);
    view.update();
  }

  const clock = setInterval(() => {
    view?.tick?.();
    if (warning) warn(true);
  }, 100);
  const leave = () => {
    clearInterval(clock);
    seat.connection.close();
  };
  signal.addEventListener("abort", leave);
}

/** For one who comes by a link, and has no name yet. @param {App} app @param {string} race @param {boolean} [sit] */
function joinScreen(app, race, sit) {
  const door = nameForm(app, "join", t("sit"), async () => app.go({ screen: "race", code: race, sit }));
  // Typing a name can outlast a spare socket.
  door.el.addEventListener("click", () => openAhead(app.api.socketUrl(race)));
  const watch = button("watch", t("watch"), () => app.go({ screen: "race", code: race, watch: true }));
  /** @type {HTMLElement} */
  const screen = welcome(
    t("invited"),
    [door.el, watch],
    languageButton(app, () => screen),
  );
  app.show(screen);
}
