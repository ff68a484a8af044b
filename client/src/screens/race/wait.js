/**
 * For those who do not play, or play no more: who the race waits for, for how long, and the ways out.
 * @import { Player } from "../../game/types.js"
 * @import { ServerSeat } from "../../seat/server.js"
 * @import { App } from "../../ui/app.js"
 */
import { distinctNames, kindOf } from "../../game/standings.js";
import { clockText, t } from "../../text.js";
import { ask } from "../../ui/dialog.js";
import { button, h, shield, write } from "../../ui/dom.js";
import { labelled } from "../../ui/names.js";

/** The server skips a person who has been offline for this long, in a race of at most so many seconds. */
const SKIP_AFTER = 30000;
const SKIP_LONGEST_RACE = 3600;
/** What the host's "End race" leaves to those who still play. */
const LAST_CALL = 30000;

/** "Ada", or "Ada and 2 more". @param {Player[]} some @param {Player[]} players */
export function group([first, ...rest], players) {
  const name = labelled(first, distinctNames(players)[first.id]);
  return rest.length ? t("andMore", { name, n: rest.length }) : name;
}

/** @param {App} app @param {ServerSeat} seat @param {HTMLElement} screen */
export function waitView(app, seat, screen) {
  const caption = h("p", { role: "status" });
  const timer = h("p", { role: "timer" });
  const el = h("div", "wait", caption, timer);
  const leave = button("leave", t("leave"), () => app.go({ screen: "start" }));
  const sit = button("sit", t("sit"), () => app.go({ screen: "race", code: seat.race.code }));
  const end = button("end", t("end"), () =>
    ask(screen, t("end"), t("endAsk"), [t("end"), () => seat.send({ type: "end" })]),
  );
  const skip = button("skip", t("skip"), () => seat.send({ type: "skip" }), "primary");
  const ways = h("div", "controls aside", leave, sit, end, skip);
  /** Who the race waits for, in words. */
  let awaited = "";
  /** The instant from which this player may skip the wait. */
  let skipAt = Infinity;

  /** @param {boolean} shown @param {string} about what is on the table */
  function update(shown, about) {
    const { race, me, watch } = seat;
    const playing = race.players.filter(({ status }) => status === "playing");
    const people = playing.filter((player) => !kindOf(player));
    const gone = people.length > 0 && people.every(({ online }) => !online);
    const name = shown && playing.length > 0 && group(people.length ? people : playing, race.players);
    const absent = people.length > 1 ? "areOffline" : "isOffline";
    const sentence = gone ? absent : watch ? "stillPlaying" : "waitingFor";
    awaited = name && race.phase === "running" && (watch || !seat.playing) ? t(sentence, { name }) : "";
    const skippable = !people.length || race.options.time_limit <= SKIP_LONGEST_RACE;
    const since = people.map(({ offline_since }) => offline_since ?? Infinity);
    skipAt = awaited && !watch && skippable ? Math.max(0, ...since) + SKIP_AFTER : Infinity;

    // These buttons take the place of Finish, which may just have been tapped twice.
    if (shown && ways.hidden) shield(ways);
    ways.hidden = !shown;
    // The last run of a race ends a moment before the race does, and nothing should move in between.
    el.hidden = leave.hidden = !shown || !(name || watch);
    sit.hidden = !watch || (!me && race.players.length >= race.options.max_players);
    write(caption, about);
  }

  function tick() {
    const { now } = seat.connection;
    const left = (seat.race.ends_at ?? now) - now;
    const n = Math.ceil((skipAt - now) / 1000);
    const soon = n > 0 && skipAt - now < left ? ` ${t("skipIn", { n })}` : "";
    write(timer, awaited && `${awaited}${soon} ${t("atMost", { time: clockText(left + 999) })}`);
    skip.hidden = n > 0;
    const mayEnd = awaited && seat.inCharge && seat.me?.status !== "playing" && !seat.race.last_call;
    end.hidden = !mayEnd || !skip.hidden || left < LAST_CALL;
  }

  return { el, ways, update, tick };
}
