/**
 * The end of a practice game: how far each foundation rose, the review, a challenge and the next game.
 * @import { App, View } from "../../ui/app.js"
 * @import { Mirror } from "./mirror.js"
 * @import { PracticeSeat } from "./seat.js"
 * @import { Game, Ways } from "./types.js"
 */

import { t } from "#words/practice";
import { cardsHome, RANKS } from "../../game/cards.js";
import { parList } from "../../table/par.js";
import { face } from "../../ui/cards.js";
import { button, h, write } from "../../ui/dom.js";
import { more } from "../../ui/more.js";
import { askChallenge, passOn } from "../../ui/sharing.js";
import { toPuzzles } from "../../ui/to-puzzles.js";
import { gradeText, numberText, whyNot } from "./solo.js";

/** @param {App} app @param {Game} game @param {PracticeSeat} seat @param {Mirror} mirror @param {Ways} ways @returns {View} */
export function endingView(app, game, seat, mirror, ways) {
  const { board } = seat;
  const tops = Object.entries(board.foundations).map(([suit, n]) =>
    h("div", {}, n > 0 && face(RANKS[n - 1] + suit)),
  );
  const name = h("span");
  const facts = [t("practiceMoves", { n: board.seq }), t("practiceHints", { n: game.hints ?? 0 })];
  const pars = parList(seat, board.layout);
  const note = h("p", { class: "copy", role: "status" });
  const study = button("review", t("practiceReview"), () => {
    const [me] = mirror.race?.players ?? [];
    app.review(`${game.code}`, me.id, me.name);
  });
  const challenge = button("challenge", t("practiceChallenge"), () =>
    askChallenge(app, el, mirror.url, `${game.player}`),
  );
  const next = ways.next();
  const onward =
    seat.won && next && button("next", t("practiceNext", { n: next.number }), next.go, "primary");
  const choose = button("deal", t("practiceNew"), () => ways.choose(el), onward ? "" : "primary");
  const again = button("restart", t("practiceAgain"), ways.restart);
  /** @type {HTMLElement} */
  const el = h(
    "div",
    "screen middle",
    h(
      "div",
      "panel ending",
      h("div", { class: "tops fanned", "aria-hidden": "true" }, ...tops),
      h("h2", {}, seat.won ? t("practiceWon") : t("soloResult", { n: cardsHome(board) })),
      h("p", "tags", name, ...facts.map((fact) => h("span", {}, fact))),
      h("div", "verdict", pars.el, note),
      onward,
      h("div", "row", onward ? study : again, choose),
      !onward && study,
      h(
        "div",
        "row",
        button("leave", t("practiceLeave"), () => app.go({ screen: "start" }), "plain"),
        toPuzzles(app, "plain"),
      ),
      more(
        onward && again,
        challenge,
        button("share-deal", t("practiceShare"), () =>
          passOn(app, el, ways.link, t("practiceShare"), t("copied")),
        ),
        !next && h("p", "seed", `${t("seed")} `, h("code", {}, game.seed)),
      ),
    ),
  );

  function update() {
    const ready = mirror.state === "recorded";
    const reason = whyNot(mirror, game.recorded ? "practiceNoReview" : "practiceNoRecord");
    const untimed = Boolean(mirror.race?.untimed);
    write(
      name,
      `${game.game === "sprint" ? `${t("game_sprint")} ·` : ""} ${gradeText(game)} ${numberText(game)}`.trim(),
    );
    write(note, ready ? "" : reason || (game.recorded ? "" : t("practiceSending")));
    pars.el.style.visibility = ready ? "" : "hidden";
    pars.update();
    study.disabled = !ready;
    challenge.disabled = !ready || untimed;
    write(challenge, t(untimed ? "practiceUntimed" : "practiceChallenge"));
  }

  return { el, update };
}
