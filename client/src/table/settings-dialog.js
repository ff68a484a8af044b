/**
 * The settings. Each takes effect at once, and is kept in this browser.
 * @import { Setting } from "./settings.js"
 */
import { remember } from "../net/storage.js";
import { t } from "../text.js";
import { ask } from "../ui/dialog.js";
import { button, h, set } from "../ui/dom.js";
import { chosen, dress, sound } from "./settings.js";

/** @type {Setting[]} */
const SETTINGS = ["colours", "calm", "sound"];

/** @param {HTMLElement} screen @param {() => void} listKeys @param {HTMLElement[]} more the screen's own buttons */
export function settingsButton(screen, listKeys, ...more) {
  const open = () => askSettings(screen, listKeys, more);
  return set(button("settings", "⚙\ufe0e", open, "gear"), { "aria-label": t("settings") });
}

/** @param {HTMLElement} screen @param {() => void} listKeys @param {HTMLElement[]} more */
function askSettings(screen, listKeys, more) {
  const switches = SETTINGS.map((name) => {
    const onchange = () => {
      remember(`setting ${name}`, box.checked || null);
      dress(screen);
      if (name === "sound") sound("home");
    };
    const box = h("input", { type: "checkbox", name, checked: chosen(name), onchange });
    return h("label", "switch", box, t(`setting_${name}`));
  });
  const keys = button("keys", t("settingsKeys"), () => {
    dialog.close();
    listKeys();
  });
  const dialog = ask(screen, t("settings"), h("div", "options", ...switches, keys, ...more));
}
