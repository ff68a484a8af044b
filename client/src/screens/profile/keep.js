/**
 * "Keep my player": a passkey, or where that cannot work the link that carries the player.
 * @import { App } from "../../ui/app.js"
 */

import { t } from "#words/profile";
import { passkeysWork, savePasskey } from "../../net/passkeys.js";
import { ask } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { form, submit } from "../../ui/forms.js";
import { showLink } from "./carry.js";

/** @param {App} app @param {HTMLElement} screen @param {() => void} kept runs once the server has the passkey */
export function keepPlayer(app, screen, kept) {
  const { api } = app;
  const byLink = (/** @type {string} */ about) =>
    showLink(app, screen, t("keepPlayer"), about).catch(app.report);
  if (!passkeysWork(api)) return byLink(t("passkeyImpossible"));

  async function save() {
    const me = await savePasskey(api);
    if (!me) throw new Error(t("passkeyNotSaved"));
    if (api.player?.id === me.id) api.player = { ...api.player, ...me };
    dialog.close();
    app.say(t("passkeySaved"));
    kept();
  }
  const { el } = form(
    app,
    save,
    h("p", {}, t("passkeyAbout")),
    submit("passkey", t("passkeySave"), "primary"),
  );
  el.append(button("link", t("passkeyLinkInstead"), () => byLink(t("passkeyLinkAbout")), "plain"));
  const dialog = ask(screen, t("keepPlayer"), el);
}
