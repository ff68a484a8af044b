/**
 * Who has left instead of coming to a rematch: they are neither in its lobby nor on the last race's results.
 * @import { Player, Race } from "../../game/types.js"
 * @import { ServerSeat } from "../../seat/server.js"
 * @import { App } from "../../ui/app.js"
 */
import { kindOf } from "../../game/standings.js";
import { recall, remember } from "../../net/storage.js";
import { t } from "../../text.js";
import { group } from "./wait.js";

/** Holds the codes of a rematch and of the race before it. */
const KEY = "rematch of";
const LOOK_EVERY = 2000;
const MOST_LOOKS = 300;

/** @param {Race} race a finished one, whose rematch the player is going to */
export const noteRematch = ({ code, next }) => remember(KEY, { code, next });

/**
 * Call the result often while the lobby is on screen. It returns a sentence about who has left, or "".
 * @param {App} app @param {ServerSeat} seat
 */
export function leavers({ api }, seat) {
  const saved = recall(KEY);
  let looksLeft = saved?.next === seat.race.code ? MOST_LOOKS : 0;
  let lookAt = 0;
  /** The last race's players. @type {Player[]} */
  let before = [];
  /** Who was in neither place at the last look. @type {Player[]} */
  let missed = [];
  /** Who was missed twice running. Once may be somebody on their way here. @type {Player[]} */
  let gone = [];

  /** @param {Player} player */
  const isAbsent = (player) =>
    !kindOf(player) && !seat.race.players.some(({ id, online }) => id === player.id && online);

  async function look() {
    looksLeft--;
    lookAt = Infinity;
    /** @type {Race | null} */
    const race = await api.call("GET", `races/${saved.code}`).catch(() => null);
    lookAt = Date.now() + LOOK_EVERY;
    if (!race) return;
    before = race.players;
    const away = before.filter((player) => player.id !== seat.you && !player.online && isAbsent(player));
    gone = away.filter(({ id }) => missed.some((player) => player.id === id));
    missed = away;
  }

  return () => {
    if (looksLeft && Date.now() >= lookAt && (!before.length || before.some(isAbsent))) look();
    gone = gone.filter(isAbsent);
    return gone.length ? t(gone.length > 1 ? "haveLeft" : "hasLeft", { name: group(gone, before) }) : "";
  };
}
