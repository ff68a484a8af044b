/**
 * `/embed`: a site's owner picks options, sees the result, copies the snippet and learns which flag it needs.
 * @import { Refusal } from "../../net/messages.js"
 */

import { t } from "#words/embed";
import languages from "#words/languages";
import { loadWholeLanguage } from "../../element/language.js";
import { Api } from "../../net/api.js";
import { readCode } from "../../net/invitation.js";
import { PARAMETER, webAddress } from "../../net/links.js";
import { explain, preferred, shipped } from "../../text.js";
import { button, fill, h, set, write } from "../../ui/dom.js";
import { routeOf } from "../../ui/routes/route.js";
import { readSite } from "../../ui/sites.js";
import { withScheme } from "./address.js";
import { frameAddress, frameSnippet, scriptSnippet } from "./snippet.js";

const lang = preferred();
await loadWholeLanguage(lang);
document.documentElement.lang = lang;
document.title = t("embedTitle");

const api = new Api(new URL("../../../", import.meta.url), null);
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const site = `${main.dataset.site}`;

/** @param {string} label @param {HTMLElement} control */
const field = (label, control) => h("label", {}, h("span", {}, label), control);
/** @param {string} name @param {string[]} values */
const menu = (name, ...values) =>
  h(
    "select",
    { name },
    ...values.map((value) => new Option(t(/** @type {any} */ (`embed_${value}`)), value)),
  );
/** @param {string} name */
const line = (name) => h("input", { name, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });

/** What a language calls itself. @param {string} tag */
function ownName(tag) {
  const name = new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
  return name[0].toLocaleUpperCase(tag) + name.slice(1);
}

const show = menu("show", "start", "race", "round", "daily", "clubhouse", "puzzles", "practice", "learn");
const [theme, way] = [menu("theme", "auto", "light", "dark"), menu("way", "script", "iframe")];
const language = fill(
  menu("lang"),
  new Option(t("embed_auto"), ""),
  ...languages.map((tag) => new Option(ownName(tag), tag)),
);
// A page does not always name its language, so the snippet names the owner's, unless that is English.
if (shipped(lang) !== "en") language.value = shipped(lang);
const aboutLanguage = h("p", "about");
const links = menu("links", "page", "server");
const aboutLinks = h("p", "about");
const [race, club, address] = [line("race"), line("club"), line("site")];
const watch = h("input", { type: "checkbox", name: "watch" });
const projector = h("input", { type: "checkbox", name: "projector" });
const siteKey = line("site-key");
const [signed, locked] = ["signed", "locked"].map((name) => h("input", { type: "checkbox", name }));
const aboutKey = h("p", { class: "problem", role: "status" });
const forSigned = h("label", "switch", signed, t("embedSigned"));
const [aboutLocked, aboutWay] = [h("p", "about"), h("p", "about")];
const aboutSigned = h("p", "about");
const problem = h("p", { class: "problem", role: "status" });
const forCode = h("div", {}, field(t("embedRace"), race), problem);
const forRace = h(
  "div",
  {},
  h("label", "switch", watch, t("embedWatch")),
  h("label", "switch", projector, t("embedProjector")),
);
const clubLabel = h("span");
const forClub = h("label", {}, clubLabel, club);
const aboutClub = h("p", "about");
const snippet = h("textarea", { name: "snippet", readonly: true, rows: 6 });
const copier = button("copy", t("copy"), copy);
const copied = h("span", { role: "status" });
const verdict = h("p", { class: "verdict", role: "status" }, t("embedSiteAbout"));
const preview = h("iframe", { title: t("embedPreview"), allow: "clipboard-write; web-share" });

/** A club's link will do, be it the server's or an embedding page's. @param {string} typed */
function clubIn(typed) {
  const url = webAddress(typed);
  if (!url) return typed;
  const address = url.searchParams.get(PARAMETER) ?? /club\/[^/]+\/?$/.exec(url.pathname)?.[0] ?? "";
  return url.searchParams.get("club") ?? routeOf(address).club ?? typed;
}

const typedCode = () => readCode(race.value.replace("round/", "r/"));
const takesCode = () => ["race", "round"].includes(show.value);
const typedKey = () => siteKey.value.trim();
const takesClub = () => show.value === "clubhouse" || (show.value === "daily" && !typedKey());
const canLock = () => show.value !== "start";
const isSigned = () => signed.checked && Boolean(typedKey());

