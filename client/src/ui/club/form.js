/**
 * The form that makes a club, and its field for the club's name.
 * @import { App } from "../app.js"
 * @typedef {{club: string, name: string, url: string, temporary: boolean}} Made
 * @import { Refusal } from "../../net/messages.js"
 */

import { t } from "#words/shared";
import { ApiError } from "../../net/api.js";
import { explain } from "../../text.js";
import { ownZone } from "../deadlines.js";
import { h } from "../dom.js";
import { form, submit } from "../forms.js";
import { nameForm } from "../welcome.js";

/** @param {string} value */
export function clubNameField(value = "") {
  const input = h("input", { name: "club", value, autocomplete: "off" });
  /** The reason puts the sentence under this field, and not under the player's name. @param {string} message */
  const fault = (message) => new ApiError("", message, { reason: "club_name" });
  return {
    el: h("label", "field", t("clubName"), input),
    input,
    /** @template Answer @param {(name: string) => Promise<Answer>} call */
    async send(call) {
      if (!input.value.trim()) throw fault(t("clubNameNeeded"));
      return call(input.value.trim()).catch((/** @type {Refusal} */ refusal) => {
        throw refusal.reason?.startsWith("name_") ? fault(explain(refusal)) : refusal;
      });
    },
  };
}

/**
 * The player becomes the owner, so someone without one is asked for a name.
 * @param {App} app @param {string} about what a club is good for
 * @param {(make: () => Promise<Made>) => Promise<void>} send runs when the form is sent
 * @param {{name?: string, signIn?: boolean}} how `name` is suggested. `signIn` asks even a player for their name
 */
export function clubForm(app, about, send, { name, signIn } = {}) {
  const { api } = app;
  const field = clubNameField(name);
  const weekly = h("input", { type: "checkbox", name: "weekly", checked: true });
  /** @param {string} name */
  const make = (name) =>
    api.call("POST", "clubs", { name, timezone: ownZone(), weekly: weekly.checked }, api.player?.token);
  const action = () => send(() => field.send(make));
  const { el } =
    signIn || !api.player
      ? nameForm(app, "make", t("clubMake"), action)
      : form(app, action, submit("make", t("clubMake"), "primary"));
  el.prepend(h("p", {}, about), field.el);
  el.querySelector("[data-action=make]")?.before(h("label", "switch", weekly, t("clubWeekly")));
  return { el, focus: () => field.input.focus({ preventScroll: true }) };
}
