/**
 * A quick race's few seconds of lobby: who has come, and when bots take the other seats.
 * @import { ServerSeat } from "../../seat/server.js"
 * @import { App, Route, View } from "../../ui/app.js"
 */
import { distinctNames } from "../../game/standings.js";
import { t } from "../../text.js";
import { button, fill, h, write } from "../../ui/dom.js";
import { badge } from "../../ui/names.js";

/** Bots fill a quick race up to this many. */
const SEATS = 4;

/** The way out of a lobby. @param {App} app @param {ServerSeat} seat @param {() => Route} to */
export function leaveButton(app, seat, to = () => ({ screen: "start" })) {
  const leave = () => {
    // Or the others would wait for an empty chair.
    if (seat.me && !seat.watch) seat.send({ type: "resign" });
    app.go(to());
  };
  return button("leave", t("leave"), leave, "plain");
}

/** @param {App} app @param {ServerSeat} seat @returns {View} */
export function quickView(app, seat) {
  const list = h("ul", { class: "players", tabindex: 0, "aria-label": t("players") });
  const wait = h("p", { role: "timer" });

  function update() {
    const { players } = seat.race;
    const names = distinctNames(players);
    const taken = players.map((player) =>
      h(
        "li",
        { "data-state": "ready" },
        h("bdi", "name", names[player.id]),
        badge(player),
        h("small", {}, player.id === seat.you && t("you")),
        h("span", "state", t("ready")),
      ),
    );
    const empty = Array.from({ length: SEATS - players.length }, () => h("li", "vacant", t("emptySeat")));
    fill(list, ...taken, ...empty);
    tick();
  }

  function tick() {
    const n = Math.ceil(((seat.race.fills_at ?? 0) - seat.connection.now) / 1000);
    write(wait, n > 0 ? t("quickLooking", { n }) : t("quickStarting"));
  }

  const el = h(
    "div",
    "panel dialog quick",
    h("div", "heading", h("h2", {}, t("quickRace")), leaveButton(app, seat)),
    wait,
    list,
    h("ol", "rules", h("li", {}, t("ruleHome")), h("li", {}, t("ruleBuild")), h("li", {}, t("ruleRedeal"))),
  );
  return { el: h("div", "screen middle", el), update, tick };
}
