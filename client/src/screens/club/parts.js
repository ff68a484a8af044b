/**
 * Small pieces that the club's views share.
 * @import { Child } from "../../ui/dom.js"
 * @import { Feed } from "./feed.js"
 * @import { Member } from "./types.js"
 */

import { t } from "#words/club";
import { isolated, locale } from "../../text.js";
import { button, h, set, write } from "../../ui/dom.js";
import { redraws } from "../../ui/redraw.js";

/** @param {number} n */
export const numberText = (n) => n.toLocaleString(locale());

/** "March 2027". The month is the server's, so no time zone may move it. @param {string} month */
export const monthText = (month) =>
  new Date(month).toLocaleDateString(locale(), { month: "long", year: "numeric", timeZone: "UTC" });

/** "Fri 5 Mar": an instant on this device's calendar, or one of the server's dates. @param {number | string} when */
export const dayText = (when) =>
  new Date(when).toLocaleDateString(locale(), {
    weekday: "short",
    day: "numeric",
    month: "short",
    timeZone: typeof when === "string" ? "UTC" : undefined,
  });

/** "Ann and Ben", or "Ann, Ben and 5 others". @param {string[]} names @param {number} count how many there are in all */
export function namesText(names, most = 3, count = names.length) {
  const listed =
    count > most ? [...names.slice(0, most - 1), t("clubOthers", { n: count - most + 1 })] : names;
  return new Intl.ListFormat(locale()).format(listed.map(isolated));
}

/** One of several buttons with the same action. @param {string} key @param {Parameters<typeof button>} made */
export const keyed = (key, ...made) => set(button(...made), { "data-key": key });

/**
 * What a button does when it asks the server: once at a time, and a refusal is told.
 * @template {unknown[]} Given @param {Feed} feed @param {(...given: Given) => Promise<unknown>} act
 */
export function asking({ app }, act) {
  let busy = false;
  return async (/** @type {Given} */ ...given) => {
    if (busy) return;
    busy = true;
    await act(...given).catch(app.report);
    busy = false;
  };
}

/** Two arrows around a label. @param {"month" | "page"} what @param {HTMLElement} label @param {(by: number) => void} turn */
export function stepper(what, label, turn) {
  /** @param {"back" | "on"} way @param {string} sign @param {number} by */
  function arrow(way, sign, by) {
    const el = button(`${what}-${way}`, sign, () => el.ariaDisabled === "true" || turn(by));
    return set(el, { "aria-label": t(`club_${what}_${way}`) });
  }
  const [back, on] = [arrow("back", "‹", -1), arrow("on", "›", 1)];
  return {
    el: h("div", "steps", back, label, on),
    /** A `disabled` button would lose the focus. @param {boolean} first @param {boolean} last */
    show(first, last) {
      set(back, { "aria-disabled": `${first}`, hidden: first && last });
      set(on, { "aria-disabled": `${last}`, hidden: first && last });
    },
  };
}

/** For comparing names as a reader does, without case or accents. @param {string} name */
export const folded = (name) => name.normalize("NFKD").replace(/\p{M}/gu, "").trim().toLowerCase();

/**
 * The members, with a field to search them when there are more than `most`.
 * @param {Feed} feed @param {string} look @param {number} most @param {(member: Member) => Child} draw
 */
export function memberList(feed, look, most, draw) {
  const input = h("input", { name: "find", autocomplete: "off", oninput: update });
  const field = h("label", "field", t("clubFind"), input);
  const [list, rest] = [h("ul", look), h("small", { role: "status" })];
  const redraw = redraws(list);

  function update() {
    const { members, owner, assists, you } = feed.club;
    const wanted = folded(input.value);
    const found = members.filter(({ name }) => folded(name).includes(wanted));
    const shown = found.slice(0, most);
    field.hidden = members.length <= most && !wanted;
    redraw([shown, owner, assists, you], () => shown.map((member) => h("li", {}, draw(member))));
    const more = found.length > most ? t("clubMore", { n: numberText(found.length - most) }) : "";
    write(rest, found.length ? more : t("clubNoneFound"));
    rest.hidden = field.hidden;
  }

  return { el: h("div", "stack", field, list, rest), update };
}
