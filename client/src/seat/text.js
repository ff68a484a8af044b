/** The words of a seat: its connection, and why it was lost. */
import { extend } from "../text.js";

export const t = extend({
  error_offline: "That needs a connection. Try again in a moment.",
  error_out_of_sync: "Your board was out of date. This is the current one.",
  error_race_damaged: "The server has lost your moves in this race, so you cannot play on in it.",
  error_one_seat: "This game has one seat.",
  error_race_full: "Every seat in this race is taken.",
  error_replaced: "You are playing this race in another tab or window.",
  error_removed: "The host removed you from this race.",
  offlineCountdown: "No connection. Your cards come when it is back.",
  offlineRacing: "No connection. Moves count only if it is back before time is up.",
  offlineAllHome: "No connection. Your win counts only if it is back before time is up.",
  offlineOver: "No connection, and time is up. Unsent moves will not count.",
  error_not_arrived: "The connection was cut before your request arrived. Try again.",
  error_others_attempt: "This is another player’s daily. It has no seat for you.",
  error_too_many_spectators: "This race has no room for more spectators.",
  error_host_only: "Only the host can do that.",
  error_seat_needed: "That needs a seat in this race.",
  error_player_gone: "That player has already left.",
  error_too_many_moves: "A game has at most {n} moves. Resign to end it.",
  error_too_many_reactions: "Too many reactions. Wait a moment.",
  error_too_many_messages: "That was too fast. Wait a moment.",
  error_too_many_requests: "Too many requests come from your network. Wait a moment.",
});
