/**
 * After the finish: places and times, the chart, the way to each review, the seed, a challenge and the rematch.
 * @import { Player, Replay } from "../../game/types.js"
 * @import { MakeView } from "../../ui/app.js"
 * @import { Club } from "./group.js"
 */

import { distinctNames, kindOf, ranked } from "../../game/standings.js";
import { parList } from "../../table/par.js";
import { clockText, t } from "../../text.js";
import { archiveDealOf } from "../../ui/archive-deal.js";
import { emblem } from "../../ui/cards.js";
import { csvUrl } from "../../ui/csv.js";
import { button, fill, h, set, write } from "../../ui/dom.js";
import { more } from "../../ui/more.js";
import { badge, labelled } from "../../ui/names.js";
import { bestText } from "./best.js";
import { chartView } from "./chart.js";
import { endingText, lateMovesText, wasSkipped } from "./ending.js";
import { findClub, laterButton, pageOf, raceTitle, wayBack } from "./group.js";
import { rematchButton } from "./rematch.js";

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
  const counted = players.filter(({ removed }) => !removed);
  const chart = chartView(replay, counted, names, you);

  /** Each column of numbers that means something here. A place and a win need a rival. */
  const columns = /** @type {("home" | "time" | "series")[]} */ (
    ["home", !race.untimed && "time", second && !races && "series"].filter(Boolean)
  );

  function headline() {
    if (!first || first.removed) return t("results");
    if (!second) return t("soloResult", { n: first.home });
    if (second.place === 1) return t("tie");
    return first.id === you ? t("youWin") : t("wins", { name: called(first) });
  }

  /** @param {Player} player */
  function row(player) {
    const late = (player.starts_at ?? 0) - (race.starts_at ?? 0);
    const notes = [
      player.bot && t(`difficulty_${player.bot}`),
      t(player.removed ? "runRemoved" : wasSkipped(race, player) ? "offline" : player.status),
      late >= 1000 && t("late", { time: clockText(late) }),
      player.assists.undo && t("withUndo"),
      player.hints > 0 && t("hintsTaken", { n: player.hints }),
    ];
    const cells = {
      home: player.home,
      time: player.time_ms ? clockText(player.time_ms, true) : "–",
      series: player.wins,
    };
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
        "data-place": second && player.place,
        onpointerenter: point,
        onfocusin: point,
        onpointerleave: drop,
        onfocusout: drop,
      },
      h("td", {}, second && !player.removed && h("span", "medal", `${player.place}`)),
      h(
        "th",
        { scope: "row" },
        h("span", "who", set(name, { dir: "auto" }), badge(player)),
        h("small", {}, notes.filter(Boolean).join(", ")),
      ),
      ...columns.map((key) => h("td", {}, `${cells[key]}`)),
    );
  }

  /** The way to the next race. @type {{el: HTMLElement, update(): void}} */
  let onward = rematchButton(app, seat);
  if (races) {
    // The button of a plain rematch stands in if the series' part cannot be fetched.
    app.screens.load("series").then((part) => {
      const series = part.seriesView(app, seat, route, (text, place) => {
        fill(heading, emblem("K"), text);
        // How the last race ended matters less than how the series did.
        if (place) write(set(cause, { class: "final" }), place);
      });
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
    if (club) write(set(back, { "data-long": club.name.length > 7 }), `‹ ${club.name}`);
    update();
  });
  const day = race.kind === "attempt" || race.in_club ? null : archiveDealOf(race.seed);
  // Outside its embed, a site's day cannot be asked for.
  const back =
    day && day.site === app.site?.site
      ? button("new", `‹ ${t("toDay")}`, () => app.go({ screen: "daily", date: day.date }))
      : button("new", t("toStart"), () => app.go(wayBack(club)));
  const company = players.filter((player) => !kindOf(player)).length > 1;
  const tell = laterButton(app, "group", "tell", t("tell"), (part) => part.tell(app, el, seat, club));
  const keep = laterButton(app, "group", "keep", "", (part) => part.keepTogether(app, el, seat));
  const challenge =
    me &&
    !me.removed &&
    !race.untimed &&
    laterButton(app, "group", "challenge", t("challenge"), (part) =>
      part.askChallenge(app, el, seat.url, me.id),
    );
  const csv = h("a", { href: csvUrl(app.api, race.code), "data-action": "csv" }, t("csv"));
  // Alone, only 52 cards home earn the crown.
  const heading = h("h2", {}, !first?.removed && (second || first?.home === 52) && emblem("K"), headline());
  const cause = h("p", "cause", endingText(seat));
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
    set(keep, {
      hidden: !me || !company || (race.in_club && (!offer || Boolean(club))),
      "data-lit": Boolean(offer),
    });
    csv.hidden = !hosting || !company;
    write(lateMoves, lateMovesText(seat));
  }

  const head = h(
    "tr",
    {},
    second ? h("th", { scope: "col" }, t("place")) : h("td"),
    ...[t("player"), ...columns.map((key) => t(key))].map((title) => h("th", { scope: "col" }, title)),
  );
  const caption = races ? h("caption", {}, t("thisRace")) : null;
  const standings = h("table", {}, caption, h("thead", {}, head), fill(h("tbody"), ...players.map(row)));
  /** @type {HTMLElement} */
  const el = h(
    "div",
    "screen middle",
    h(
      "div",
      { class: "panel results", part: "panel", "data-untimed": race.untimed },
      h(
        "header",
        {},
        h("p", "title", raceTitle(race) || day?.title),
        heading,
        cause,
        best,
        pars.el,
        lateMoves,
        suspect,
      ),
      h("div", "standings", standings),
      counted[0] && !race.untimed && chart.el,
      h(
        "div",
        "others",
        h(
          "div",
          "row onward",
          company ? keep : challenge,
          button("puzzles", t("toPuzzles"), () => app.go({ screen: "puzzles" })),
        ),
        more(
          company && challenge,
          company && tell,
          h("p", "seed", `${t("seed")} `, h("code", {}, race.seed), " ", csv),
        ),
      ),
      h(
        "div",
        "row",
        back,
        first && study,
        race.kind === "attempt"
          ? button("daily", t("leaderboard"), () => app.go(pageOf(race)), "primary")
          : onward.el,
      ),
    ),
  );
  return { el, update };
}
