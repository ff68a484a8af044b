/**
 * The settings. Each takes effect at once, and is kept in this browser.
 * @import { Commands } from "../../table/input.js"
 * @import { Setting } from "../../table/settings.js"
 * @import { Table } from "../../table/table.js"
 */
import { t } from "#words/keys";
import { remember } from "../../net/storage.js";
import { chosen, dress, sound } from "../../table/settings.js";
import { ask } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { listKeys } from "./list.js";

/** @type {Setting[]} */
const SETTINGS = ["wanted", "large", "colours", "calm", "sound"];

/** @param {HTMLElement} screen @param {Table} table @param {Commands} commands @param {HTMLElement[]} more the screen's own buttons */
export function askSettings(screen, table, commands, more) {
  const switches = SETTINGS.map((name) => {
    const onchange = () => {
      remember(`setting ${name}`, box.checked);
      dress(screen);
      table.wanted?.draw();
      if (name === "sound") sound("home");
    };
    const box = h("input", { type: "checkbox", name, checked: chosen(name), onchange });
    return h("label", "switch", box, t(`setting_${name}`));
  });
  const keys = button("keys", t("settingsKeys"), () => listKeys(screen, commands));
  ask(screen, t("settings"), h("div", "options", ...switches, keys, ...more));
}
