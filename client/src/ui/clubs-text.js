/** The words that a club's page shares with the daily's. A race does not load them. */
import { extend } from "../text.js";
import { t as base } from "./rounds/text.js";

export const t = extend(
  {
    clubNew: "New club",
    clubName: "Club name",
    clubNameNeeded: "Type a name for the club.",
    clubMake: "Make the club",
    clubInvite: "Invite",
    clubInviteTo: "Invite to {name}",
    clubJoined: "You have joined {name}.",
    clubNotFound: "Club not found",
    clubAnyway: "The link is right: open it",
    clubLeave: "Leave",
    clubLeaveTitle: "Leave {name}?",
    clubLeaveAsk: "You need its link to join again.",
    error_bad_club: "This club’s link is damaged. Ask for it again.",
    error_club_link: "This club’s link seems to be damaged or cut short. Ask for it again.",
    error_too_many_clubs: "You can be in {limit} clubs. Leave one first.",
    error_club_removed: "The owner removed you from this club.",
    error_club_moved:
      "Your place in this club has moved to another device. Open the club’s link to get it back.",
    error_club_full: "This club is full: it has {limit} members.",
  },
  base,
);
