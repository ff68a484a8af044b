/** The words of a round. To a player it is a race that has a closing time. */
import { extend } from "../../text.js";
import { t as base } from "../../ui/rounds/text.js";

export const t = extend(
  {
    roundBack: "‹ {name}",
    roundHeading: "Race: play by {when}",
    roundClosed: "Race: closed {when}",
    roundOver: "Race: ended {when}",
    roundPitch: "The same deal for everyone",
    roundTerms: "You have one attempt, of up to {limit}. Those who played earlier run beside you.",
    roundByHand: "Cards go home by hand",
    roundPlay: "Play",
    roundSoFar: "Results so far",
    roundResults: "Results",
    roundFinished: "{n} played",
    roundPlaying: "{n} playing now",
    roundReviews: "Tap a name to review that game.",
    roundPlaceSoFar: "{time} · place {place} of {players} so far",
    roundYours: "You: {n} home in {time}, place {place} of {players}",
    roundLater: "The winner and everyone’s games are shown when the race closes.",
    roundLaterClub:
      "The winner and everyone’s games are shown when the race closes, or the whole club has played.",
    roundWaitsOne: "One player is still playing. The winner is shown when they finish.",
    roundWaits: "{n} players are still playing. The winner is shown when they finish.",
    roundTooLate: "It is too late to start",
    roundMissed: "You did not play in this race.",
    roundWinner: "{name} wins",
    roundYouWin: "You win!",
    roundTie: "{names} share first place",
    roundNoWinner: "No winner",
    roundAgain: "Race again",
    roundClose: "Close the race now",
    roundCloseTitle: "Close the race?",
    roundCloseAsk: "Nobody else can start. Those who are playing can finish. You cannot open it again.",
    roundCode: "Code",

    roundTell: "Tell the group",
    roundCopied: "Message copied. Paste it in your group’s chat.",
    roundTellInvite: "Race me at patience! We all get the same deal. Play by {when}.",
    roundTellScore: "I brought {n} of 52 cards home in {time}.",
    roundTellBeat: "Can you beat that? Play by {when}.",
    roundTellClosed: "The race has closed. The results are here:",
    roundTellRow: "{place}. {name} · {n}/52 · {time}",

    error_no_such_round: "No race has this code. It may be mistyped, or have expired.",
    error_round_closed: "This race has closed.",
    error_maker_only: "Only the player who made this race can close it.",
  },
  base,
);
