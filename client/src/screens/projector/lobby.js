/**
 * Before the start: how to join, and who has.
 * @import { MakeScene } from "./projector.js"
 */

import { t } from "#words/projector";
import { distinctNames } from "../../game/standings.js";
import { reach, showCode } from "../../net/invitation.js";
import { keepTrying } from "../../net/retry.js";
import { rulesText } from "../../ui/deal.js";
import { fill, h, svg, write } from "../../ui/dom.js";
import { badge } from "../../ui/names.js";
import { limitText } from "../../ui/options.js";
import { fittedList } from "./fit.js";

/** @type {MakeScene} */
export function lobbyScene(app, seat) {
  const url = app.link(seat.url);
  const qr = h("div", { class: "qr", role: "img", "aria-label": t("qr") });
  keepTrying(() => app.api.call("POST", "qr", { text: url }), { signal: app.signal }).then(
    ({ size, path }) => fill(qr, svg("svg", { viewBox: `0 0 ${size} ${size}` }, svg("path", { d: path }))),
    (refusal) => app.signal.aborted || app.report(refusal),
  );
  const names = fittedList(app.signal, t("players"), 8);
  const empty = h("p", "wall-empty", t("wallEmpty"));
  const corner = h("p", "wall-options");
  const advice = reach(url) === "computer" ? t("reach_computer").split("`") : [];
  const warning = h("p", "warning", ...advice.map((part, i) => (i % 2 ? h("code", {}, part) : part)));
  const el = h(
    "div",
    "wall-lobby",
    qr,
    h(
      "div",
      "wall-invitation",
      h("p", {}, t("wallScan")),
      h("p", "wall-address", url.replace(/^https:\/\//, "")),
      h("p", "wall-code", showCode(seat.race.code)),
      warning,
    ),
    h("div", "wall-names", empty, names.el),
  );

  function update() {
    const { players, options, grade, chosen } = seat.race;
    const called = distinctNames(players);
    const rows = players.map((player) =>
      h(
        "li",
        { "data-offline": !player.online },
        h("bdi", "name", called[player.id]),
        badge(player),
        !player.online && h("span", "spoken", t("offline")),
      ),
    );
    fill(names.list, ...rows);
    names.fit();
    el.toggleAttribute("data-crowded", players.length > 40);
    empty.hidden = players.length > 0;
    warning.hidden = !seat.hosting;
    const tags = [
      grade && t(`difficulty_${grade}`),
      rulesText(options),
      limitText(options.time_limit),
      options.undo && t("wallUndo"),
      options.hints && t("hints"),
      !options.auto_home && t("wallByHand"),
      options.open_boards && t("wallOpenBoards"),
      chosen && t("chosen"),
    ];
    write(corner, tags.filter(Boolean).join(" · "));
    const n = players.length;
    const count = n > 0 && t("wallPlayers", { n });
    return [count, !seat.hosting && t("wallHostStarts")].filter(Boolean).join(" · ");
  }

  return { el, corner, update };
}
