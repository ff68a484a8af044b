/**
 * The players that a search finds, the barred ones, and one player with what can be done about them.
 * @import { Desk, Found, PlayerRecord } from "./types.js"
 */

import { t } from "#words/admin";
import { h } from "../../ui/dom.js";
import {
  dateText,
  entryButtons,
  instantText,
  link,
  list,
  markButton,
  numberText,
  playerLink,
  row,
  runFacts,
  section,
} from "./parts.js";

/** @param {Found} player */
const facts = ({ id, site, played, barred }) => [
  barred && t("adminIsBarred"),
  t("adminPlayed", { n: numberText(played) }),
  site,
  id,
];

/** @param {Desk} desk @param {string} typed */
export async function searchView(desk, typed) {
  /** @type {{players: Found[], more: boolean}} */
  const { players, more } = await desk.read(`players?${new URLSearchParams({ q: typed })}`);
  const rows = players.map((player) => row(playerLink(player), facts(player)));
  return [section(t("adminPlayers"), list(rows, t("adminNobody")), more && h("p", "none", t("adminNarrow")))];
}

/** @param {Desk} desk @param {Found} player */
const barButton = (desk, { id, name, barred }) =>
  desk.button({
    action: barred ? "unbar" : "bar",
    label: t(barred ? "adminUnbar" : "adminBar"),
    method: barred ? "DELETE" : "POST",
    path: `players/${id}/bar`,
    question: barred ? undefined : [t("adminBarTitle", { name }), t("adminBarAsk")],
    done: t(barred ? "adminUnbarred" : "adminBarred"),
  });

/** Their names are erased, so the ids tell them apart. @param {Desk} desk */
export async function barredView(desk) {
  /** @type {{players: Found[]}} */
  const { players } = await desk.read("barred");
  const rows = players.map((one) =>
    row(playerLink(one), facts({ ...one, barred: false }), barButton(desk, one)),
  );
  return [section(t("adminBarredPlayers"), list(rows, t("adminNobodyBarred")))];
}

/** @param {Desk} desk @param {string} asked an id */
export async function playerView(desk, asked) {
  /** @type {PlayerRecord} */
  const player = await desk.read(`players/${encodeURIComponent(asked)}`);
  const { id, name, barred } = player;
  const erase = desk.button({
    action: "erase",
    label: t("adminErase"),
    method: "DELETE",
    path: `players/${id}/name`,
    question: [t("adminEraseTitle", { name }), t("adminEraseAsk")],
    done: t("adminErased"),
  });
  const entries = player.entries.map((entry) =>
    row(
      link({ day: entry.date, site: entry.site }, dateText(entry.date)),
      [...runFacts(entry), entry.site],
      ...entryButtons(desk, player, entry),
    ),
  );
  const games = player.games.map(({ race, ended_at, ...run }) =>
    row(
      instantText(ended_at),
      [...runFacts(run), race ?? t("adminExpired")],
      ...(race
        ? [desk.replay(race, id), !run.removed && markButton(desk, `races/${race}/${id}/suspect`, run)]
        : []),
    ),
  );
  return [
    section(
      name,
      h("small", {}, facts(player).filter(Boolean).join(" · ")),
      h("div", "row", !barred && erase, barButton(desk, player)),
    ),
    section(t("adminEntries"), list(entries, t("adminNoEntries"))),
    section(t("adminLastGames"), list(games, t("adminNoGames"))),
  ];
}
