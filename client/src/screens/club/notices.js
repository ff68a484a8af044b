/**
 * Lost players, as the club sees them: claims that wait for an answer, and places that have moved.
 * @import { View } from "../../ui/app.js"
 * @import { Feed } from "./feed.js"
 * @import { Claim, Transfer } from "./types.js"
 */

import { t } from "#words/club";
import { recall, remember } from "../../net/storage.js";
import { ask } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { redraws } from "../../ui/redraw.js";
import { passOn } from "../../ui/sharing.js";
import { asking, dayText, keyed } from "./parts.js";

/** Of each kind. The next one shows when one is answered. */
const SHOWN = 2;

/** @param {Feed} feed @param {HTMLElement} screen @returns {View} */
export function noticesView(feed, screen) {
  const el = h("div", { class: "notices", "aria-live": "polite" });
  const redraw = redraws(el);
  const seenKey = `moves seen ${feed.key}`;
  /** @param {Transfer} moved */
  const mark = ({ old, at }) => `${old.id} ${at}`;

  /** Holds the reader's id if they have not withdrawn their claim. If that is gone and they are no member, it was declined. */
  const claimKey = `claim ${feed.key}`;
  let withdrawing = false;

  const drop = asking(feed, (/** @type {Claim} */ { player }) =>
    feed.change("DELETE", "club/claims", undefined, { player: player.id }),
  );
  const confirm = asking(feed, (/** @type {Claim} */ { player }) =>
    feed.change("POST", "club/claims/confirm", { player: player.id }),
  );

  /** @param {Claim} claim */
  async function withdraw(claim) {
    withdrawing = true;
    await drop(claim);
    withdrawing = false;
  }

  /** @param {Claim} claim */
  function tell({ member }) {
    const message = `${t("clubClaimMessage", { name: member.name })}\n${feed.app.link(feed.club.url)}`;
    return passOn(feed.app, screen, message, t("clubClaimAsk"), t("clubClaimCopied"));
  }

  /** @param {Claim} claim */
  const ownClaim = (claim) =>
    h(
      "div",
      "stack",
      h("p", "lead", t("clubClaimWaiting")),
      h("p", {}, t("clubClaimWaitingAbout", { name: feed.nameOf(claim.member) })),
      keyed(claim.player.id, "tell", t("clubClaimAsk"), () => tell(claim), "primary"),
      keyed(claim.player.id, "withdraw", t("clubClaimWithdraw"), () => withdraw(claim)),
    );

  /** @param {Claim} claim */
  function othersClaim(claim) {
    const { player, member } = claim;
    const name = feed.nameOf(member);
    const mine = member.id === feed.club.you?.id;
    const check = () =>
      ask(screen, t("clubConfirmTitle", { name }), h("p", {}, t("clubConfirmAbout", { name })), [
        t("clubConfirm"),
        () => confirm(claim),
      ]);
    const says = mine ? "clubClaimsYou" : player.name === member.name ? "clubClaims" : "clubClaimsAs";
    return h(
      "div",
      "note",
      h("p", {}, t(says, { name, player: player.name })),
      !claim.yours_to_confirm && member.id === feed.club.owner && h("small", {}, t("clubClaimOwner")),
      h(
        "div",
        "row",
        keyed(player.id, "decline", t("clubDecline"), () => drop(claim)),
        claim.yours_to_confirm && keyed(player.id, "vouch", t("clubConfirm"), check),
      ),
    );
  }

  function declinedNote() {
    const dismiss = () => {
      remember(claimKey, null);
      update();
    };
    const seen = keyed("declined", "seen", t("clubSeen"), dismiss, "snug");
    return h("div", "note row", h("p", {}, t("clubDeclined")), seen);
  }

  /** @param {Transfer} moved */
  function movedNote(moved) {
    const dismiss = () => {
      const seen = [mark(moved), ...(recall(seenKey) ?? [])];
      remember(
        seenKey,
        feed.club.transfers.map(mark).filter((one) => seen.includes(one)),
      );
      update();
    };
    const { old, confirmed_by, at } = moved;
    const facts = { name: old.name, player: moved.new.name, by: confirmed_by.name, day: dayText(at) };
    return h(
      "div",
      "note row",
      h("p", {}, t(movedKey(moved, feed.club.you?.id), facts)),
      keyed(old.id, "seen", t("clubSeen"), dismiss, "snug"),
    );
  }

  function update() {
    const { you, claims, transfers } = feed.club;
    const own = claims.find(({ player }) => player.id === you?.id);
    const seen = recall(seenKey) ?? [];
    const others = feed.isMember ? claims.filter((claim) => claim !== own) : [];
    // Those that this reader can confirm come first.
    const asked = others.sort((a, b) => +b.yours_to_confirm - +a.yours_to_confirm).slice(0, SHOWN);
    const moves = feed.isMember ? transfers.filter((moved) => !seen.includes(mark(moved))).slice(-SHOWN) : [];
    if (own) remember(claimKey, own.player.id);
    else if (withdrawing || feed.isMember) remember(claimKey, null);
    const claimed = Boolean(you) && recall(claimKey) === you?.id;
    redraw([own, claimed, asked, moves], () => [
      own ? ownClaim(own) : claimed && declinedNote(),
      ...asked.map(othersClaim),
      ...moves.map(movedNote),
    ]);
  }

  return { el, update };
}

/** The new player takes the member's name, so a second name is told only if one has changed since. @param {Transfer} moved @param {string} [reader] */
function movedKey({ old, new: now, confirmed_by }, reader) {
  const ownWord = confirmed_by.id === old.id;
  if (now.id === reader) return ownWord ? "clubMovedHereOwn" : "clubMovedHere";
  if (old.name !== now.name) return "clubMovedNoteAs";
  return ownWord ? "clubMovedNoteOwn" : "clubMovedNote";
}
