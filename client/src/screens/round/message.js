/**
 * What "Tell the group" says. It names no card and no seed.
 * @import { Entry } from "../../ui/rounds/types.js"
 * @import { Round } from "./types.js"
 */

import { t } from "#words/round";
import { distinctNames } from "../../game/standings.js";
import { clockText, isolated, locale } from "../../text.js";
import { whenText } from "../../ui/deadlines.js";
import { titleOf } from "../../ui/rounds/title.js";

const PODIUM = 3;

/** As the results name them: of equal names, the first to play keeps the plain one. @param {Entry[]} rows */
const namesOf = (rows) => distinctNames([...rows].sort((a, b) => Number(a.starts_at) - Number(b.starts_at)));

/** @param {Entry[]} leaders @param {string} [you] the reader's id */
export function winnerText(leaders, you) {
  const [names, winners] = [namesOf(leaders), leaders.filter(({ place }) => place === 1)];
  const list = new Intl.ListFormat(locale()).format(winners.map(({ id }) => isolated(names[id])));
  if (winners.length > 1) return t("roundTie", { names: list });
  if (!winners.length) return t("roundNoWinner");
  return winners[0].id === you ? t("roundYouWin") : t("roundWinner", { name: list });
}

/** @param {Round} round @param {Entry[]} leaders @param {string} url @param {string} [club] its name */
export function message(round, leaders, url, club) {
  const { seed, closed, closes_at, now, you } = round;
  // The readers may be in other time zones.
  const when = whenText(closes_at, "long", now, { timeZoneName: "short" });
  const names = namesOf(leaders);
  /** @param {Entry} entry */
  const values = ({ id, place, home, time_ms }) => ({
    place,
    name: names[id],
    n: home,
    time: clockText(time_ms, true),
  });
  const podium = leaders.slice(0, PODIUM).map((entry) => t("roundTellRow", values(entry)));
  const lines = seed
    ? [winnerText(leaders), ...podium]
    : [
        you?.entry && t("roundTellScore", values(you.entry)),
        closed ? t("roundTellClosed") : t(you?.entry ? "roundTellBeat" : "roundTellInvite", { when }),
      ];
  return [[t("title"), club, titleOf(round)].filter(Boolean).join(" · "), ...lines, url]
    .filter(Boolean)
    .join("\n");
}
