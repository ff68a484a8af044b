/**
 * What a player can do on their own table: play a card, redeal, draw the merci, undo and resign.
 * @import { Run } from "../game/run.js"
 * @import { Card, Choices, Move } from "../game/types.js"
 * @import { Seat } from "../seat/seat.js"
 * @import { Choose } from "./input.js"
 * @import { Table } from "./table.js"
 * @import { App } from "../ui/app.js"
 */

import { above, below, fanOf } from "../game/cards.js";
import { startOf } from "../game/games.js";
import { cardName, cardText, t } from "../text.js";
import { face } from "../ui/cards.js";
import { ask } from "../ui/dialog.js";
import { button, h, set, shield, write } from "../ui/dom.js";
import { hintsView } from "./hints.js";
import { listen } from "./input.js";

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
    return merci_used ? "merciFinal" : layout > startOf(options).layout ? "redealFinal" : "nothingToUndo";
  }

  /** A control's action, which does nothing unless the run is on. @param {(run: Run) => void} action */
  const during = (action) => () => seat.run && seat.playing && action(seat.run);

  /** @type {Choose} */
  const tap = (card, kind) =>
    during(({ board, choices }) => {
      const fan = fanOf(board, card) ?? [];
      const move = kind ? `${kind} ${card}` : choices.meaning(card);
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

  const redeal = control("redeal", ({ choices }) => {
    const movable = choices.moves.map((move) => move.slice(-2));
    if (play("redeal", movable[0])) table.signal(movable, "beckon");
    else shield(el);
  });
  const merci = control("merci", ({ choices }) => {
    const broken = choices.merciFault;
    if (broken) app.say(t(broken));
    else choose(!choosing);
  });
  const undo = control("undo", () => play("undo"));
  const resign = control("resign", ({ choices }) => {
    const send = () => seat.resign();
    if (outOfMoves(choices)) send();
    else ask(screen, t("resign"), t("resignAsk"), [t("resign"), send]);
  });
  redeal.el.hidden = !startOf(options).redeals;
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

  /** @param {"redeal" | "merci" | "undo" | "resign"} action @param {(run: Run) => void} act */
  function control(action, act) {
    const note = h("small");
    const el = button(action, t(action), during(act), "control");
    el.append(note);
    return { el, note };
  }

  /** @param {Choices} choices */
  const outOfMoves = ({ lastStand, merciFault }) => lastStand && Boolean(merciFault);

  /** @param {number} [redeals] how many there will be, for the time before the deal */
  function update(redeals) {
    const { run } = seat;
    const { board, choices } = run ?? {};
    const left = choices?.redealsLeft ?? redeals;
    write(redeal.note, left === undefined ? "\u00a0" : t("redealsLeft", { n: left }));
    write(merci.note, t(board?.merci_used ? "merciUsed" : left === 0 ? "merciReady" : "merciLater"));
    for (const { el } of [redeal, merci, undo, resign]) el.disabled = !board;
    hints?.update();
    if (!run || !choices) return;
    const drawable = !choices.merciFault;
    set(redeal.el, {
      "data-lit": !run.waiting && choices.mayRedeal,
      "data-dim": !left,
    });
    set(merci.el, {
      "data-lit": drawable && choices.lastStand,
      "data-dim": !drawable,
      "aria-pressed": `${choosing}`,
    });
    set(undo.el, { "data-dim": !run.canUndo });
    if (stuck !== (options.undo && seat.playing && outOfMoves(choices))) {
      stuck = !stuck;
      set(resign.el, { "data-lit": stuck });
      write(resign.el.childNodes[0], t(stuck ? "finish" : "resign"));
      write(resign.note, stuck ? t("stuck") : "");
      if (stuck) app.say(t(run.canUndo ? "stuckUndo" : "stuckFinish"));
    }
    table.el.classList.toggle("choosing", choosing);
  }

  /** The button that opens the settings, which are fetched when first wanted. @param {HTMLElement[]} more the screen's own buttons */
  function gear(...more) {
    const open = () =>
      app.screens.load("keys").then((part) => part.askSettings(screen, table, commands, more), app.report);
    return set(button("settings", "⚙\ufe0e", open, "gear"), { "aria-label": t("settings") });
  }

  return { el, update, buttons, tap, gear };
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
