/**
 * Where a challenge link leads: the runs to beat, and one button that starts the race beside their ghosts.
 * @import { Challenge } from "../../game/types.js"
 * @import { App, Route } from "../../ui/app.js"
 */

import { t } from "#words/challenge";
import { ApiError } from "../../net/api.js";
import { clockText } from "../../text.js";
import { dealText, limitText, rulesText } from "../../ui/deal.js";
import { button, h } from "../../ui/dom.js";
import { badge, labelled } from "../../ui/names.js";
import { waitFor } from "../../ui/slow.js";
import { nameForm, welcome } from "../../ui/welcome.js";

/** @param {App} app @param {Route<"challenge">} route */
export async function challengeScreen(app, route) {
  const run = route.game.trim();
  if (!/^[\w-]+\/[\w-]+$/.test(run)) throw new ApiError("no_such_challenge", "");
  const path = `challenges/${run}`;
  /** @type {Challenge} */
  const { game, rules, fair, grade, time_limit, ghosts } = await waitFor(app, app.api.call("GET", path));

  const rows = ghosts.map(({ name, bot, home, time_ms }) =>
    h(
      "li",
      {},
      h("bdi", "name", name),
      badge({ bot, ghost: true }),
      h("span", "state", t("ghostResult", { n: home, time: clockText(time_ms) })),
    ),
  );
  const tags = [grade && t(`difficulty_${grade}`), rulesText({ game, rules }), limitText(time_limit)];
  const door = nameForm(app, "accept", t("accept"), async () => {
    const { code } = await app.api.call("POST", path);
    app.go({ screen: "race", code, start: true });
  });
  const [{ name, bot }] = ghosts;
  app.show(
    welcome(
      t("challenged"),
      [
        h("h2", {}, t("challengeTitle", { name: labelled({ bot }, name) })),
        h("ul", { class: "players ghosts", tabindex: 0, "aria-label": t("players") }, ...rows),
        h("p", "tags", ...tags.map((tag) => tag && h("span", {}, tag))),
        !fair && h("p", "deal", dealText(fair)),
        door.el,
      ],
      button("new", t("toStart"), () => app.go({ screen: "start" })),
    ),
  );
}
