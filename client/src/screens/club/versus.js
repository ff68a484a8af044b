/**
 * The reader's head-to-head with one member.
 * @import { Feed } from "./feed.js"
 * @import { Member } from "./types.js"
 */

import { t } from "#words/club";
import { ask } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { numberText } from "./parts.js";

/** @param {Feed} feed @param {HTMLElement} screen @param {Member} member */
export async function showVersus(feed, screen, { id, name }) {
  const { api } = feed.app;
  const path = `club/head-to-head?${feed.query}&player=${id}`;
  const { wins, losses, ties } = await api.call("GET", path, undefined, api.player?.token);
  /** @param {string} label @param {number} n */
  const side = (label, n, leads = false) =>
    h("div", { "data-leads": leads }, h("dt", { dir: "auto" }, label), h("dd", {}, numberText(n)));
  const sides = [
    side(t("clubYou"), wins, wins > losses),
    ties > 0 && side(t("clubVersusTies"), ties),
    side(name, losses, losses > wins),
  ];
  const body =
    wins + losses + ties
      ? h("div", "stack", h("dl", "versus", ...sides), h("small", {}, t("clubVersusAbout")))
      : h("p", {}, t("clubVersusNone"));
  ask(screen, t("clubVersus", { name }), body);
}
