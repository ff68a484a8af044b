/**
 * The field for a code or a link: on the start screen, and where a mistyped link leads.
 * @import { App, Route } from "./app.js"
 */

import { t } from "#words/shared";
import { codeIn, FOREIGN, readChallenge, readCode } from "../net/invitation.js";
import { h } from "./dom.js";
import { form, submit } from "./forms.js";

/** Why a text cannot be a race's code, or "" if it can. @param {string} typed */
export function codeFault(typed) {
  const code = codeIn(typed);
  const { length } = [...code];
  const character = FOREIGN.exec(code)?.[0];
  if (!code) return t("badCode");
  if (typed.includes("://") && code.startsWith("HTTP")) return t("linkUnknown");
  if (length !== 10) return t("codeLength", { n: length });
  return character ? t(/[O0I1L]/.test(character) ? "codeLookAlike" : "codeCharacter", { character }) : "";
}

/**
 * The server is asked first, so that an unknown code is refused where it can still be corrected.
 * @param {App} app @param {string} typed @returns {Promise<Route>}
 */
export async function findRace(app, typed) {
  const race = readCode(typed);
  const challenge = race ? null : readChallenge(typed);
  if (!race && !challenge) throw new Error(codeFault(typed));
  if (challenge && !/^\w{10}\/./.test(challenge)) throw new Error(t("linkDamaged"));
  await app.api.call("GET", race ? `races/${race}` : `challenges/${challenge}`);
  return race ? { screen: "race", code: race } : { screen: "challenge", game: `${challenge}` };
}

/** @param {App} app @param {string} label @param {(typed: string) => Promise<void>} go @param {string} value */
export function joinForm(app, label, go, value = "") {
  const typing = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };
  const input = h("input", { name: "code", value, ...typing });
  return form(
    app,
    () => go(input.value),
    h("div", "row", h("label", "field", label, input), submit("join", t("join"), "snug")),
  );
}