function choices() {
  /** @type {import("./snippet.js").Choices} */
  const chosen = {};
  const code = typedCode();
  const given = club.value.trim();
  if (takesCode()) Object.assign(chosen, code && { [show.value]: code });
  else if (show.value !== "start") chosen[show.value] = true;
  if (chosen.race && projector.checked) chosen.projector = true;
  else if (chosen.race && watch.checked) chosen.watch = true;
  if (takesClub() && given) chosen.club = clubIn(given);
  if (typedKey()) chosen.site = typedKey();
  if (locked.checked && canLock()) chosen.locked = true;
  if (theme.value !== "auto") chosen.theme = theme.value;
  if (language.value) chosen.lang = language.value;
  if (links.value === "server") chosen.links = "server";
  else if (way.value === "iframe" && mayBeFrontPage()) chosen.links = "page";
  return chosen;
}

/** To a frame, a front page's address looks like one that the browser has cut short, unless the snippet vouches for it. */
function mayBeFrontPage() {
  const page = webAddress(withScheme(address.value.trim()));
  return !page || (page.pathname === "/" && !page.search);
}

function update() {
  forRace.hidden = show.value !== "race";
  forCode.hidden = !takesCode();
  forClub.hidden = !takesClub();
  const clubhouse = show.value === "clubhouse";
  write(clubLabel, t(clubhouse ? "embedClubLink" : "embedClub"));
  write(aboutClub, clubhouse ? t(club.value.trim() ? "embedClubOpen" : "embedNoClub") : "");
  const lacksCode = takesCode() && !typedCode();
  write(problem, lacksCode && race.value.trim() ? t("badCode") : "");
  copier.disabled = lacksCode;
  write(copied, "");
  const framed = way.value === "iframe";
  write(aboutLanguage, language.value ? "" : t(framed ? "embedBrowserLanguage" : "embedPageLanguage"));
  write(aboutLinks, framed && links.value === "page" ? t("embedHiddenAddress") : "");
  snippet.value = (framed ? frameSnippet : scriptSnippet)(site, choices(), isSigned());
  locked.disabled = !canLock();
  locked.checked &&= canLock();
  write(aboutLocked, canLock() ? "" : t("embedCannotLock"));
  write(aboutWay, t(framed && !isSigned() ? "embedFrameForgets" : "embedWhichWay"));
  forSigned.hidden = !typedKey();
  write(aboutSigned, isSigned() ? t("embedSignedAbout") : "");
}

async function checkKey() {
  const key = typedKey();
  const fault = key && (await readSite(api, key).then(() => "", explain));
  if (key === typedKey()) write(aboutKey, fault);
}

/** The preview is a frame and would follow this browser's language, which the script's element never does. */
function showPreview() {
  /** @type {import("./snippet.js").Choices} */
  const fallback = way.value === "script" ? { lang: "en" } : {};
  const src = frameAddress(api.server.href.slice(0, -1), { ...fallback, ...choices(), links: "server" });
  if (preview.src !== src) preview.src = src;
}

async function check() {
  const typed = address.value.trim();
  const origin = withScheme(typed);
  /** @type {[boolean | null, ...(string | Node)[]]} */
  const [allowed, ...words] = !typed
    ? [null, t("embedSiteAbout")]
    : await api.call("GET", `origin?${new URLSearchParams({ origin })}`).then(
        (answer) =>
          answer.allowed
            ? [true, t("originAllowed", answer)]
            : [false, t("originRefused", { flag: "" }), h("code", {}, answer.flag)],
        (/** @type {Refusal} */ { code }) => [false, t(code === "unavailable" ? "unreachable" : "originBad")],
      );
  if (typed === address.value.trim())
    fill(set(verdict, { "data-allowed": allowed === null ? null : `${allowed}` }), ...words);
}

async function copy() {
  snippet.select();
  try {
    await navigator.clipboard.writeText(snippet.value);
    write(copied, t("embedCopied"));
  } catch {
    write(copied, t(document.execCommand("copy") ? "embedCopied" : "embedCopyYourself"));
  }
}

let pause = 0;
address.addEventListener("input", () => {
  clearTimeout(pause);
  pause = setTimeout(check, 250);
});
siteKey.addEventListener("change", checkKey);
race.addEventListener("input", showPreview);
fill(
  main,
  h(
    "div",
    { class: "choices", oninput: update, onchange: showPreview },
    h("h1", {}, t("embedTitle")),
    h("div", "pair", field(t("embedShow"), show), field(t("embedWay"), way)),
    aboutWay,
    forCode,
    forRace,
    forClub,
    aboutClub,
    h("div", "pair", field(t("embedTheme"), theme), field(t("embedLanguage"), language)),
    aboutLanguage,
    field(t("embedLinks"), links),
    aboutLinks,
    h("label", "switch", locked, t("embedLocked")),
    aboutLocked,
    field(t("embedKey"), siteKey),
    aboutKey,
    forSigned,
    aboutSigned,
    field(t("embedSite"), address),
    verdict,
    field(t("embedSnippet"), snippet),
    h("p", "copying", copier, copied),
  ),
  preview,
);
update();
showPreview();
