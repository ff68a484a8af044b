/**
 * What the host can do about one player: give help, remove them, or readmit them.
 * @import { Player } from "../../game/types.js"
 * @import { ServerSeat } from "../../seat/server.js"
 * @import { App } from "../../ui/app.js"
 */

import { t } from "#words/host";
import { distinctNames, kindOf } from "../../game/standings.js";
import { ask } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";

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

/** @param {App} app @param {HTMLElement} screen @param {ServerSeat} seat */
export async function askReadmit({ api, report }, screen, seat) {
  /** @type {{players: {id: string, label: string}[]} | void} */
  const removed = await api
    .call("GET", `races/${seat.race.code}/removed`, undefined, api.player?.token)
    .catch(report);
  if (!removed) return;
  const choices = removed.players.map(({ id, label }) =>
    button("readmit-player", h("bdi", {}, label), () => {
      dialog.close();
      seat.send({ type: "readmit", player: id });
    }),
  );
  const about = h("p", {}, t(choices.length ? "readmitAbout" : "readmitNobody"));
  const dialog = ask(screen, t("readmitWhom"), h("div", "options", about, ...choices));
}
