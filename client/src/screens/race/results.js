/**
 * After the finish: places and times, the chart, the way to each review, the seed, a challenge and the rematch.
 * @import { Player, Replay } from "../../game/types.js"
 * @import { MakeView } from "../../ui/app.js"
 * @import { Club } from "./group.js"
 */
import { distinctNames, kindOf, ranked } from "../../game/standings.js";
import { parList } from "../../table/par.js";
import { clockText } from "../../text.js";
import { emblem } from "../../ui/cards.js";
import { button, fill, h, set, write } from "../../ui/dom.js";
import { badge, labelled } from "../../ui/names.js";
import { bestText } from "./best.js";
import { chartView } from "./chart.js";
import { endingText, lateMovesText, wasSkipped } from "./ending.js";
import { findClub, laterButton, raceTitle, wayBack } from "./group.js";
import { rematchButton } from "./rematch.js";
import { t } from "./text.js";

/** @type {MakeView} */
export function resultsView(app, seat, route) {
  const { race, you, me } = seat;
  const { races } = race.options;
  const names = distinctNames(race.players);
  const players = ranked(race.players);
  const [first, second] = players;
  const replay = app.api.call("GET", `races/${race.code}/replay`);
  /** @param {Player} player */
  const called = (player) => labelled(player, names[player.id]);
  const chart = chartView(replay, players, names, you);

  function headline() {
    if (!first) return t("results");
    if (!second) return t("soloResult", { n: first.home });
    if (second.place === 1) return t("tie");
    return first.id === you ? t("youWin") : t("wins", { name: called(first) });
  }

  /** @param {Player} player */
  function row(player) {
    const late = (player.starts_at ?? 0) - (race.starts_at ?? 0);
    const notes = [
      player.bot && t(`difficulty_${player.bot}`),
      t(wasSkipped(race, player) ? "offline" : player.status),
      late >= 1000 && t("late", { time: clockText(late) }),
      player.assists.undo && t("withUndo"),
      player.hints > 0 && t(player.hints > 1 ? "hintsTaken" : "hintTaken", { n: player.hints }),
    ];
    const point = () => chart.pick(player.id);
    const drop = () => chart.pick(null);
    const name = h(
      "button",
      {
        type: "button",
        class: "name",
        title: t("reviewOf", { name: called(player) }),
        onclick: () => app.review(race.code, player.id, called(player)),
      },
      names[player.id],
    );
    return h(
      "tr",
      {
        "data-you": player.id === you,
        "data-place": player.place,
        onpointerenter: point,
        onfocusin: point,
        onpointerleave: drop,
        onfocusout: drop,
      },
      h("td", {}, h("span", "medal", `${player.place}`)),
      h(
        "th",
        { scope: "row" },
        h("span", "who", set(name, { dir: "auto" }), badge(player)),
        h("small", {}, notes.filter(Boolean).join(", ")),
      ),
      ...[player.home, clockText(player.time_ms, true), races ? player.points : player.wins].map((value) =>
        h("td", {}, `${value}`),
      ),
    );
  }

  /** The way to the next race. @type {{el: HTMLElement, update(): void}} */
  let onward = rematchButton(app, seat);
  if (races) {
    // The button of a plain rematch stands in if the series' part cannot be fetched.
    app.screens.load("series").then((part) => {
      const series = part.seriesView(app, seat, route, (text) => fill(heading, emblem("K"), text));
      chart.el.replaceWith(series.standings);
      // The podium comes before the last race's own table.
      if (race.number === races) standings.parentElement?.before(series.standings);
      onward.el.replaceWith(series.el);
      onward = series;
      update();
    }, app.report);
  }
  /** @type {Club | undefined} */
  let club;
  findClub(app, seat, (found) => {
    club = found;
    write(back, `‹ ${found.name}`);
  });
  const back = button("new", t("toStart"), () => app.go(wayBack(club)));
  const company = players.filter((player) => !kindOf(player)).length > 1;
  const tell = laterButton(app, "group", "tell", t("tell"), (part) => part.tell(app, el, seat, club));
  const keep = laterButton(app, "group", "keep", "", (part) => part.keepTogether(app, el, seat));
  const csv = h(
    "a",
    { href: `${app.api.server}api/races/${race.code}/results.csv`, "data-action": "csv" },
    t("csv"),
  );
  // Alone, only 52 cards home earn the crown.
  const heading = h("h2", {}, (second || first?.home === 52) && emblem("K"), headline());
  const pars = parList(seat, me ? me.layout || 1 : 0);
  const best = h("p", "best");
  bestText(app, seat).then((text) => write(best, text));
  const [lateMoves, suspect] = [h("p", "warning"), h("p", "warning")];
  replay.then(
    (/** @type {Replay} */ { players }) =>
      players.some((run) => run.id === you && run.suspect) && write(suspect, t("suspect")),
    () => {}, // the chart says so
  );
  const study = button("review", t("review"), () =>
    app.review(race.code, (me ?? first).id, called(me ?? first)),
  );

  function update() {
    const { offer, hosting } = seat;
    onward.update();
    pars.update();
    write(keep, offer ? t(offer.player === you ? "openClub" : "joinClub", offer) : t("keepTogether"));
    set(keep, { hidden: !me || !company || (race.in_club && !offer), "data-lit": Boolean(offer) });
    csv.hidden = !hosting || !company;
    write(lateMoves, lateMovesText(seat));
  }

  const columns = /** @type {const} */ (["place", "player", "home", "time", races ? "points" : "series"]);
  const head = h("tr", {}, ...columns.map((key) => h("th", { scope: "col" }, t(key))));
  const standings = h("table", {}, h("thead", {}, head), fill(h("tbody"), ...players.map(row)));
  /** @type {HTMLElement} */
  const el = h(
    "div",
    "screen middle",
    h(
      "div",
      "panel results",
      h(
        "header",
        {},
        h("p", "title", raceTitle(race)),
        heading,
        h("p", "cause", endingText(seat)),
        best,
        pars.el,
        lateMoves,
        suspect,
      ),
      h("div", "standings", standings),
      first && chart.el,
      h(
        "div",
        "row onward",
        h("p", "seed", `${t("seed")} `, h("code", {}, race.seed), " ", csv),
        me &&
          laterButton(app, "group", "challenge", t("challenge"), (part) =>
            part.askChallenge(app, el, seat.url, me.id),
          ),
        company && tell,
        keep,
      ),
      h(
        "div",
        "row",
        back,
        first && study,
        race.kind === "attempt"
          ? button(
              "daily",
              t("leaderboard"),
              () => app.go(race.round ? { round: race.round } : { daily: race.daily ?? true }),
              "primary",
            )
          : onward.el,
      ),
    ),
  );
  return { el, update };
}
