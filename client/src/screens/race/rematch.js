/**
 * The way from the results to the next race, on which nobody starts alone by accident.
 * @import { ServerSeat } from "../../seat/server.js"
 * @import { App } from "../../ui/app.js"
 */
import { kindOf } from "../../game/standings.js";
import { recall, remember } from "../../net/storage.js";
import { t } from "../../text.js";
import { button, set, write } from "../../ui/dom.js";
import { noteRematch } from "./leavers.js";
import { group } from "./wait.js";

/** Holds the rematch's code and the last race's other people in words, so that a reload goes on waiting. */
const KEY = "rematch";

/** @param {ServerSeat} seat */
const otherPeople = ({ race, you }) => race.players.filter((player) => !kindOf(player) && player.id !== you);

/** @param {App} app @param {ServerSeat} seat */
export function rematchButton(app, seat) {
  const others = otherPeople(seat);
  const ghost = others.length ? undefined : seat.race.players.find((player) => player.ghost);
  let asked = false;

  /** A ghost can race only on its own deal, so its rematch is the same challenge again. @param {string} id */
  async function challenge(id) {
    el.disabled = true;
    await app.api
      .call("POST", `challenges/${seat.race.code}/${id}`)
      .then(({ code }) => app.signal.aborted || app.go({ screen: "race", code, start: true }), app.report);
    el.disabled = false;
  }

  function again() {
    if (ghost && !seat.race.next) return challenge(ghost.id);
    asked = Boolean(seat.race.next) || seat.send({ type: "rematch" });
    update();
  }

  function update() {
    const { race, watch, me, hosting } = seat;
    const { next } = race;
    if (next && asked) {
      if (others.length) noteRematch(race);
      if (!watch && others.length) remember(KEY, { code: next, name: group(others, race.players) });
      app.go({ screen: "race", code: next, ready: !watch, watch: watch && Boolean(app.api.player) });
    }
    write(el, t(next ? "joinRematch" : "rematch"));
    set(el, { hidden: !next && !hosting && (!me || watch), "data-lit": Boolean(next) });
  }

  const el = button("rematch", t("rematch"), again, "primary");
  return { el, update };
}

/**
 * Says "ready" once for a player who asked for this rematch, but not while that would start it without
 * the others. Call the result whenever the lobby changes: it returns who is awaited, or "".
 * @param {ServerSeat} seat @param {boolean} [asked]
 */
export function readyWithCompany(seat, asked) {
  const saved = recall(KEY);
  /** @type {string} */
  const name = saved?.code === seat.race.code ? saved.name : "";
  let pending = !seat.watch && Boolean(asked || name);
  return () => {
    if (!pending) return "";
    const { players, options } = seat.race;
    const missing = (options.auto_start ?? Infinity) - players.filter(({ ready }) => ready).length;
    const alone = !otherPeople(seat).some(({ online }) => online);
    if (name && alone && missing <= 1 && !seat.me?.ready) return name;
    pending = false;
    if (name) remember(KEY, null);
    seat.send({ type: "ready", ready: true });
    return "";
  };
}
