/** Calls back a player who is in another tab when the race starts: the tab's title blinks until they look. */

import { sound } from "../../table/settings.js";
import { t } from "../../text.js";

/** Two elements on one page share its title. */
let calling = false;

/** @param {AbortSignal} signal */
export function summon(signal) {
  if (calling || !document.hidden || signal.aborted) return;
  calling = true;
  const { title } = document;
  const calls = ["🔔", "🃏"].map((sign) => `${sign} ${t("summons")}`);
  const blink = () => {
    document.title = calls[document.title === calls[0] ? 1 : 0];
  };
  const timer = setInterval(blink, 1000);
  const over = new AbortController();
  const stop = () => {
    over.abort();
    clearInterval(timer);
    calling = false;
    if (calls.includes(document.title)) document.title = title;
  };
  document.addEventListener("visibilitychange", stop, { signal: over.signal });
  signal.addEventListener("abort", stop, { signal: over.signal });
  blink();
  sound("start");
}
