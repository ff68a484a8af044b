/**
 * `/admin`: asks for the key, and shows the view that the address names after its `#`.
 * @import { Refusal } from "../../net/messages.js"
 * @import { App } from "../../ui/app.js"
 * @import { Desk, Place, Step } from "./types.js"
 */

import { t } from "#words/admin";
import { loadWholeLanguage } from "../../element/language.js";
import { Router } from "../../element/router.js";
import { Stage } from "../../element/stage.js";
import { Api, ApiError } from "../../net/api.js";
import { explain as explainToPlayer, preferred } from "../../text.js";
import { ask } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { form, submit } from "../../ui/forms.js";
import styles from "./admin.css";
import { dayView } from "./day.js";
import { overviewView } from "./overview.js";
import { link, queryOf } from "./parts.js";
import { barredView, playerView, searchView } from "./players.js";
import { titlesView } from "./titles.js";

/** In `sessionStorage`, so that the key outlasts a reload but not the tab. */
const STORED = "lucie admin key";

document.documentElement.lang = preferred();
await loadWholeLanguage(preferred());

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const stage = new Stage(main.attachShadow({ mode: "open" }));
stage.adopt(styles);
const api = new Api(new URL("../../../", import.meta.url), null);
/** What forms and the review need of an element. Nothing here has a route or a page around it. */
const app = /** @type {App} */ (
  /** @type {Partial<App>} */ ({
    api,
    amend() {},
    emit() {},
    say: (message) => stage.say(message),
    report: (refusal) => stage.say(explain(refusal)),
  })
);
let key = "";
let visit = new AbortController();
let screen = h("div");
/** A step is under way, so a second tap does nothing. */
let taking = false;

/** @returns {Place} */
const place = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {string} method @param {string} path */
const call = (method, path, token = key) => api.call(method, `admin/${path}`, undefined, token);

/** Here a player who is not found is someone else. @param {Refusal} refusal */
function explain(refusal) {
  return refusal.reason === "unknown_player" ? t("adminNoSuchPlayer") : explainToPlayer(refusal);
}

/** @param {string} given */
function keep(given) {
  key = given;
  try {
    sessionStorage.setItem(STORED, key);
  } catch {
    // With storage blocked, a reload asks again.
  }
}

/** @type {Desk} */
const desk = {
  read: (path) => call("GET", path),
  button: (step) =>
    button(step.action, step.label, () =>
      step.question
        ? ask(screen, step.question[0], h("p", {}, step.question[1]), [step.label, () => take(step)])
        : take(step),
    ),
  replay: (race, player) =>
    button("replay", t("adminReplay"), () => {
      history.pushState({ replay: true }, "", `#${queryOf({ ...place(), run: `${race}/${player}` })}`);
      open();
    }),
};

/** A step whose answer was lost may have been taken, so the view is read again either way. @param {Step} step */
async function take({ method, path, done }) {
  if (taking) return;
  taking = true;
  stage.wait(true);
  const outcome = await call(method, path).then(() => done, explain);
  await open({ inPlace: true });
  stage.say(outcome);
  taking = false;
}

/** @param {string} problem */
function askForKey(problem) {
  const input = h("input", { type: "password", autocomplete: "current-password", required: true });
  const enter = async () => {
    const typed = input.value.trim();
    // A header cannot carry other characters, and the server takes no key that has them.
    if (!/^[ -~]+$/.test(typed)) throw new ApiError("bad_token", "", { reason: "bad_key" });
    await call("GET", "overview", typed);
    keep(typed);
    await open();
  };
  const keyForm = form(
    app,
    enter,
    h("label", "field", t("adminKey"), input),
    submit("enter", t("adminEnter"), "primary"),
  );
  keyForm.problem.append(problem);
  stage.cover();
  stage.show(
    h("div", "screen middle admin", h("div", "panel dialog", h("h1", {}, t("adminTitle")), keyForm.el)),
  );
  input.focus();
}

/** @param {Place} here */
function header({ find }) {
  const input = h("input", {
    name: "q",
    value: find,
    maxlength: 200,
    placeholder: t("adminFindWhat"),
    "aria-label": t("adminFindWhat"),
    autocapitalize: "off",
    spellcheck: "false",
  });
  const search = async () => {
    if (input.value.trim()) location.hash = `${queryOf({ find: input.value.trim() })}`;
  };
  const leave = () => {
    keep("");
    open();
  };
  return h(
    "header",
    {},
    h("h1", {}, link({}, t("adminTitle"))),
    button("refresh", t("adminRefresh"), () => open({ inPlace: true })),
    button("leave", t("adminLeave"), leave),
    form(app, search, h("div", "row", input, submit("find", t("adminFind"), "snug primary"))).el,
  );
}

/** @param {Place} here */
async function view(here) {
  if (here.id) return playerView(desk, here.id);
  if (here.day) return dayView(desk, here);
  if (here.barred) return barredView(desk);
  if (!here.find) return overviewView(desk);
  return (await Promise.all([searchView(desk, here.find), titlesView(desk, here.find)])).flat();
}

/** The review of a run, as its player sees it. @param {string} run `CODE/PLAYER` @param {AbortSignal} signal */
async function showReplay(run, signal) {
  const [race, player] = run.split("/").map(encodeURIComponent);
  const [{ showReview }, review, { name }] = await Promise.all([
    new Router((css) => stage.adopt(css)).load("review"),
    call("GET", `races/${race}/${player}/review`),
    call("GET", `players/${player}`),
  ]);
  const leave = () =>
    history.state?.replay ? history.back() : location.replace(`#${queryOf({ ...place(), run: null })}`);
  const show = (/** @type {HTMLElement} */ el) => signal.aborted || stage.cover(el);
  showReview({ ...app, signal, show }, review, name, { leave, game: run });
}

/** @param {HTMLElement[]} panels @param {boolean} inPlace keep the scrolling */
function draw(panels, inPlace) {
  const top = inPlace ? screen.children[0]?.scrollTop : 0;
  const sheet = h("div", "sheet", header(place()), ...panels);
  screen = h("div", "screen admin", sheet);
  stage.cover();
  stage.show(screen);
  sheet.scrollTop = top;
}

async function open({ inPlace = false } = {}) {
  visit.abort();
  visit = new AbortController();
  const [{ signal }, here] = [visit, place()];
  stage.wait(Boolean(key));
  if (!key) return askForKey("");
  try {
    const panels = await (here.run ? showReplay(here.run, signal) : view(here));
    if (panels && !signal.aborted) draw(panels, inPlace);
  } catch (error) {
    if (signal.aborted) return;
    const refusal = /** @type {Refusal} */ (error);
    if (refusal.reason === "bad_key") {
      keep("");
      askForKey(explain(refusal));
    } else {
      const retry = button("retry", t("retry"), () => open(), "primary");
      draw([h("section", "panel", h("p", { role: "alert" }, explain(refusal)), retry)], false);
    }
  }
  if (!signal.aborted) stage.wait(false);
}

try {
  key = sessionStorage.getItem(STORED) ?? "";
} catch {
  // Storage is blocked.
}
addEventListener("hashchange", () => open());
open();
