/**
 * The fields for a race's options, for the host in the lobby.
 * @import { GameName, Options } from "../game/types.js"
 */

import { t } from "#words/shared";
import { GAMES } from "../game/games.js";
import { limitText } from "./deal.js";
import { button, fill, h, set } from "./dom.js";
import { markRefused, problemLine } from "./forms.js";

export { dealText, limitText } from "./deal.js";

/** @type {Options} */
export const DEFAULTS = {
  rules: "merci",
  difficulty: "easy",
  time_limit: 900,
  countdown: 3,
  max_players: 100,
  auto_start: null,
  undo: false,
  auto_home: true,
  open_boards: false,
  hints: false,
  title: null,
  races: null,
  reactions: true,
  game: "lucie",
  auto_next: false,
};
const LIMITS = [180, 300, 600, 900, 1800, 3600];
const SERIES = [3, 5];
export const DIFFICULTIES = /** @type {const} */ (["easy", "medium", "hard", "expert", "any", "random"]);
export const GAME_NAMES = /** @type {GameName[]} */ (Object.keys(GAMES));
const SWITCHES = /** @type {const} */ ([
  "undo",
  "hints",
  "auto_home",
  "open_boards",
  "reactions",
  "auto_next",
]);

const MAX_SEED = 64;
const MAX_TITLE = 60;

/** What the server will refuse in a seed, so that it is said while typing, or "". @param {string} typed */
function seedFault(typed) {
  const seed = typed.normalize("NFKC").trim().replace(/\s+/g, " ");
  if ([...seed].length > MAX_SEED) return t("error_seed_length", { limit: MAX_SEED });
  return /\p{Cc}/u.test(seed) ? t("error_seed_character") : "";
}

/**
 * The usual choices, and the present one, which a program may have set to any number.
 * @param {HTMLSelectElement} select @param {number[]} usual @param {number} value @param {(n: number) => string} label
 */
function offer(select, usual, value, label) {
  const all = [...new Set([...usual, value])].sort((a, b) => a - b);
  fill(select, ...all.map((n) => new Option(label(n), `${n}`))).value = `${value}`;
}

/** @param {(game: GameName) => void} [chosen] */
export function gameMenu(chosen) {
  const games = GAME_NAMES.map((name) => new Option(t(`game_${name}`), name));
  return h("select", { name: "game", onchange: (event) => chosen?.(event.target.value) }, ...games);
}

/** @param {(change: Partial<Options>) => void} changed */
export function optionsForm(changed) {
  const game = gameMenu((game) => changed({ game }));
  const rules = h(
    "select",
    { name: "rules", onchange: (event) => changed({ rules: event.target.value }) },
    new Option(t("rules_merci"), "merci"),
    new Option(t("rules_classic"), "classic"),
  );
  const difficulty = h(
    "select",
    { name: "difficulty", onchange: (event) => changed({ difficulty: event.target.value }) },
    ...DIFFICULTIES.map((name) => new Option(t(`difficulty_${name}`), name)),
  );
  const limit = h("select", {
    name: "time_limit",
    onchange: (event) => changed({ time_limit: Number(event.target.value) }),
  });
  const races = h("select", {
    name: "races",
    onchange: (event) => changed({ races: Number(event.target.value) || null }),
  });
  const title = h("input", {
    name: "title",
    autocomplete: "off",
    maxlength: MAX_TITLE,
    onchange: (event) => changed({ title: event.target.value.trim() || null }),
  });
  const problem = problemLine();
  /** @type {HTMLInputElement} */
  const seed = h("input", {
    name: "seed",
    autocomplete: "off",
    oninput() {
      set(difficulty, { disabled: Boolean(seed.value.trim()) });
      const fault = seedFault(seed.value);
      if (fault) markRefused(seed, problem, fault);
    },
    onchange: (event) => changed({ seed: event.target.value.trim() || null }),
  });
  const unchoose = () => {
    seed.value = "";
    seed.dispatchEvent(new Event("input"));
    changed({ seed: null });
  };
  const shuffle = button("shuffle", t("unchoose"), unchoose, "snug");
  const switches = SWITCHES.map((name) =>
    h("input", { type: "checkbox", name, onchange: (event) => changed({ [name]: event.target.checked }) }),
  );
  return {
    el: h(
      "div",
      "options",
      h("label", "field", t("game"), game),
      h("div", "row", h("label", "field", t("rules"), rules), h("label", "field", t("time_limit"), limit)),
      h(
        "div",
        "row",
        h("label", "field", t("difficulty"), difficulty),
        h("label", "field", t("races"), races),
      ),
      h("label", "field", t("newTitle"), title),
      h("div", "row", h("label", "field", t("seed"), seed), shuffle),
      ...SWITCHES.map((name, i) => h("label", "switch", switches[i], t(`allow_${name}`))),
    ),
    /** @param {Options} options @param {boolean} chosen whether there is a seed, which the server keeps secret */
    show(options, chosen) {
      offer(limit, LIMITS, options.time_limit, limitText);
      offer(races, [0, ...SERIES], options.races ?? 0, (n) => t(n ? "racesSeries" : "racesOpen", { n }));
      if (!title.matches(":focus")) title.value = options.title ?? "";
      game.value = options.game;
      set(/** @type {HTMLElement} */ (switches.at(-1)?.parentElement), { hidden: !options.races });
      rules.value = options.rules;
      difficulty.value = options.difficulty;
      // A chosen deal is played as it is.
      difficulty.disabled = chosen;
      seed.placeholder = t(chosen ? "chosen" : "anySeed");
      shuffle.hidden = !chosen;
      for (const [i, name] of SWITCHES.entries()) switches[i].checked = options[name];
    },
  };
}
