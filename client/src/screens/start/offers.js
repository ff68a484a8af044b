/**
 * What waits for a returning player, the most urgent first. It draws nothing.
 * @import { Day, Offer, OpenGame, OwnClub } from "./types.js"
 */

import { t } from "#words/start";
import { locale } from "../../text.js";
import { whenText } from "../../ui/deadlines.js";

/** After a longer break than this, a series stays in the list but gives up the main button. */
const SERIES_BREAK = 3600_000;

/** @param {(string | false | null | undefined | 0)[]} parts */
const joined = (...parts) => parts.filter(Boolean).join(" · ");

/** "You’re 2nd this month" @param {number} n */
function placeText(n) {
  const form = new Intl.PluralRules(locale(), { type: "ordinal" }).select(n);
  const key = /** @type {const} */ (["one", "two", "few"]).find((known) => known === form) ?? "other";
  return t(`startPlace_${key}`, { n });
}

/** @param {OpenGame} race @param {string} [club] its name @returns {Offer} */
function raceOffer({ code, kind, title, phase, others, seated, done, round }, club) {
  const daily = kind === "attempt" && !round;
  const waits = phase === "lobby" ? others > 0 : !done;
  const lobby = others ? t("startInLobby", { n: others }) : t("startEmptyLobby");
  return {
    action: "return",
    key: code,
    title: joined(club, title) || t(daily ? "toDaily" : seated ? "startYourRace" : "startHosted"),
    detail: phase === "lobby" ? lobby : t(done ? "startOthersPlay" : "startRunning"),
    call: waits ? t("returnToRace") : undefined,
    route: daily
      ? { screen: "daily" }
      : round
        ? { screen: "round", code: round }
        : { screen: "race", code, watch: !seated },
  };
}

/** A host without a seat is taken to the projector. @param {OpenGame} race @param {string} [club] its name @returns {Offer} */
function seriesOffer({ code, title, phase, others, seated, number, races, ends_at }, club) {
  const between = phase === "finished";
  const resting = between && !others && Date.now() > (ends_at ?? 0) + SERIES_BREAK;
  return {
    action: "return",
    key: code,
    title: joined(club, title) || t(seated ? "startYourSeries" : "startHostedSeries"),
    detail: joined(
      t(between ? "startAfterRace" : "startRaceOf", { n: number, races }),
      phase === "lobby" && others && t("startInLobby", { n: others }),
    ),
    call: resting ? undefined : t(seated ? "startToSeries" : "startToProjector"),
    route: seated ? { screen: "race", code, sit: true } : { screen: "projector", code },
  };
}

/** @param {OpenGame} round @param {OwnClub} [club] @returns {Offer} */
function roundOffer({ code, title, ends_at, others }, club) {
  const every = club?.rounds.find((own) => own.code === code)?.every;
  return {
    action: "round",
    key: code,
    title: joined(club?.name, title ?? t(every ? `deal_${every}` : "startRace")),
    detail: joined(
      t("startPlayBy", { when: whenText(ends_at ?? 0) }),
      others && t("startPlayed", { n: others }),
    ),
    call: t("startPlay"),
    route: { screen: "round", code },
  };
}

/** Null unless somebody else is in its lobby. @param {OwnClub} club @param {string} me @returns {Offer | null} */
function lobbyOffer({ name, race, lobby }, me) {
  const names = lobby?.phase === "lobby" ? lobby.present.filter(({ id }) => id !== me) : [];
  if (!race || !names.length) return null;
  const values = { name: names[0].name, n: names.length - 1 };
  const detail = t(names.length > 1 ? "startSomeWait" : "startOneWaits", values);
  return {
    action: "join-race",
    key: race,
    title: name,
    detail,
    call: t("startJoin"),
    route: { screen: "race", code: race },
  };
}

/** @param {Day} day @returns {Offer} */
function dailyOffer({ you, every, title }) {
  const weekly = every === "week";
  const [entry, streak] = [you?.entry, you?.stats.streak];
  const score = entry && (entry.home === 52 ? t("startSolved") : t("soloResult", { n: entry.home }));
  return {
    action: "daily",
    key: "",
    title: title ?? t(weekly ? "toWeekly" : "toDaily"),
    detail: joined(
      score ?? t(weekly ? "startNewDeal_week" : "startNewDeal"),
      streak && t("startStreak", { n: streak }),
    ),
    call: entry ? undefined : t(weekly ? "startPlay" : "startPlayDaily"),
    route: { screen: "daily" },
  };
}

/** @param {{club: string, name: string, place?: number | null}} club @returns {Offer} */
function clubOffer({ club, name, place }) {
  const detail = place ? placeText(place) : t("startYourClub");
  return { action: "club", key: club, title: name, detail, route: { screen: "club", club } };
}

/** @param {string} me @param {OpenGame[]} open @param {OwnClub[]} clubs @param {Day} day @param {{club: string, name: string} | null} offered a club, after a race */
export function offersFor(me, open, clubs, day, offered) {
  /** @param {OpenGame} game */
  const clubOf = ({ code, round }) =>
    clubs.find((club) => club.race === code || club.rounds.some((own) => own.code === (round ?? code)));
  const lobbies = clubs.flatMap((club) => lobbyOffer(club, me) ?? []);
  // Practice has its own button, and a game that is listed twice keeps its more telling line.
  const races = open.filter(
    ({ kind, code }) => kind !== "round" && kind !== "practice" && !lobbies.some(({ key }) => key === code),
  );
  const rounds = open.filter(
    ({ kind, code }) => kind === "round" && !races.some(({ round }) => round === code),
  );
  const own = races.map((race) => (race.races ? seriesOffer : raceOffer)(race, clubOf(race)?.name));
  return [
    ...own.filter(({ call }) => call),
    ...lobbies,
    ...rounds.map((round) => roundOffer(round, clubOf(round))),
    ...(own.some(({ route }) => route.screen === "daily") ? [] : [dailyOffer(day)]),
    ...(offered ? [{ ...clubOffer(offered), action: "offered-club", detail: t("startOffered") }] : []),
    ...clubs.map(clubOffer),
    ...own.filter(({ call }) => !call),
  ];
}
