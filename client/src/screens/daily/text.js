/** The words of the daily. */
import { extend } from "../../text.js";
import { t as base } from "../../ui/clubs-text.js";

export const t = extend(
  {
    dailyTitle: "Daily #{n}",
    dailySiteTitle: "{title} #{n}",
    dailyDate: "{date}",
    dailyHome: "‹ Lucie",
    dailyProfile: "Profile",
    dailyPitch: "One deal for everyone today",
    dailyTerms: "You have one attempt, of up to 30 minutes, without undo or hints.",
    dailyStart: "Play today’s deal",
    dailyElsewhere: "Played elsewhere?",
    dailyNext: "Next deal in {left}, at {time}",
    dailyEnds: "{left} left, until {time}",
    dailyOpens: "This deal opens for replay in {left}, at {time}",
    dailyPast: "This day is over",
    dailyPastTerms: "Play its deal as often as you like, unranked.",
    dailyToday: "Today’s deal",
    dailyPlaceInClub: "{time} · place {place} of {players} in {name}",
    dailyNoSuchDay: "No daily for this date",
    dailyShare: "Share result",
    dailyShareText: "{title} {daily} · {n}/52 · {time}",
    dailyShareStreak: "🔥 {n} days in a row",
    dailyCopied: "Result copied.",

    dailyTitle_week: "Weekly #{n}",
    dailyDate_week: "The week from {date}",
    dailyPitch_week: "One deal for everyone this week",
    dailyStart_week: "Play this week’s deal",
    dailyNext_week: "Next deal: {time}",
    dailyEnds_week: "Play by {time}",
    dailyPast_week: "This week is over",
    dailyToday_week: "This week’s deal",
    dailyShareStreak_week: "🔥 {n} weeks in a row",
    stats_streak_week: "Week streak",

    stats: "Your statistics",
    stats_streak: "Day streak",
    stats_best_streak: "Best streak",
    stats_played: "Played",
    stats_wins: "Won",
    stats_best_time_ms: "Fastest win",
    stats_mean_home: "Average home",

    field: "Players by cards home",
    fieldFacts: "{players} played · {share} won · median {median} home",

    clubs: "Clubs",
    clubEveryone: "Everyone",
    clubAbout: "A leaderboard for your family, office or friends. Whoever has its link can see it and join.",
    dailyClubPage: "Club’s page",
    clubShortLived: "This address will not last, and the link will stop working with it.",
    clubJoin: "Join club",
    clubJoining: "Playing makes you a member of {name}.",

    archive: "Archive",
    archiveAbout: "Every past deal can be played, unranked.",
    archiveBack: "Previous month",
    archiveOn: "Next month",

    error_bad_date: "What this link gives is not a date. A date is written like 2026-03-31.",
    error_date_future: "{date} is in the future. Today’s daily is that of {today}.",
    error_date_early: "The first daily was on {first}.",
  },
  base,
);
