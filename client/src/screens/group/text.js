/** The words that lead from a race to a group. */
import { extend } from "../../text.js";
import { t as base } from "../../ui/clubs-text.js";

export const t = extend(
  {
    tellTitle: "Tell the group",
    tellLobby: "A race of Lucie is waiting. Same cards for everyone. Join:",
    tellWaiting: "Waiting to race at Lucie: {names}. Same cards for everyone. Join:",
    tellResults: "The results of our race at Lucie:",
    tellRow: "{place}. {name}: {home} cards in {time}",
    tellRowOne: "{place}. {name}: 1 card in {time}",
    tellCopied: "Copied. Paste it in your group’s chat.",
    keepTitle: "Keep playing together",
    keepAbout:
      "A club gives you one link for all your races, with standings. Everyone in this race is invited.",
    error_club_offered: "Somebody else has offered a club already.",
  },
  base,
);
