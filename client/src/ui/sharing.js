/**
 * Handing a link or a text to someone else, or to another device.
 * @import { App } from "./app.js"
 */

import { t } from "#words/shared";
import { Api } from "../net/api.js";
import { reach } from "../net/invitation.js";
import { ask } from "./dialog.js";
import { button, h } from "./dom.js";
import { form, submit } from "./forms.js";
import { copy, linkParts, sharing } from "./invite.js";

export { sharing };

/** A link for a dialog, with a large QR code. @param {App} app @param {string} url @param {string} label */
export function linkCard(app, url, label) {
  const { field, qr, take } = linkParts(app, url, label);
  const where = reach(url);
  return h(
    "div",
    "stack",
    qr,
    h("div", "row", field, button("copy", t("copy"), take, "snug")),
    where !== "anywhere" && h("p", "warning", t(where === "computer" ? "profileLocal" : "profileNetwork")),
  );
}

/**
 * Offer the link that lets a friend race a finished run. One who has never chosen a name is asked for it first.
 * @param {App} app @param {HTMLElement} screen @param {string} url the race's @param {string} player
 */
export function askChallenge(app, screen, url, player) {
  const { api } = app;
  function offer() {
    const link = url.replace(/r(\/\w+)$/, `c$1/${player}`);
    const about = h("p", {}, t("challengeAbout"));
    ask(screen, t("challenge"), h("div", "challenge", ...sharing(app, link, t("challengeLink"), about)));
  }
  const owner = [api, api.standIn].find((one) => one.player?.id === player);
  if (!owner?.hasMadeUpName) return offer();

  const input = h("input", { name: "name", autocomplete: "nickname", placeholder: owner.player?.name });
  const save = async () => {
    const [name, browser] = [input.value.trim(), new Api(api.server, null)];
    // A stand-in who has a name becomes this browser's player, and is not asked again.
    if (name) await (owner.isStandIn && !browser.player ? browser.register(name) : owner.rename(name));
    offer();
  };
  const fields = [h("label", "field", t("yourName"), input), h("small", {}, t("challengeNameAbout"))];
  ask(screen, t("challenge"), form(app, save, ...fields, submit("named", t("challengeNamed"), "primary")).el);
  input.focus({ preventScroll: true });
}

/**
 * By a phone's share sheet, else by the clipboard, else by showing the text.
 * @param {App} app @param {HTMLElement} screen @param {string} text @param {string} title @param {string} copied
 */
export async function passOn(app, screen, text, title, copied) {
  if ("share" in navigator && matchMedia("(pointer: coarse)").matches) {
    const done = await navigator.share({ text }).then(
      () => true,
      // Closing the sheet is no fault; a frame that may not share is.
      (error) => error.name === "AbortError",
    );
    if (done) return;
  }
  if (await copy(text)) return app.say(copied);
  ask(screen, title, h("div", "stack", h("pre", {}, text), h("small", {}, t("profileCopyYourself"))));
}
