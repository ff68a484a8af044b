/** The words that the daily, a round and the dialog for a new race share. A race does not load them. */
import { extend } from "../../text.js";
import { t as base } from "../later-text.js";

export const t = extend(
  {
    newWhen: "When do you race?",
    newNow: "Now",
    newNowAbout: "Everyone starts together.",
    newTonight: "By tonight",
    newTomorrow: "By tomorrow",
    newSunday: "By Sunday",
    newNextSunday: "By next Sunday",
    newLaterAbout: "Everyone plays the same deal once, when it suits them.",
    newTooLate: "That time has passed. Close this and choose again.",
    dailyResume: "Resume your attempt",
    dailyReplay: "Play unranked",
    dailyGhost: "Race the winner",
    dailyWon: "All 52 home",
    dailyScore: "{n} of 52 home",
    dailyPlace: "{time} · place {place} of {players}",
    dailyUnlisted: "Your attempt is over",
    dailyUnlistedWhy: "It is not on this leaderboard.",
    dailyLayouts: "Cards brought home in each layout",
    dailyReview: "Review",
    dailyReviewOf: "Review {name}’s game",
    leaderboardPlace: "Place",
    leaderboardPlayer: "Player",
    leaderboardEmpty: "Nobody has finished yet.",
    leaderboardNobody: "Nobody played.",
    leaderboardPage: "Page {page} of {pages}",
    leaderboardFirst: "First page",
    leaderboardBack: "Previous page",
    leaderboardOn: "Next page",
    leaderboardLast: "Last page",

    error_too_many_rounds: "A club can have {limit} races open. Close one first.",
    error_members_only: "Only a member of the club can do this.",
  },
  base,
);
