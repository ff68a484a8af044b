/**
 * What a player can do on their own table: play a card, redeal, draw the merci, undo and resign.
 * @import { Board, Card, Move } from "../game/types.js"
 * @import { Seat } from "../seat/seat.js"
 * @import { Choose } from "./input.js"
 * @import { Table } from "./table.js"
 * @import { App } from "../ui/app.js"
 */
import { above, below, cardMoves, fanOf, LAYOUTS, mayRedeal, merciFault, moveFor } from "../game/rules.js";
import { cardName, cardText, t } from "../text.js";
import { face } from "../ui/cards.js";
import { ask } from "../ui/dialog.js";
import { button, h, set, write } from "../ui/dom.js";
import { hintsView } from "./hints.js";
import { listen } from "./input.js";
import { listKeys } from "./keys.js";

/** @param {App} app @param {Seat} seat @param {Table} table @param {HTMLElement} screen @param {() => string} [standings] in words, where there are rivals */
export function controlsView(app, seat, table, screen, standings) {
  const { options } = seat;
  /** The merci button is down, and the next tap chooses its card. */
  let choosing = false;
  /** Where undo is allowed, the server leaves it to a stuck player to finish. */
  let stuck = false;

  /** @param {Move} move @param {Card} card the one to name in a refusal */
  function play(move, card = "") {
    app.say("");
    const broken = seat.play(move);
    const near = card ? { card, above: above(card) || card, below: below(card) || card } : {};
    const names = Object.fromEntries(Object.entries(near).map(([role, other]) => [role, cardText(other)]));
    if (broken) app.say(t(broken === "nothingToUndo" ? whyNoUndo() : broken, names));
    return broken;
  }

  function whyNoUndo() {
    const { layout = 1, merci_used = false } = seat.run?.board ?? {};
    return merci_used ? "merciFinal" : layout > 1 ? "redealFinal" : "nothingToUndo";
  }

  /** A control's action, which does nothing unless the run is on. @param {(board: Board) => void} action */
  const during = (action) => () => seat.run && seat.playing && action(seat.run.board);

  /** @type {Choose} */
  const tap = (card, kind) =>
    during((board) => {
      const fan = fanOf(board, card) ?? [];
      const move = kind ? `${kind} ${card}` : moveFor(board, card);
      if (choosing && fan.length > 1) {
        choose(false);
        askMerci(screen, fan, card, (pulled) => play(`merci ${pulled}`, pulled));
      } else if (play(choosing ? `merci ${card}` : move, card)) table.signal([card], "shake");
    })();

  /** @param {boolean} on */
  function choose(on) {
    choosing = on;
    app.say(on ? t("merciPick") : "");
    update();
  }

  const redeal = control("redeal", (board) => {
    const movable = cardMoves(board).map((move) => move.slice(-2));
    if (play("redeal", movable[0])) table.signal(movable, "beckon");
  });
  const merci = control("merci", (board) => {
    const broken = merciFault(board, options);
    if (broken) app.say(t(broken));
    else choose(!choosing);
  });
  const undo = control("undo", () => play("undo"));
  const resign = control("resign", (board) => {
    const send = () => seat.resign();
    if (outOfMoves(board)) send();
    else ask(screen, t("resign"), t("resignAsk"), [t("resign"), send]);
  });
  merci.el.hidden = options.rules !== "merci";
  undo.el.hidden = !options.undo;
  const el = h("div", { class: "controls", part: "controls" }, redeal.el, merci.el, undo.el, resign.el);

  /** @type {Record<string, HTMLElement>} */
  const buttons = { redeal: redeal.el, merci: merci.el, undo: undo.el };
  const hints = seat.hints && hintsView(app, seat, seat.hints, table, buttons);
  if (hints) {
    buttons.hint = hints.el;
    resign.el.before(hints.el);
    el.classList.add("with-hint");
  }
  const commands = { choose: tap, buttons, standings };
  listen(app, table, screen, commands);

  /** @param {"redeal" | "merci" | "undo" | "resign"} action @param {(board: Board) => void} act */
  function control(action, act) {
    const note = h("small");
    const el = button(action, t(action), during(act), "control");
    el.append(note);
    return { el, note };
  }

  /** @param {Board} board */
  const lastStand = (board) =>
    board.layout === LAYOUTS && !cardMoves(board).length && board.fans.flat().length > 0;
  /** @param {Board} board */
  const outOfMoves = (board) => lastStand(board) && Boolean(merciFault(board, options));

  function update() {
    const { run } = seat;
    const board = run?.board;
    const layout = board?.layout ?? 1;
    write(redeal.note, t("redealsLeft", { n: LAYOUTS - layout }));
    write(merci.note, t(board?.merci_used ? "merciUsed" : layout < LAYOUTS ? "merciLater" : "merciReady"));
    for (const { el } of [redeal, merci, undo, resign]) el.disabled = !board;
    hints?.update();
    if (!board) return;
    const drawable = !merciFault(board, options);
    set(redeal.el, {
      "data-lit": !run.waiting && mayRedeal(board, options),
      "data-dim": layout === LAYOUTS,
    });
    set(merci.el, {
      "data-lit": drawable && lastStand(board),
      "data-dim": !drawable,
      "aria-pressed": `${choosing}`,
    });
    set(undo.el, { "data-dim": !run.canUndo });
    if (stuck !== (options.undo && seat.playing && outOfMoves(board))) {
      stuck = !stuck;
      set(resign.el, { "data-lit": stuck });
      write(resign.el.childNodes[0], t(stuck ? "finish" : "resign"));
      write(resign.note, stuck ? t("stuck") : "");
      if (stuck) app.say(t(run.canUndo ? "stuckUndo" : "stuckFinish"));
    }
    table.el.classList.toggle("choosing", choosing);
  }

  return { el, update, buttons, tap, listKeys: () => listKeys(app, screen, commands) };
}

/**
 * Show a fan enlarged, where a finger cannot miss, and ask before the merci is spent.
 * @param {HTMLElement} screen @param {Card[]} fan @param {Card} tapped @param {(card: Card) => void} pull
 */
function askMerci(screen, fan, tapped, pull) {
  let chosen = tapped === fan.at(-1) ? fan[fan.length - 2] : tapped;
  const title = () => t("merciTitle", { card: cardText(chosen) });
  const cards = fan.map((card) => {
    const onchange = () => {
      chosen = card;
      write(heading, title());
    };
    const state = { checked: card === chosen, disabled: card === fan.at(-1), "aria-label": cardName(card) };
    return h(
      "label",
      {},
      h("input", { type: "radio", name: "merci", value: card, onchange, ...state }),
      face(card),
    );
  });
  const body = h("div", {}, h("div", "enlarged fanned", ...cards), t("merciAsk"));
  const { heading } = ask(screen, title(), body, [t("merciConfirm"), () => pull(chosen)]);
}
