/** @import { App } from "../app.js" */

import { t } from "#words/shared";
import { reach } from "../../net/invitation.js";
import { ask } from "../dialog.js";
import { button, h } from "../dom.js";
import { linkCard, passOn } from "../sharing.js";

/**
 * The club's link: in a message for the group's chat, and as a QR code. A screen that shows it imports `invite.css`.
 * @param {App} app @param {HTMLElement} screen @param {{name: string, url: string, temporary: boolean}} club
 */
export function invite(app, screen, club) {
  const url = app.link(club.url);
  const title = t("clubInviteTo", club);
  const message = t("clubInvitation", club) + (club.temporary ? "" : ` ${t("clubPin")}`);
  const send = () => passOn(app, screen, `${message}\n${url}`, title, t("clubInvitationCopied"));
  const body = h(
    "div",
    "stack",
    h("blockquote", "invitation-text", message),
    button("tell", t("clubSend"), send, "primary"),
    linkCard(app, url, t("link")),
    // The card has its own warning for a link that does not reach everywhere.
    club.temporary && reach(url) === "anywhere" && h("p", "warning", t("clubShortLived")),
  );
  ask(screen, title, body);
}
