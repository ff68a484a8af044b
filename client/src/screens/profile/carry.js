/**
 * Carrying a player between devices. The link has the token in its fragment, which browsers never send.
 * @import { Identity } from "../../net/api.js"
 * @import { App, Route } from "../../ui/app.js"
 */

import { t } from "#words/profile";
import { isUnknownPlayer } from "../../net/api.js";
import { passkeysWork, usePasskey } from "../../net/passkeys.js";
import { stopPush } from "../../net/push.js";
import { recall, remember } from "../../net/storage.js";
import { ask } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { form, submit } from "../../ui/forms.js";
import { linkCard } from "../../ui/sharing.js";
import { ownerOf } from "./record.js";

/** Even in an embed it leads to the server, as a token has no place in another site's address. @param {App} app @param {HTMLElement} screen */
export async function showLink(app, screen, title = t("profileCarry"), about = t("profileCarryAbout")) {
  const { site } = await app.api.call("GET", "daily?size=1");
  const url = `${site}/daily#player=${app.api.player?.token}`;
  const body = h("div", "stack", h("p", {}, about), linkCard(app, url, t("profileLink")));
  ask(screen, title, body);
}

/**
 * Whose token this is, or null.
 * @param {App} app @param {string} text may go on after the token, as a link in a sentence does
 * @returns {Promise<Identity | null>}
 */
async function identify(app, text) {
  const token = /^\w+\.[\w-]+/.exec(text)?.[0];
  if (!token) return null;
  try {
    return { ...(await app.api.call("GET", "me", undefined, token)), token };
  } catch (error) {
    if (isUnknownPlayer(error)) return null;
    throw error;
  }
}

/** @param {App} app @param {string} title @param {string} message @param {HTMLElement[]} ways */
export function tell(app, title, message, ...ways) {
  const panel = h(
    "div",
    "panel dialog message",
    h("h2", {}, title),
    h("p", { role: "status" }, message),
    ...ways,
  );
  app.show(h("div", "screen middle", panel));
}

/** @param {App} app @param {string} label */
export const toDaily = (app, label = t("profileBack"), look = "primary") =>
  button("daily", label, () => app.go({ screen: "daily" }), look);

/**
 * Anyone can send a link, so it never replaces a player unasked.
 * @param {App} app @param {Identity} player @param {Route} then @param {boolean} hasMoved the link is from the server's old address
 */
async function become(app, player, then = { screen: "daily" }, hasMoved = false) {
  await app.api.refresh();
  const current = app.api.player;
  const goOn = (notice = "") => app.go({ ...then, notice }, { replace: true });
  const keptKey = `not moved ${app.api.server} ${player.id}`;
  // The old link may stay pinned in a chat for years, so its question is asked once.
  if (hasMoved && current && [player.id, recall(keptKey)].includes(current.id)) return goOn();
  const adopt = () => {
    replacePlayer(app, player);
    if (!hasMoved) return goOn(t("profileWelcome", player));
    tell(
      app,
      t("movedTitle"),
      t("movedAbout", { name: player.name, address: app.api.server.host }),
      h("p", {}, t("movedAgain")),
      button("continue", t("movedContinue"), () => goOn(), "primary"),
    );
  };
  if (current ? current.id === player.id : !(await hasUnnamedGames(app))) return adopt();
  // After a reload or a slip of the finger, the profile still offers this player.
  if (hasMoved && !app.api.keepsRefused(player)) app.api.refused = [player, ...app.api.refused];
  const keep = () => {
    if (hasMoved) remember(keptKey, current?.id ?? null);
    app.go(then);
  };
  const keepLabel = current ? t("profileKeep", current) : t("profileKeepUnnamed");
  tell(
    app,
    t("profileReplaceTitle", player),
    current ? t("profileReplaceAsk", { current: current.name }) : t("profileReplaceUnnamed"),
    ...(hasMoved ? [h("p", {}, t("movedAsk", player))] : []),
    button(then.screen === "daily" ? "daily" : "cancel", keepLabel, keep),
    button("confirm", t("profileReplace", player), adopt, "primary"),
  );
}

