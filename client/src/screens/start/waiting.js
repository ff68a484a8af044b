/**
 * A returning player's main button, and the list beneath it. Both have their room before the server answers.
 * @import { Api } from "../../net/api.js"
 * @import { Refusal } from "../../net/messages.js"
 * @import { App } from "../../ui/app.js"
 * @import { Offer } from "./types.js"
 */

import { t } from "#words/start";
import { whenBack } from "../../net/comeback.js";
import { explain } from "../../text.js";
import { button, h, set, shield } from "../../ui/dom.js";
import { redraws } from "../../ui/redraw.js";
import { offersFor } from "./offers.js";

/** @param {Api} api */
async function readOffers(api) {
  const { id = "", token } = api.player ?? {};
  const get = (/** @type {string} */ path) => api.call("GET", path, undefined, token);
  const [{ open }, { clubs, offer }, day] = await Promise.all(
    ["me/games?size=1", "me/clubs", "daily?size=1"].map(get),
  );
  return offersFor(id, open, clubs, day, offer);
}

/**
 * @param {App} app @param {Api} api the player's, or their stand-in's
 * @param {() => void} quick what the main button does while nothing waits
 */
export function waitingView(app, api, quick) {
  const main = h("section", "panel urgent");
  const list = h("ul", { "aria-label": t("startYours") });
  const words = h("div", { role: "status" });
  const way = h("div", "row");
  const [drawWords, drawWay, drawList] = [words, way, list].map(redraws);
  main.append(words, way);
  /** What is on screen, once the server has answered. */
  let shown = "";
  let asked = 0;

  /** @param {string} title @param {string} detail @param {HTMLElement} [control] */
  function lead(title, detail, control) {
    drawWords([title, detail], () => [h("h2", "name", title), h("p", "name", detail)]);
    drawWay(control?.outerHTML, () => [control]);
  }

  /** @param {Offer} offer @param {Node | string} label @param {string} look */
  const control = ({ action, key, route }, label, look) =>
    set(
      button(action, label, () => app.go(route), look),
      { "data-key": key },
    );

  /** @param {Offer} offer */
  function row(offer) {
    const label = h("span", {}, h("bdi", "name", offer.title), h("small", "name", offer.detail));
    return h("li", { "data-waits": Boolean(offer.call) }, control(offer, label, ""));
  }

  /** @param {Offer[]} offers */
  function draw(offers) {
    set(main, { "data-barred": false });
    const first = offers.find(({ call }) => call);
    if (first?.call) lead(first.title, first.detail, control(first, first.call, "primary"));
    else lead(t("startIdle"), t("startIdleAbout"), button("quick-now", t("quickRace"), quick, "primary"));
    drawList(offers, () => offers.filter((offer) => offer !== first).map(row));
    // A tap that was on its way was meant for what lay there before.
    if (shown && shown !== JSON.stringify(offers)) [main, list].forEach(shield);
    shown = JSON.stringify(offers);
  }

  /** Asking again would not help. A site's signed reader cannot become another player. @param {Refusal} refusal */
  function drawBarred(refusal) {
    const profile = button("afresh", t("toProfile"), () => app.go({ screen: "profile" }), "primary");
    if (app.signed) lead(t("startBarred"), explain(refusal));
    else lead(t("startBarred"), `${explain(refusal)} ${t("startAfresh")}`, profile);
    set(main, { "data-barred": true });
    drawList([], () => []);
    shown = "barred";
  }

  async function read() {
    const turn = ++asked;
    if (!shown) lead(t("startLooking"), "");
    try {
      const offers = await readOffers(api);
      if (turn === asked) draw(offers);
    } catch (error) {
      if (turn !== asked) return;
      const refusal = /** @type {Refusal} */ (error);
      if (refusal.reason === "barred") return drawBarred(refusal);
      if (shown) return;
      lead(t("startUnknown"), explain(refusal), button("retry", t("retry"), read, "primary"));
      whenBack(app, refusal, () => turn === asked && read());
    }
  }

  read();
  return { main, list, read };
}
