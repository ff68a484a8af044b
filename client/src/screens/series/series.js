/**
 * Between the races of a series: the standings, the podium after the last race, and the way on.
 * @import { Series } from "../../game/types.js"
 * @import { ServerSeat } from "../../seat/server.js"
 * @import { App, Route } from "../../ui/app.js"
 */

import { t } from "#words/series";
import { distinctNames } from "../../game/standings.js";
import { recall, remember } from "../../net/storage.js";
import { explain } from "../../text.js";
import { button, fill, h, set, write } from "../../ui/dom.js";
import { podium } from "../../ui/podium.js";

/** Holds the code of the race whose results were looked up, so that a reload stays on them too. */
const PAST = "past race";

/** For so long the server shows the standings, before a series moves on by itself. */
const PAUSE = 10_000;

/** @param {number} n */
const scoreText = (n) => t("seriesPoints", { n });

/** @param {Series} series @param {boolean} over @param {string | null} you */
function table({ standings }, over, you) {
  const names = distinctNames(standings);
  const rows = standings.map(({ id, place, points }) => ({
    id,
    place,
    name: names[id],
    score: scoreText(points),
  }));
  const onPodium = over && standings[0]?.points > 0 ? rows.filter(({ place }) => place <= 3) : [];
  // Many can share a step, which has no room for all their names.
  const listed = onPodium.length > 3 ? rows : rows.slice(onPodium.length);
  const lines = listed.map(({ id, place, name, score }) =>
    h("li", { "data-you": id === you }, h("b", {}, `${place}`), h("bdi", "name", name), h("span", {}, score)),
  );
  const why = !standings[0]?.points && h("p", "cause", t("seriesNoPoints"));
  return [onPodium.length > 0 && podium(onPodium), lines.length > 0 && h("ol", "scores", ...lines), why];
}

/** @param {Series} series @param {string | null} you */
function verdict({ standings }, you) {
  const [first, second] = standings;
  if (second?.place === 1) return t("seriesTie");
  return t(first.id === you ? "seriesYouWin" : "seriesWinner", { name: distinctNames(standings)[first.id] });
}

/** Empty for one who did not play. @param {Series} series @param {string | null} you */
function ownPlace({ standings }, you) {
  const own = standings.find(({ id }) => id === you);
  return own
    ? t("seriesYourPlace", { place: own.place, n: standings.length, score: scoreText(own.points) })
    : "";
}

/**
 * @param {App} app @param {ServerSeat} seat @param {Route<"race">} route
 * @param {(headline: string, ownPlace: string) => void} announce
 */
export function seriesView(app, seat, route, announce) {
  const { code, number, options } = seat.race;
  const over = number === options.races;
  const movesOn = options.auto_next && !over;
  const caption = t(over ? "seriesFinal" : "seriesSoFar", { n: number, races: options.races });
  const body = h("div", { tabindex: 0, role: "group", "aria-label": caption });
  const waits = h("p", { class: "cause", role: movesOn ? "timer" : "status" });
  const standings = h("section", { class: "series", "data-over": over }, h("h3", {}, caption), body, waits);
  app.api.call("GET", `races/${code}/standings`).then(
    (series) => {
      fill(body, ...table(series, over, seat.you));
      if (over && series.standings.length > 1)
        announce(verdict(series, seat.you), ownPlace(series, seat.you));
    },
    (refusal) => fill(body, h("p", "problem", explain(refusal))),
  );

  if (route.past) remember(PAST, code);
  // Everyone is taken to the current race, but for one who looks at the podium or came to look back.
  let follows = !route.review && recall(PAST) !== code && (!over || Boolean(seat.race.next));
  /** The rematch that was last looked for. @type {string | null} */
  let sought = null;

  /** The server knows whether the newest race still exists: one that nobody starts expires. */
  async function follow() {
    sought = seat.race.next;
    const race = await app.api.call("GET", `races/${code}`).catch(app.report);
    if (!race || app.signal.aborted) return;
    if (race.latest === code) set(el, { disabled: true });
    // Back must not return to these results, which would lead forward again.
    else
      app.go(
        { screen: "race", code: race.latest, watch: route.watch, sit: Boolean(seat.me) },
        { replace: true },
      );
  }

  const el = button("rematch", "", onward, "primary");

  function onward() {
    follows = true;
    remember(PAST, null);
    if (seat.race.next) follow();
    else seat.send({ type: "rematch" });
  }

  function update() {
    const { next, host_passes_at } = seat.race;
    if (follows && next !== sought) follow();
    write(el, t(!over ? "seriesNext" : next ? "seriesJoin" : "seriesAgain"));
    set(el, { hidden: !next && !seat.hosting, "data-lit": Boolean(next) });
    if (!movesOn)
      write(waits, over || !el.hidden ? "" : t(host_passes_at ? "seriesHostGone" : "seriesWaits"));
  }

  function countDown() {
    const n = Math.ceil(((seat.race.ends_at ?? 0) + PAUSE - seat.connection.now) / 1000);
    write(waits, seat.race.next ? "" : n > 0 ? t("seriesNextIn", { n }) : t("quickStarting"));
    if (!seat.race.next && !app.signal.aborted) setTimeout(countDown, 250);
  }
  if (movesOn) countDown();
  set(standings, { "data-moves-on": movesOn && follows });

  return { el, standings, update };
}
