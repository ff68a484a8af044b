/**
 * A game retold: the board before each move, and its mistakes and lines in words. Nothing here touches the page.
 * @import { Board, Move } from "../../game/types.js"
 * @import { Line, Mistake, Review } from "./types.js"
 */

import { t } from "#words/review";
import { cardsHome } from "../../game/cards.js";
import { apply } from "../../game/rules.js";
import { moveText } from "../../table/advice.js";
import { cardText } from "../../text.js";

/**
 * The first board, then the one after each move.
 * @param {Board} first @param {Move[]} moves @param {Board[]} redeals the board after each redeal among them
 */
export function boardsOf(first, moves, redeals) {
  const boards = [first];
  const past = [first];
  const deals = [...redeals];
  for (const move of moves) {
    const before = past[past.length - 1];
    if (move === "undo") past.pop();
    else past.push(move === "redeal" ? (deals.shift() ?? before) : apply(before, move, { undo: false }));
    boards.push(past[past.length - 1]);
  }
  return boards;
}

/** "7♥ on 8♥ buried the 3♠: 9 cards fewer in this layout." @param {Mistake} mistake */
export function mistakeText({ move, buried, cost, lost_win }) {
  const price = lost_win ? "costWin" : cost ? "costMany" : "costBest";
  const values = { move: moveText(move), card: buried && cardText(buried), cost: t(price, { n: cost }) };
  return t(buried ? "mistakeBuried" : "mistake", values);
}

/** Every move that cost something, in the order of play. @param {Review} review */
export const mistakesOf = ({ mistakes, slips = [] }) => [...mistakes, ...slips].sort((a, b) => a.seq - b.seq);

/** The costliest mistake that counted, and the first of equals. @param {Review} review @returns {Mistake | undefined} */
export const turningPoint = (review) =>
  mistakesOf(review)
    .filter(({ taken_back }) => !taken_back)
    .sort((a, b) => b.cost - a.cost)[0];

/** What was left to gain when the game stopped, or "". @param {Review} review */
export function wayOnText({ way_on, home, status }) {
  if (!way_on) return "";
  const more = way_on.partial ? (way_on.home > home ? "wayOnLayout" : "wayOnRedeal") : "wayOnMore";
  return t(way_on.home === 52 ? "wayOnWins" : more, { status: t(status), n: way_on.home });
}

/** The game in a headline, and then any remarks. @param {Review} review */
export function verdict(review) {
  const all = mistakesOf(review);
  const n = all.filter(({ taken_back }) => !taken_back).length;
  const count = n ? "mistakes" : "noMistakes";
  const key = review.complete ? count : "mistakesUnsure";
  return [
    // "No mistakes" would praise a game that was given up too soon.
    key === "noMistakes" && review.way_on ? "" : t(key, { n }),
    wayOnText(review),
    all.length > n ? t("takenBackCount", { n: all.length - n }) : "",
  ].filter(Boolean);
}

/** Why a line ends below the game itself, or "". @param {Line} line @param {Review} review */
export const luckText = (line, { home }) => (line.lucky ? t("luckyRedeal", { n: home }) : "");

/** What best play makes of the deal. @param {Review} review */
export function bestText(review) {
  const { best, way_on } = review;
  const some = best.partial ? "bestSoFar" : "bestReaches";
  const reach = best.home === 52 ? "bestWins" : some;
  const beaten = !best.lucky && way_on && way_on.home > best.home;
  return sentences(
    t(reach, { n: best.home, layout: best.redeals.length + 1 }),
    beaten ? t("luckierWayOn") : luckText(best, review),
    best.partial && t("laterHidden"),
  );
}

/** How a line or the game itself ends. @param {Board} last @param {Line} [line] */
export function endText(last, line) {
  const n = cardsHome(last);
  if (line?.partial) return sentences(t("endsLayout", { n, layout: last.layout }), t("laterHidden"));
  return t(n === 52 ? "endsWon" : "endsWith", { n });
}

/** A line's title, and the words of the button that opens it. @param {Line} line @param {Review} review */
export function lineNames(line, review) {
  if (line.home < review.home) return [t("otherLine"), t("watchOther")];
  if (line === review.best) return [t("bestPlay"), t("watchBest")];
  if (line === review.way_on) return [t("wayOn"), t("watchWayOn")];
  return line.home === 52 ? [t("winningLine"), t("watchWin")] : [t("betterLine"), t("watchBetter")];
}

/** @param {(string | false | undefined)[]} parts */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");
