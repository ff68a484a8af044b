/**
 * A round's page: one deal that each player plays once before it closes, and the results so far.
 * @import { Refusal } from "../../net/messages.js"
 * @import { App, Route } from "../../ui/app.js"
 * @import { Entry } from "../../ui/rounds/types.js"
 */

import { t } from "#words/round";
import { readCode } from "../../net/invitation.js";
import { whenText } from "../../ui/deadlines.js";
import { button, h, write } from "../../ui/dom.js";
import { form, submit } from "../../ui/forms.js";
import { codeFault } from "../../ui/join.js";
import { leaderboardView } from "../../ui/rounds/leaderboard.js";
import { titleOf } from "../../ui/rounds/title.js";
import { readSite } from "../../ui/sites.js";
import { waitFor } from "../../ui/slow.js";
import { Feed } from "./feed.js";
import { offerView } from "./offer.js";

/** @param {App} app @param {Route<"round">} route */
export async function roundScreen(app, { code: typed, start }) {
  const code = readCode(typed);
  if (!code) return showBadCode(app, typed);
  const feed = new Feed(app, code);
  try {
    await waitFor(app, feed.read());
  } catch (error) {
    if (/** @type {Refusal} */ (error).reason !== "no_such_round") throw error;
    return showBadCode(app, code);
  }
  if (feed.running) return feed.play();
  const key = feed.board.site;
  // The site's part brings the styles of its login link.
  const [site] = await Promise.all([
    key ? readSite(app.api, key).catch(() => null) : null,
    key && app.screens.load("site"),
    feed.findClub(),
  ]);
  if (app.signal.aborted) return;

  const el = h("div", "screen round");
  /** @param {Entry} entry */
  const review = ({ race, id, name }) => app.review(`${race}`, id, name);
  const [offer, board] = [offerView(app, feed, el, review, site), leaderboardView(feed, review)];
  const [heading, caption, status] = [h("h1"), h("h2"), h("p", { class: "progress", role: "status" })];
  const { club } = feed;
  const back = club
    ? button("clubhouse", t("roundBack", club), () => app.go({ screen: "club", club: club.club }))
    : button("new", t("toStart"), () => app.go({ screen: "start" }));
  const title = h("p", { dir: "auto" });
  let wasOver = Boolean(feed.board.seed);
  el.append(
    h(
      "div",
      "broadsheet",
      h("header", {}, back, h("hgroup", {}, title, heading)),
      h("div", "column", offer.el),
      h("section", "panel ranking", caption, status, board.el),
    ),
  );

  feed.onChange = () => {
    const { closed, closes_at, seed, running, players } = feed.board;
    const when = whenText(closes_at, "long", feed.now);
    write(title, titleOf(feed.board) ?? "");
    title.hidden = !title.textContent;
    // The club's next deal opens as this one ends.
    if (seed && !wasOver) feed.findClub().then(offer.update);
    wasOver = Boolean(seed);
    write(heading, t(seed ? "roundOver" : closed ? "roundClosed" : "roundHeading", { when }));
    write(caption, t(seed ? "roundResults" : "roundSoFar"));
    const counts = [
      players > 0 && t("roundFinished", { n: players }),
      running > 0 && t("roundPlaying", { n: running }),
    ];
    write(status, seed && players ? t("roundReviews") : counts.filter(Boolean).join(" · "));
    offer.update();
    board.update();
  };
  feed.onChange();
  app.show(el);
  feed.follow();
  if (start && !feed.closed && !feed.board.you?.entry) await feed.play().catch(app.report);
}

/** What is wrong with the code, and a field to correct it. @param {App} app @param {string} typed */
function showBadCode(app, typed) {
  const typing = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };
  const input = h("input", { name: "code", value: typed, ...typing });
  async function open() {
    const round = readCode(input.value);
    if (!round) throw new Error(codeFault(input.value));
    await app.api.call("GET", `rounds/${round}?size=1`);
    app.go({ screen: "round", code: round }, { replace: true });
  }
  const field = h("label", "field", t("roundCode"), input);
  const { el, problem } = form(app, open, h("div", "row", field, submit("join", t("join"), "primary snug")));
  const fault = codeFault(typed);
  const message = fault ? `${t("codeUnknown")} ${fault}` : t("error_no_such_round");
  write(problem, message);
  const leave = button("new", t("toStart"), () => app.go({ screen: "start" }));
  app.show(h("div", "screen middle", h("div", "panel dialog", h("h2", {}, t("linkCheck")), el, leave)));
  app.emit("error", { code: "not_found", message });
}
