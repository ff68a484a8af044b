/**
 * The dialog for a new deal: the next of a difficulty, one of the ladder by its number, or a typed seed.
 * @import { Grade } from "../../game/types.js"
 * @import { App } from "../../ui/app.js"
 * @import { Games } from "./games.js"
 * @import { Preferences } from "./types.js"
 */

import { t } from "#words/practice";
import { MAX_SEED, normaliseSeed, seedFault } from "../../game/deal.js";
import { ApiError } from "../../net/api.js";
import { ask } from "../../ui/dialog.js";
import { button, fill, h, set, write } from "../../ui/dom.js";
import { form, submit } from "../../ui/forms.js";
import { DIFFICULTIES, gameMenu } from "../../ui/options.js";
import { GRADES, seedsOf } from "./ladder.js";
import { ladderOf } from "./rungs.js";

/**
 * @param {App} app @param {HTMLElement} screen @param {Games} games @param {string} cost of leaving the present game
 * @param {(preferences: Preferences, seed?: string) => void} deal
 */
export function askDeal(app, screen, games, cost, deal) {
  app.say("");
  const rules = h(
    "select",
    { onchange: update },
    new Option(t("rules_merci"), "merci"),
    new Option(t("rules_classic"), "classic"),
  );
  const difficulty = h(
    "select",
    { onchange: update },
    ...DIFFICULTIES.map((name) => new Option(t(`difficulty_${name}`), name)),
  );
  const game = gameMenu(update);
  game.value = games.preferences.game ?? "lucie";
  rules.value = games.preferences.rules;
  difficulty.value = games.preferences.difficulty;
  const seed = h("input", {
    name: "seed",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    oninput: update,
  });
  const chosen = () =>
    /** @type {Preferences} */ ({ game: game.value, rules: rules.value, difficulty: difficulty.value });
  const count = h("small", { role: "status" });
  const rungs = h("div", { class: "rungs", role: "group", "aria-label": t("practiceLadder") });
  const ladder = h("div", "ladder", count, rungs);
  const confirm = submit("confirm", t("practiceDeal"), "primary");

  async function send() {
    if (!seed.value.trim()) return deal(chosen());
    const typed = normaliseSeed(seed.value);
    const reason = seedFault(typed);
    if (reason) throw new ApiError("bad_message", "", { reason, values: { limit: MAX_SEED } });
    deal(chosen(), typed);
  }

  function update() {
    const [name, grade] = [ladderOf(chosen()), /** @type {Grade} */ (difficulty.value)];
    // A chosen deal is played as it is.
    difficulty.disabled = Boolean(seed.value.trim());
    ladder.hidden = !GRADES.includes(grade);
    ladder.inert = difficulty.disabled;
    write(confirm, t("practiceDeal"));
    if (ladder.hidden || ladder.inert) return;
    const [seeds, solved] = [seedsOf(name, grade), games.ladder.solved(name)];
    const next = seeds.indexOf(games.nextSeed(chosen(), grade));
    const all = seeds.map((one, i) =>
      rung(i + 1, solved.includes(one), i === next, () => deal(chosen(), one)),
    );
    const n = seeds.filter((one) => solved.includes(one)).length;
    write(count, t("practiceSolved", { n, of: seeds.length }));
    write(confirm, t("practiceDealNumber", { n: next + 1 }));
    fill(rungs, ...all);
    rungs.scrollTop = all[next].offsetTop - all[0].offsetTop - all[next].offsetHeight;
  }

  rungs.addEventListener("keydown", moveFocus);
  const { el } = form(
    app,
    send,
    h("label", "field", t("game"), game),
    h("div", "row", h("label", "field", t("rules"), rules), h("label", "field", t("difficulty"), difficulty)),
    ladder,
    h("label", "field", t("practiceSeed"), seed),
    cost && h("small", {}, cost),
  );
  el.classList.add("new-deal");
  const { buttons } = ask(screen, t("practiceNew"), el);
  // The dialog's buttons join the form, so that it stays open when a seed is refused.
  buttons.append(confirm);
  el.append(buttons);
  update();
  difficulty.focus({ preventScroll: true });
}

/** @param {number} n @param {boolean} solved @param {boolean} next @param {() => void} deal */
const rung = (n, solved, next, deal) =>
  set(button("rung", `${n}`, deal), {
    "aria-label": t(solved ? "practiceNumberSolved" : "practiceNumber", { n }),
    "aria-current": next && "step",
    "data-solved": solved,
    tabindex: next ? 0 : -1,
  });

/** The ladder is one stop for Tab, and the arrows move within it. @param {KeyboardEvent} event */
function moveFocus(event) {
  const list = /** @type {HTMLElement} */ (event.currentTarget);
  const rungs = /** @type {HTMLElement[]} */ ([...list.children]);
  const columns = rungs.filter(({ offsetTop }) => offsetTop === rungs[0].offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (!step) return;
  event.preventDefault();
  rungs[rungs.indexOf(/** @type {HTMLElement} */ (event.target)) + step]?.focus();
}
