/**
 * Messages other than moves have no `ack`, so the race itself must show whether one arrived.
 * @import { Race } from "../game/types.js"
 * @import { ClientMessage } from "../net/messages.js"
 * @import { ServerSeat } from "./server.js"
 * @typedef {{message: ClientMessage, before: Race, insist: boolean}} Request
 *   `before` is the race as it was sent. With `insist`, a lost one is sent again unless a race is being played.
 */

/** What the host's `end` leaves of a race. */
const LAST_CALL = 30_000;

/** @param {Race} race */
const bots = (race) => race.players.filter((player) => player.bot).length;

/** Whether a request has had its effect, or can have none now. @param {Request} request @param {ServerSeat} seat */
export function isSettled({ message, before }, { race, me, connection, offer }) {
  const started = race.phase !== "lobby";
  const finished = race.phase === "finished";
  switch (message.type) {
    case "ready":
      return started || me?.ready === message.ready;
    case "start":
      return started;
    case "add_bot":
      return started || bots(race) > bots(before);
    case "options":
      // The server keeps the seed secret and tidies the title.
      return Object.entries(message.options).every(
        ([name, value]) =>
          name === "seed" ||
          Reflect.get(race.options, name) === value ||
          (name === "title" && race.options.title !== before.options.title),
      );
    case "remove":
      return finished || race.players.every(({ id }) => id !== message.player);
    case "readmit":
      return (race.removed_players ?? 0) < (before.removed_players ?? 1);
    case "assist": {
      const { assists } = race.players.find(({ id }) => id === message.player) ?? {};
      return started || !assists || (assists.undo === message.undo && assists.hints === message.hints);
    }
    case "offer_club":
      return Boolean(offer);
    case "resign":
      return me?.status !== "playing";
    case "end":
      return finished || (race.ends_at ?? 0) - connection.now <= LAST_CALL;
    case "skip":
      return finished;
    case "rematch":
      return Boolean(race.next);
    default:
      return true;
  }
}
