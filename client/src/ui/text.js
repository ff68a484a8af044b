/** The words of forms, dialogs and sharing. */
import { extend } from "../text.js";

export const t = extend({
  soloResult: "{n} of 52 cards home",
  challenge: "Challenge a friend",
  toPractice: "Practice",
  leaderboard: "Leaderboard",
  suspect:
    "This run looks too fast for a person, or was marked by the server’s operator. It counts for no leaderboard, club points or best time.",

  renames: "This renames {name}, also on past leaderboards.",
  error_unknown_player: "Your player no longer exists, and may have been deleted on another device.",
  error_name_empty: "A name needs a character that can be seen.",
  error_name_long: "A name can have up to {limit} characters. This one has {length}.",
  error_name_character: "This name has a character that cannot be shown. Type it again.",
  error_name_marks: "This name has too many accents on one letter.",
  error_name_blocked: "This server does not allow a word in this name.",
  error_solver_busy: "The solver is busy. Try again in a moment.",
  error_solver_stopped: "The solver stopped before it had an answer. Try again.",
  error_solver_too_hard: "This position is too hard for the solver, so it has no answer.",
});
