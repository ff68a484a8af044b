/**
 * Who this browser plays as: their record, the name, the way to other devices, and deletion.
 * @import { Identity } from "../../net/api.js"
 * @import { Refusal } from "../../net/messages.js"
 * @import { App } from "../../ui/app.js"
 */

import { t } from "#words/profile";
import { t as siteText } from "#words/site";
import { isDeleted, isUnknownPlayer } from "../../net/api.js";
import { ask } from "../../ui/dialog.js";
import { button, h, set, write } from "../../ui/dom.js";
import { form, submit } from "../../ui/forms.js";
import { lossText } from "../../ui/lost-player.js";
import { Progress } from "../../ui/progress.js";
import { countWaiting } from "../../ui/waiting-games.js";
import { askForLink, earlierPlayer, replacePlayer, showLink, tell, toDaily } from "./carry.js";
import { improvementView } from "./improvement.js";
import { keepPlayer } from "./keep.js";
import { ownerOf, recordView } from "./record.js";

/** For so many ms the screen waits for the record, before it shows what it has. */
const PATIENCE = 1500;

/** Another device may have renamed or deleted the player, so the server is asked first. @param {App} app */
export async function profileScreen(app) {
  const before = app.api.player;
  // If the server cannot be reached, the record says so.
  const refusal = await ownerOf(app)
    .refresh()
    .catch((error) => error);
  await draw(app, lossOf(app, before), refusal?.reason === "barred");
}

/** What to say if there is no player any more. @param {App} app @param {Identity | null} before */
function lossOf({ api, signed }, before) {
  if (before && !api.keepsRefused(before)) return t("profileLost", before);
  return signed ? null : lossText(api, before ?? api.refused[0] ?? null);
}

/**
 * @param {App} app @param {string | null} loss what to say if there is no player any more
 * @param {boolean} barred then a stand-in can be deleted too, as it could never take a name
 */
async function draw(app, loss, barred = false) {
  const { api } = app;
  const { player } = api;
  const owner = ownerOf(app);
  const title = h("h1", { class: "name", dir: "auto" }, player?.name ?? t("profile"));
  const name = h("input", { name: "name", autocomplete: "nickname", value: player?.name ?? app.name });

  /** Shows the truth if the player on screen is gone, or another tab has replaced them. */
  function outdated() {
    if (api.player?.id === player?.id) return false;
    app.say("");
    draw(app, lossOf(app, player));
    return true;
  }

  async function rename() {
    const typed = name.value.trim();
    if (!typed) throw new Error(t("profileNameNeeded"));
    if (outdated()) return;
    if (player) {
      await api.rename(typed);
      if (outdated()) return;
      name.value = api.player?.name ?? typed;
      write(title, name.value);
    } else {
      await api.register(typed);
      await draw(app, null);
    }
    app.say(t("profileRenamed", { name: api.player?.name }));
  }

  async function carry() {
    await api.refresh();
    if (!outdated()) await showLink(app, el);
  }

  async function remove() {
    if (outdated()) return;
    try {
      await api.call("DELETE", "me", undefined, owner.player?.token);
    } catch (error) {
      const refusal = /** @type {Refusal} */ (error);
      // The bar has erased their data, which leaves only the token. A signed reader would get the same one again.
      if (refusal.reason === "barred" && !app.signed) return forget(t("profileForgotten"));
      if (!isUnknownPlayer(refusal)) return app.report(refusal);
      // A player whom the server merely does not know may come back, so is not reported as deleted.
      if (!isDeleted(refusal)) return api.refresh().then(outdated, app.report);
    }
    forget(t("profileDeleted"));
  }

  /** @param {string} message */
  function forget(message) {
    replacePlayer(app, null);
    new Progress(app).forget();
    tell(app, t("profile"), message, toDaily(app));
  }

  const askToRemove = () =>
    ask(el, t("profileDeleteTitle", { name: owner.player?.name }), t("profileDeleteAsk"), [
      t("profileDelete"),
      remove,
    ]);
  const naming = h(
    "div",
    "row",
    h("label", "field", t("yourName"), name),
    submit("rename", t("profileRename"), "snug"),
  );
  const kept = h("p", { class: "terms", hidden: !player?.passkeys }, t("passkeyHas"));
  const showKept = () => set(kept, { hidden: false });
  const unnamed = t(owner.player || countWaiting(app) ? "profileUnnamed" : "profileNobody");
  const account = h(
    "section",
    "panel account",
    !player && (loss ? h("p", { role: "alert" }, loss) : h("small", {}, unnamed)),
    ...(app.signed
      ? [h("p", "terms", siteText("error_name_signed"))]
      : [
          form(app, rename, naming).el,
          h("h2", {}, t("profileDevices")),
          h("p", "terms", t("profileDevicesAbout")),
        ]),
    earlierPlayer(app),
    kept,
    player &&
      !app.signed &&
      button("keep-player", t("keepPlayer"), () => outdated() || keepPlayer(app, el, showKept)),
    player && button("carry", t("profileCarry"), () => carry().catch(app.report)),
    button("elsewhere", t("profileElsewhere"), () => askForLink(app, el)),
    toDaily(app, t("profileBack"), ""),
    (player || barred) && button("delete", t("profileDelete"), askToRemove, "plain"),
  );
  const header = h(
    "header",
    {},
    button("new", t("toStart"), () => app.go({ screen: "start" })),
    title,
  );
  // Dialogs cover `el`, so the scrolling is left to its child.
  const sheet = h("div", "screen profile");
  const el = h("div", "screen", sheet);
  const { summary, games, ready } = recordView(app, sheet);
  sheet.append(h("div", {}, header, summary, improvementView(app, owner), games, account));
  // The record comes above the form, which must not move under a finger.
  await Promise.race([ready, new Promise((late) => setTimeout(late, PATIENCE))]);
  app.show(el);
}
