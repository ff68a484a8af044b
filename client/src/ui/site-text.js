/** The words about a site and its readers. A race without a site does not load them. */
import { extend } from "../text.js";
import { t as base } from "./text.js";

export const t = extend(
  {
    siteLogin: "Log in to play",
    siteOpen: "Open on {host}",
    sitePlayingAs: "You play as {name}.",
    siteOwnReview: "Only your own game can be reviewed here.",
    siteUnopened: "This page shows only its own game, so it cannot open your link.",
    siteForgets: "This browser may forget your games here.",
    siteOwnTab: "Open in a new tab",
    siteOwnTabCopy: "Copy this into a new tab, and keep it secret:",
    siteDismiss: "Close",
    siteWaiting: "Waiting for the site to sign you in…",
    siteWrongOrigin: "This page may not sign readers in. Its address is not among the site’s origins.",
    siteIdentityInAddress: "An identity must not be put in the frame’s address. Send it as a message.",
    error_signed_only: "This game is for readers who are logged in to its site.",
    error_name_signed: "Your name comes from the site. Change it there.",
    error_no_such_site: "The Lucie server does not know this site. Check the site’s key.",
    error_bad_identity: "The site could not sign you in. Log in again, or tell the site’s owner.",
    error_identity_expired: "Your sign-in has expired. Reload the page, or log in again.",
  },
  base,
);
