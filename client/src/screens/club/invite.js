/** @import { Feed } from "./feed.js" */

import { t } from "#words/club";
import { reach } from "../../net/invitation.js";
import { ask } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { linkCard, passOn } from "../../ui/sharing.js";

/** The club's link: in a message for the group's chat, and as a QR code. @param {Feed} feed @param {HTMLElement} screen */
export function invite({ app, club }, screen) {
  const url = app.link(club.url);
  const title = t("clubInviteTo", club);
  const message = t("clubInvitation", club) + (club.temporary ? "" : ` ${t("clubPin")}`);
  const send = () => passOn(app, screen, `${message}\n${url}`, title, t("clubInvitationCopied"));
  const body = h(
    "div",
    "stack",
    h("blockquote", {}, message),
    button("tell", t("clubSend"), send, "primary"),
    linkCard(app, url, t("link")),
    // The card has its own warning for a link that does not reach everywhere.
    club.temporary && reach(url) === "anywhere" && h("p", "warning", t("clubTemporary")),
  );
  ask(screen, title, body);
}
