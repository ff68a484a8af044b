/**
 * The field for a club's name.
 * @import { Refusal } from "../net/messages.js"
 */

import { t } from "#words/shared";
import { ApiError } from "../net/api.js";
import { explain } from "../text.js";
import { h } from "./dom.js";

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
