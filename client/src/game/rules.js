/**
 * The rules, as far as a browser can know them: a redeal's cards come from the server.
 * @import { Board, Card, Choices, Move, Options } from "./types.js"
 */
import { above, cardsHome, fanOf, rank } from "./cards.js";

export const LAYOUTS = 3;

/** @param {Board} board */
const tops = (board) => board.fans.flatMap((fan) => fan.slice(-1));

/** @param {Board} board @param {Card} card */
const goesHome = (board, card) => board.foundations[card[1]] === rank(card) - 1;

/** Every `home`, then every `build`, that is possible now. @param {Board} board */
export function cardMoves(board) {
  const free = tops(board);
  return [
    ...free.filter((card) => goesHome(board, card)).map((card) => `home ${card}`),
    ...free.filter((card) => free.includes(above(card))).map((card) => `build ${card}`),
  ];
}

/** @param {Board} board */
export const homeMove = (board) => cardMoves(board).find((move) => move.startsWith("home"));

/** What a tap on a card means: home if it can, else built. @param {Board} board @param {Card} card */
export const moveFor = (board, card) => `${goesHome(board, card) ? "home" : "build"} ${card}`;

/** The key in the text table of why the merci cannot be drawn now. @param {Board} board @param {Options} options */
export function merciFault(board, options) {
  if (options.rules !== "merci") return "noMerci";
  if (board.merci_used) return "merciSpent";
  return board.layout < LAYOUTS ? "merciEarly" : null;
}

/**
 * The key in the text table of the rule that a move breaks, or null if it is legal.
 * @param {Board} board @param {Move} move @param {Options} options
 */
export function fault(board, move, options) {
  const [kind, card] = move.split(" ");
  if (kind === "undo") return options.undo && board.undos ? null : "nothingToUndo";
  if (kind === "redeal") {
    if (board.layout === LAYOUTS || cardsHome(board) === 52) return "noRedeals";
    return cardMoves(board).length ? "notBlocked" : null;
  }
  const fan = fanOf(board, card);
  if (!fan) return "alreadyHome";
  const free = fan.at(-1) === card;
  if (kind === "merci") return merciFault(board, options) ?? (free ? "notBuried" : null);
  if (!free) return "buried";
  if (kind === "home") return goesHome(board, card) ? null : "notNext";
  if (!above(card)) return "kingStays";
  return tops(board).includes(above(card)) ? null : "noTarget";
}

/**
 * The board after a legal `home`, `build` or `merci`.
 * @param {Board} board @param {Move} move @param {Pick<Options, "undo">} options
 * @returns {Board}
 */
export function apply(board, move, options) {
  const [kind, card] = move.split(" ");
  const merci = kind === "merci";
  const target = kind === "home" ? null : fanOf(board, merci ? card : above(card));
  return {
    ...board,
    fans: board.fans.map((fan) => fan.filter((other) => other !== card).concat(fan === target ? card : [])),
    foundations: target ? board.foundations : { ...board.foundations, [card[1]]: rank(card) },
    merci_used: board.merci_used || merci,
    undos: options.undo && !merci ? board.undos + 1 : 0,
    seq: board.seq + 1,
  };
}

/**
 * Whether no more cards can go home in this layout, merci aside. It may miss such a layout, but is never wrong:
 * it plays as if a build covered nothing, and so reaches every card that real play could.
 * @param {Board} board
 */
function isSpent(board) {
  const reached = new Set(tops(board));
  for (let size = 0; size < reached.size; ) {
    size = reached.size;
    for (const fan of board.fans)
      for (const [i, card] of fan.entries())
        if (i && reached.has(card) && reached.has(above(card))) reached.add(fan[i - 1]);
  }
  return ![...reached].some((card) => goesHome(board, card));
}

/** Whether Redeal may be pressed. It first plays any builds that are left. @param {Board} board @param {Options} options */
export function mayRedeal(board, options) {
  const broken = fault(board, "redeal", options);
  return !broken || (broken === "notBlocked" && options.auto_home && isSpent(board));
}

/** All that a table needs to know of the rules. @param {Board} board @param {Options} options @returns {Choices} */
export function choices(board, options) {
  const [moves, redealsLeft] = [cardMoves(board), LAYOUTS - board.layout];
  return {
    moves,
    meaning: (card) => moveFor(board, card),
    redealsLeft,
    mayRedeal: mayRedeal(board, options),
    merciFault: merciFault(board, options),
    lastStand: !redealsLeft && !moves.length && cardsHome(board) < 52,
  };
}
