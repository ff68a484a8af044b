/**
 * What the host can do about one player: give help, or remove them.
 * @import { Player } from "../../game/types.js"
 * @import { ServerSeat } from "../../seat/server.js"
 */
import { distinctNames, kindOf } from "../../game/standings.js";
import { ask } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { t } from "./text.js";

/** @param {HTMLElement} screen @param {ServerSeat} seat @param {Player} player @param {string} name */
export function askAssists(screen, seat, player, name) {
  const [undo, hints] = /** @type {const} */ (["undo", "hints"]).map((kind) =>
    h("input", { type: "checkbox", name: kind, checked: player.assists[kind] }),
  );
  const body = h(
    "div",
    "options",
    h("label", "switch", undo, t("allow_undo")),
    h("label", "switch", hints, t("allow_hints")),
    h("small", {}, t("assistAbout")),
  );
  const save = () =>
    seat.send({ type: "assist", player: player.id, undo: undo.checked, hints: hints.checked });
  ask(screen, t("assistTitle", { name }), body, [t("assistSave"), save]);
}

/** A bot goes without a question. @param {HTMLElement} screen @param {ServerSeat} seat @param {Player} player @param {string} name */
export function askRemove(screen, seat, player, name) {
  const send = () => seat.send({ type: "remove", player: player.id });
  const warning = t(seat.race.options.races ? "removeAskSeries" : "removeAsk");
  if (player.bot) send();
  else ask(screen, t("removeTitle", { name }), warning, [t("removeConfirm"), send]);
}

/** For a race under way, whose lanes have no room for a button. @param {HTMLElement} screen @param {ServerSeat} seat */
export function askWhomToRemove(screen, seat) {
  const { players } = seat.race;
  const names = distinctNames(players);
  const choices = players
    .filter((player) => !kindOf(player) && player.id !== seat.you)
    .sort((a, b) => names[a.id].localeCompare(names[b.id]))
    .map((player) =>
      button("remove", h("bdi", {}, names[player.id]), () =>
        askRemove(screen, seat, player, names[player.id]),
      ),
    );
  ask(screen, t("removeWhom"), h("div", "options", ...choices));
}