/** Whether a stand-in has finished a game here, or has one under way. @param {App} app */
async function hasUnnamedGames(app) {
  const api = ownerOf(app);
  await api.refresh();
  if (!api.player) return false;
  const { games, open } = await api.call("GET", "me/games?size=1", undefined, api.player.token);
  // A practice game that is under way is kept in this browser, and goes on for the next player.
  return games.length > 0 || open.some((/** @type {{kind: string}} */ { kind }) => kind !== "practice");
}

/** The stand-in goes too, or its games would show again as soon as there is no player. @param {App} app @param {Identity | null} player */
export function replacePlayer({ api, name }, player) {
  if (player?.id !== api.player?.id) stopPush(api).catch(() => {});
  if (player) api.dropRefused(player.token);
  api.player = player;
  if (!name) api.standIn.player = null;
}

/**
 * A button for a player who was set aside, and whom the server knows again beside the present one.
 * The two change places, so neither is lost.
 * @param {App} app
 */
export function earlierPlayer(app) {
  const { api } = app;
  const place = h("div", { class: "stack", hidden: true });
  const owner = ownerOf(app);
  /** @param {Identity} earlier */
  function change(earlier) {
    if (owner.player) owner.refused = [owner.player, ...owner.refused];
    api.standIn.dropRefused(earlier.token);
    if (owner.isStandIn) owner.player = earlier;
    else replacePlayer(app, earlier);
    app.go({ screen: "profile", notice: t("profileWelcome", earlier) }, { replace: true });
  }
  const find = async () =>
    (await owner.findRefused()) ?? (app.name || owner.isStandIn ? undefined : api.standIn.findRefused());
  if (owner.player && !app.signed)
    find().then((earlier) => {
      if (!earlier || earlier.id === owner.player?.id) return;
      const way = button("earlier", t("profileReplace", earlier), () => change(earlier));
      place.append(h("small", {}, t("profileEarlier", earlier)), way);
      place.hidden = false;
    });
  return place;
}

/** The link was opened. @param {App} app @param {string} token @param {Route} then the screen that the link names */
export async function arrive(app, token, then) {
  const player = await identify(app, token);
  const hasMoved = token.endsWith("&moved");
  if (player) await become(app, player, then, hasMoved);
  else if (hasMoved) app.go({ ...then, notice: app.api.player ? "" : t("movedGone") }, { replace: true });
  else tell(app, t("profileElsewhere"), t("profileGone"), toDaily(app));
}

/** By a passkey, or by a link from the other device. An embedding page has its own storage, so there it can only be pasted. @param {App} app @param {HTMLElement} screen @param {Route} [then] */
export function askForLink(app, screen, then) {
  const link = h("input", { name: "link", autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const use = async () => {
    const token = /#player=([\w.~-]+)/.exec(link.value.replace(/\s/g, ""))?.[1];
    if (!token) throw new Error(t("profileBadLink"));
    const player = await identify(app, token);
    if (!player) throw new Error(t("profileGone"));
    await become(app, player, then);
  };
  const byPasskey = async () => {
    const player = await usePasskey(app.api);
    if (!player) throw new Error(t("passkeyNotUsed"));
    await become(app, player, then);
  };
  const passkey =
    passkeysWork(app.api) && form(app, byPasskey, submit("passkey", t("passkeyUse"), "primary")).el;
  const { el } = form(
    app,
    use,
    h("p", {}, t("profileElsewhereAbout")),
    h("label", "field", t("profileLink"), link),
    submit("use", t("profileUse"), passkey ? "" : "primary"),
    h("small", {}, t("profileNoDevice")),
  );
  ask(screen, t("profileElsewhere"), h("div", "stack", passkey, el));
}
