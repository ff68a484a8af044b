/**
 * What the operator's views have in common.
 * @import { Child } from "../../ui/dom.js"
 * @import { Desk, Place, Run } from "./types.js"
 */

import { t } from "#words/admin";
import { clockText, locale } from "../../text.js";
import { h } from "../../ui/dom.js";

/** @param {Place} place */
export const queryOf = (place) =>
  new URLSearchParams(/** @type {string[][]} */ (Object.entries(place).filter(([, value]) => value)));

/** @param {Place} place @param {Child} label */
export const link = (place, label, look = "") => h("a", { href: `#${queryOf(place)}`, class: look }, label);

/** @param {{id: string, name: string}} player */
export const playerLink = ({ id, name }) => link({ id }, h("bdi", {}, name));

/** @param {string} title @param {Child[]} children */
export const section = (title, ...children) => h("section", "panel", h("h2", {}, title), ...children);

/** @param {HTMLElement[]} rows @param {string} none what to say without any */
export const list = (rows, none) => (rows.length ? h("ul", "rows", ...rows) : h("p", "none", none));

/** @param {Child} title @param {(string | false | null)[]} facts @param {Child[]} buttons */
export const row = (title, facts, ...buttons) =>
  h(
    "li",
    {},
    h("p", {}, h("b", {}, title), h("small", {}, facts.filter(Boolean).join(" · "))),
    buttons.length > 0 && h("div", "measures", ...buttons),
  );

/** @param {number} n */
export const numberText = (n) => n.toLocaleString(locale());

/** @param {string} date */
export const dateText = (date) =>
  new Date(date).toLocaleDateString(locale(), { dateStyle: "medium", timeZone: "UTC" });

/** @param {number} instant */
export const instantText = (instant) =>
  new Date(instant).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });

/** @param {Run} run */
export const runFacts = ({ home, time_ms, suspect, removed }) => [
  t("adminHome", { n: home }),
  clockText(time_ms, true),
  suspect && t("adminSuspect"),
  Boolean(removed) && t("runRemoved"),
];

/** @param {Desk} desk @param {string} path that of the run's mark @param {Run} run */
export const markButton = (desk, path, { suspect }) =>
  desk.button({
    action: suspect ? "clear" : "mark",
    label: t(suspect ? "adminClear" : "adminMark"),
    method: suspect ? "DELETE" : "POST",
    path,
    done: t(suspect ? "adminCleared" : "adminMarked"),
  });

/** @param {Desk} desk @param {{id: string, name: string}} player @param {Run & {date: string, site?: string | null}} entry */
export function entryButtons(desk, { id, name }, entry) {
  const [path, query] = [`daily/${entry.date}/${id}`, queryOf({ site: entry.site })];
  return [
    markButton(desk, `${path}/suspect?${query}`, entry),
    desk.button({
      action: "remove",
      label: t("adminRemove"),
      method: "DELETE",
      path: `${path}?${query}`,
      question: [t("adminRemoveTitle", { name, date: dateText(entry.date) }), t("adminRemoveAsk")],
      done: t("adminRemoved"),
    }),
  ];
}
