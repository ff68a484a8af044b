/**
 * For the owner: connecting the group's chat, the offer to do so, and word that it has stopped working.
 * @import { View } from "../../ui/app.js"
 * @import { Feed } from "./feed.js"
 */

import { t } from "#words/club";
import { recall, remember } from "../../net/storage.js";
import { locale } from "../../text.js";
import { ask } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { form, submit } from "../../ui/forms.js";
import { redraws } from "../../ui/redraw.js";

/** Set once the owner has answered the offer. @param {Feed} feed */
const askedKey = (feed) => `chat offered ${feed.key}`;

/** @param {Pick<Feed, "club">} feed */
export function chatText({ club: { chat } }) {
  return chat?.failure ? t(`clubChatFails_${chat.failure}`) : t(chat ? "clubChatOn" : "clubChatNone");
}

/** @param {Feed} feed @param {HTMLElement} screen */
export function askChat(feed, screen) {
  const { app } = feed;
  const url = h("input", {
    name: "url",
    inputmode: "url",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });

  async function connect() {
    const club = await feed.change("PUT", "club/chat", { url: url.value, lang: locale() });
    remember(askedKey(feed), true);
    if (club.chat?.failure) throw new Error(chatText({ club }));
    dialog.close();
    app.say(t("clubChatSent"));
  }

  async function disconnect() {
    await feed.change("DELETE", "club/chat");
    dialog.close();
    app.say(t("clubChatRemoved"));
  }

  const { el, send } = form(
    app,
    connect,
    h("p", {}, t("clubChatAbout")),
    h("label", "field", t("clubChatUrl"), url),
    h("small", {}, t("clubChatHow")),
    submit("connect", t("clubChatConnect"), "primary"),
  );
  const dialog = ask(screen, t("clubChat"), el);
  if (feed.club.chat)
    dialog.buttons.prepend(button("disconnect", t("clubChatRemove"), () => send(disconnect)));
}

/** @param {Feed} feed @param {HTMLElement} screen @returns {View} */
export function chatNote(feed, screen) {
  const el = h("section", "panel chat");
  const redraw = redraws(el);
  const open = () => askChat(feed, screen);

  function decline() {
    remember(askedKey(feed), true);
    update();
  }

  function update() {
    const { chat, schedule } = feed.club;
    const offers = !chat && schedule && !recall(askedKey(feed));
    el.hidden = !(feed.isOwner && (offers || chat?.failure));
    redraw(chat, () =>
      chat
        ? [h("p", { role: "status" }, chatText(feed)), button("chat", t("clubChatMend"), open)]
        : [
            h("p", {}, t("clubChatOffer")),
            h(
              "div",
              "row",
              button("no-chat", t("clubNotNow"), decline),
              button("chat", t("clubChatConnect"), open),
            ),
          ],
    );
  }

  return { el, update };
}
