/**
 * The host's buttons, for one phase of one race. Nobody else sees them.
 * @import { ServerSeat } from "../../seat/server.js"
 * @import { App } from "../../ui/app.js"
 */

import { t } from "#words/projector";
import { distinctNames } from "../../game/standings.js";
import { locale } from "../../text.js";
import { csvUrl } from "../../ui/csv.js";
import { ask } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { labelled } from "../../ui/names.js";

/** @param {App} app @param {ServerSeat} seat @param {HTMLElement} screen */
export function hostControls(app, seat, screen) {
  const { code, phase, number, options } = seat.race;
  const [lobby, finished] = [phase === "lobby", phase === "finished"];
  /** @type {ReturnType<typeof ask> | undefined} */
  let dialog;

  const href = csvUrl(app.api, code);
  const csvLink = () =>
    h("a", { class: "button", part: "button", "data-action": "csv", href, download: true }, t("wallCsv"));

  function askEnd() {
    const end = () => seat.send({ type: "end" });
    dialog = ask(screen, t("wallEnd"), h("p", {}, t("wallEndAsk")), [t("wallEnd"), end]);
  }

  const rematch = () => seat.send({ type: "rematch" });

  /** The wall never goes back to an earlier series, so this is its last offer of the results. */
  function askNewSeries() {
    const body = h("div", "stack", h("p", {}, t("wallNewSeriesAsk")), csvLink());
    dialog = ask(screen, t("wallNewSeries"), body, [t("wallNewSeries"), rematch]);
  }

  const others = () => seat.race.players.filter(({ id }) => id !== seat.you);

  function askRemove() {
    const called = distinctNames(seat.race.players);
    const choices = others()
      .map((player) => new Option(labelled(player, called[player.id]), player.id))
      .sort((a, b) => a.text.localeCompare(b.text, locale(), { numeric: true }));
    const who = h(
      "select",
      { "aria-label": t("wallRemoveWho") },
      new Option(t("wallRemoveWho"), ""),
      ...choices,
    );
    const send = () => seat.send({ type: "remove", player: who.value });
    const body = h("div", "stack", who, h("p", {}, t("wallRemoveAsk")));
    dialog = ask(screen, t("wallRemoveTitle"), body, [t("wallRemoveConfirm"), send]);
    const confirm = /** @type {HTMLButtonElement} */ (dialog.buttons.lastElementChild);
    confirm.disabled = true;
    who.addEventListener("change", () => {
      confirm.disabled = !who.value;
    });
    who.focus();
  }

  /** The element fills the screen, and not the page, so that this works in an embed too. */
  function toggleFullScreen() {
    const { host } = /** @type {ShadowRoot} */ (screen.getRootNode());
    const change = document.fullscreenElement ? document.exitFullscreen() : host.requestFullscreen();
    change.catch(() => app.say(t("wallNoFullScreen")));
  }

  const start = button("start", t("wallStart"), () => seat.send({ type: "start" }), "primary");
  const end = button("end", t("wallEnd"), askEnd);
  const remove = button("remove", t("wallRemove"), askRemove);
  const readmit = button("readmit", t("wallReadmit"), () =>
    app.screens.load("host").then((part) => part.askReadmit(app, screen, seat), app.report),
  );
  const onward =
    number === options.races
      ? button("rematch", t("wallNewSeries"), askNewSeries)
      : button("rematch", t("wallNext"), rematch, "primary");
  const el = h(
    "div",
    { class: "wall-controls", role: "group", tabindex: -1, "aria-label": t("wallControls") },
    lobby ? start : finished ? onward : end,
    !finished && remove,
    !finished && readmit,
    (finished || (lobby && number > 1)) && csvLink(),
    button("watch", t(lobby ? "wallOptions" : "wallWatch"), () =>
      app.go({ screen: "race", code, watch: true }),
    ),
    document.fullscreenEnabled && button("full-screen", t("wallFullScreen"), toggleFullScreen),
  );

  function close() {
    if (dialog?.heading.isConnected) dialog.close();
  }

  function update() {
    const { race, hosting, inCharge } = seat;
    el.hidden = !hosting;
    if (!hosting) close();
    remove.hidden = end.hidden = !inCharge;
    readmit.hidden = !inCharge || !race.removed_players;
    start.disabled = !race.players.length;
    remove.disabled = !others().length;
    end.disabled = race.phase !== "running" || Boolean(race.last_call);
    // A rematch that the wall has not followed has expired, and a race has only one.
    onward.hidden = Boolean(race.next);
  }

  return { el, update, close };
}
