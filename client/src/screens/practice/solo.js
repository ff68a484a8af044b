/**
 * The table of a practice game: a race's, with the deal's name in place of the clock and the ways out in place of the lanes.
 * @import { App, View } from "../../ui/app.js"
 * @import { Mirror } from "./mirror.js"
 * @import { PracticeSeat } from "./seat.js"
 * @import { Game, Ways } from "./types.js"
 */

import { t } from "#words/practice";
import { cardsHome } from "../../game/cards.js";
import { controlsView } from "../../table/controls.js";
import { parLine } from "../../table/par.js";
import { countGame } from "../../table/settings.js";
import { Table } from "../../table/table.js";
import { explain } from "../../text.js";
import { ask } from "../../ui/dialog.js";
import { button, h, set, write } from "../../ui/dom.js";
import { placeOf } from "./ladder.js";
import { rungOf } from "./rungs.js";

/** "Easy", or why the deal has no grade. @param {Game} game */
export function gradeText(game) {
  if (game.shuffled) return t("practiceUnchecked");
  const grade = placeOf(rungOf(game))?.grade ?? game.grade;
  return t(grade ? `difficulty_${grade}` : game.fair === false ? "practiceUnfair" : "practiceTyped");
}

/** "No. 7", for a numbered deal. @param {Game} game */
export function numberText(game) {
  const place = placeOf(rungOf(game));
  return place ? t("practiceNumber", { n: place.number }) : "";
}

/**
 * Why the server can do nothing for this game now, or "".
 * @param {Mirror} mirror @param {Parameters<typeof t>[0]} offline the words for a lost connection
 */
export const whyNot = ({ refusal, state }, offline) =>
  refusal ? explain(refusal) : state === "offline" ? t(offline) : "";

/** @param {"moves" | "home"} name */
function gauge(name) {
  const value = h("b", { "data-gauge": name });
  return { el: h("p", "gauge", value, h("small", {}, t(name))), value };
}

/** @param {App} app @param {Game} game @param {PracticeSeat} seat @param {Mirror} mirror @param {Ways} ways @returns {View} */
export function soloView(app, game, seat, mirror, ways) {
  const el = h("div", "screen play practice");
  const table = new Table(true);
  const controls = controlsView(app, seat, table, el);
  const par = parLine(seat);
  countGame(game.seed);
  const [grade, moves, home] = [h("span", "grade"), gauge("moves"), gauge("home")];
  const name = h("p", "deal-name", grade, " ", h("small", "number", numberText(game)));
  const restart = t("practiceRestart");
  el.append(
    h("div", "gauges", name, moves.el, home.el, controls.gear()),
    controls.el,
    h(
      "div",
      "course ways",
      h("h2", {}, t("practiceTitle")),
      h("p", {}, t("practiceAbout")),
      button("restart", restart, () =>
        ask(el, restart, `${t("practiceRestartAsk")} ${ways.cost()}`, [restart, ways.restart]),
      ),
      button("deal", t("practiceNew"), () => ways.choose(el)),
      button("leave", t("practiceLeave"), () => app.go({ screen: "start" })),
    ),
    h("div", "felt", table.el),
    par.el,
    table.announcer.el,
  );

  function draw() {
    const { board, run } = seat;
    table.follow(run);
    write(grade, gradeText(game));
    write(moves.value, board.seq);
    write(home.value, `${cardsHome(board)}/52`);
    controls.update();
    par.update();
    const { hint } = controls.buttons;
    const away = mirror.state === "offline" || mirror.state === "refused";
    set(hint, { "data-dim": away });
    if (mirror.state === "offline") write(/** @type {Element} */ (hint.lastChild), t("practiceAway"));
  }

  // The ending waits for the last flights, so they must all have begun.
  return { el, update: () => table.redraw(seat.playing ? seat.run : null, draw) };
}
