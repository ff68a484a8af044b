/**
 * "Have a code?": a race's or a round's code, or a link to a race, a challenge, a round or a club.
 * @import { Refusal } from "../../net/messages.js"
 * @import { App, Route } from "../../ui/app.js"
 */

import { t } from "#words/start";
import { readCode } from "../../net/invitation.js";
import { ask } from "../../ui/dialog.js";
import { codeFault, findRace, joinForm } from "../../ui/join.js";

/** The part of a link after the server's root, also where a site's page carries it. @param {string} typed */
function addressIn(typed) {
  const link = typed.replace(/\p{Cf}/gu, "");
  const carried = /[?&](lucie=[^&#\s]+)/.exec(link)?.[1];
  return carried ? `/${new URLSearchParams(carried).get("lucie")}` : link;
}

/** The key in a club's link, with any punctuation that followed it. @param {string} address */
function clubIn(address) {
  const inPath = /\/club\/([^/?#\s]+)\/?(?:[?#\s]|$)/
    .exec(address)?.[1]
    ?.replace(/[+&]/g, encodeURIComponent);
  const key = /\/(?:club|daily)\/?\?(?:\S*&)?club=([^&#\s]+)/.exec(address)?.[1] ?? inPath;
  return key && new URLSearchParams(`key=${key}`).get("key");
}

/** @param {App} app @param {string} typed @returns {Promise<Route>} */
async function find(app, typed) {
  const address = addressIn(typed);
  const key = clubIn(address);
  if (key) {
    const { club } = await app.api.call("GET", `daily?size=1&club_link=${encodeURIComponent(key)}`);
    return { screen: "club", club: club.club };
  }
  /** @param {string} round @returns {Promise<Route>} */
  const findRound = (round) =>
    app.api.call("GET", `rounds/${round}?size=1`).then(() => ({ screen: "round", code: round }));
  const linked = /\/round\/([\w-]+)\/?(?![\w/-])/.exec(address)?.[1];
  if (linked && codeFault(linked)) throw new Error(codeFault(linked));
  const code = readCode(linked ?? typed);
  if (linked && code) return findRound(code);
  // A round's code looks like a race's.
  return findRace(app, typed).catch(async (/** @type {Refusal} */ refusal) => {
    if (!code || refusal.code !== "no_such_race") throw refusal;
    return findRound(code).catch(() => Promise.reject(refusal));
  });
}

/** @param {App} app @param {HTMLElement} screen */
export function askCode(app, screen) {
  const { el } = joinForm(app, t("codeLabel"), async (typed) => app.go(await find(app, typed)));
  ask(screen, t("startCodeTitle"), el);
  el.querySelector("input")?.focus();
}
