/**
 * Ready-made text for a group's chat, from a lobby or from results.
 * @import { Race } from "../../game/types.js"
 * @import { ServerSeat } from "../../seat/server.js"
 * @import { App } from "../../ui/app.js"
 */

import { t } from "#words/group";
import { distinctNames, kindOf, placed } from "../../game/standings.js";
import { clubLink } from "../../net/invitation.js";
import { clockText } from "../../text.js";
import { labelled } from "../../ui/names.js";
import { passOn } from "../../ui/sharing.js";

/** A message names so many players. */
const NAMED = 5;

/** @param {Race} race */
function waiting({ players }) {
  const present = players.filter((one) => one.online && !kindOf(one)).map(({ name, label }) => label ?? name);
  const names = present.slice(0, NAMED).join(", ") + (present.length > NAMED ? "…" : "");
  return [names ? t("tellWaiting", { names }) : t("tellLobby")];
}

/** @param {Race} race */
function results({ players }) {
  const names = distinctNames(players);
  const rows = placed(players)
    .slice(0, NAMED)
    .map((one) =>
      t("tellRow", {
        ...one,
        count: one.home,
        name: labelled(one, names[one.id]),
        time: clockText(one.time_ms),
      }),
    );
  return [t("tellResults"), ...rows];
}

/**
 * A member sends the club's link, where someone on a new phone can get their place back before they play.
 * @param {App} app @param {HTMLElement} screen @param {ServerSeat} seat @param {{name: string, url: string}} [club]
 */
export function tell(app, screen, { race, url }, club) {
  const news = race.phase === "finished" ? results(race) : waiting(race);
  const heading = [club?.name, race.options.title].filter(Boolean).join(" · ");
  const lines = [heading, ...news, app.link(club ? clubLink(club, "race", race.code) : url)];
  return passOn(app, screen, lines.filter(Boolean).join("\n"), t("tellTitle"), t("tellCopied"));
}
