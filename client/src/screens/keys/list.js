/**
 * The list that `?` opens.
 * @import { Commands } from "../../table/input.js"
 */

import { t } from "#words/keys";
import { ACTIONS, buttonFor } from "../../table/keys.js";
import { ask } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";

/** @param {HTMLElement} screen @param {Commands} commands */
export function listKeys(screen, commands) {
  const rows = [
    ["← → ↑ ↓", t("keys_arrows")],
    [t("keyEnter"), t("keys_play")],
    ["7h", t("keys_type")],
    [`${t("keyShift")} ↑ ↓`, t("keys_depth")],
    ["+ -", t("keys_suit")],
    ["n", t("keys_next")],
    ...Object.keys(ACTIONS).map((key) => [key, buttonFor(commands, key)?.firstChild?.textContent]),
    ["c d h s", t("keys_wanted")],
    ["f", t("keys_foundations")],
    ["p", commands.standings && t("keys_players")],
    [t("keyEscape"), t("keys_cancel")],
    ["?", t("keys_list")],
  ];
  const entries = rows.flatMap(([keys, meaning]) =>
    keys && meaning
      ? [h("dt", {}, ...keys.split(" ").map((key) => h("kbd", {}, key))), h("dd", {}, meaning)]
      : [],
  );
  ask(screen, t("keys"), h("dl", "keys", ...entries));
}
