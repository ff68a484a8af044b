/** The words of the table: for screen readers, settings, moves and hints. */
import { extend } from "../text.js";
import { t as base } from "../ui/text.js";

export const t = extend(
  {
    tableHelp: "Arrow keys choose a card, Enter plays it, and the question mark lists all keys.",
    fan: "Fan {n}",
    liesOn: "on {cards}",
    liesUnder: "under {cards}",
    liesAlone: "alone",
    homeTo: "Home up to the {card}.",
    homeWaits: "Waiting for the {card}.",
    toldDeal: "Layout {n} is dealt.",
    toldMove: "{card} {where}.",
    toldHome: "{card} home.",
    toldCount: "{n} of 52 home.",
    toldBlocked: "Nothing moves.",
    toldWon: "All 52 cards are home.",
    toldFinish: "{name} has finished.",
    toldHurry: "One minute is left.",
    settings: "Settings",
    summons: "The race is on!",

    setting_colours: "Four-colour pack",
    setting_calm: "Reduce motion",
    setting_sound: "Sound",
    settingsKeys: "Keys",

    move_home: "{card} home",
    move_build: "{card} on {above}",
    move_merci: "Merci on {card}",
    move_redeal: "Redeal",
    move_undo: "Undo",

    par: "Layout {layout} ended at {home}; the best was {best}",
    parPerfect: "Layout {layout} ended at {home}, the most possible",

    hint: "Hint",
    hintWaiting: "Waiting for the server’s hint…",
    hintsUsed: "{n} used",
    hint_home: "{move}: that is never wrong.",
    hint_frees: "{move} frees the {card}.",
    hint_merci: "{move}: pull it to the top.",
    hint_redeal: "Nothing moves. Redeal.",
    hint_build: "{move}. No more cards can go home in this layout.",
    hint_stuck: "Nothing can move.",
    hint_lost: "The best finish is out of reach.",
    hintUndoOnce: "Press Undo once.",
    hintUndoTimes: "Press Undo {n} times.",
    hintUndoMoves: "Press Undo, then ask again.",
    hintFallback: "Best now: {move}.",
  },
  base,
);
