/**
 * The dialog that asks when a race is: now, or each on their own clock by tonight or by Sunday.
 * @import { Options } from "../game/types.js"
 * @import { App } from "./app.js"
 */

import { t } from "#words/shared";
import { deadlines, whenText } from "./deadlines.js";
import { ask } from "./dialog.js";
import { button, h } from "./dom.js";
import { form, submit } from "./forms.js";
import { newcomer } from "./newcomer.js";
import { DEFAULTS, DIFFICULTIES, gameMenu } from "./options.js";

/** @type {Partial<Options>} */
const SPRINTS = { game: "sprint", races: 5, auto_next: true };

/** The few options that a race and a round share. `read` gives those that were changed. */
function fewOptions() {
  const title = h("input", { name: "title", autocomplete: "off" });
  const grades = DIFFICULTIES.map((name) => new Option(t(`difficulty_${name}`), name));
  const difficulty = h("select", { name: "difficulty" }, ...grades);
  difficulty.value = DEFAULTS.difficulty;
  const game = gameMenu();
  const helps = /** @type {const} */ (["undo", "hints"]);
  const switches = helps.map((name) => h("input", { type: "checkbox", name }));
  const fields = h(
    "div",
    "options",
    h("label", "field", t("newTitle"), title),
    h("div", "row", h("label", "field", t("game"), game), h("label", "field", t("difficulty"), difficulty)),
    ...helps.map((name, i) => h("label", "switch", switches[i], t(`allow_${name}`))),
  );
  return {
    el: h("details", {}, h("summary", {}, t("options")), fields),
    read: () =>
      /** @type {Partial<Options>} */ ({
        ...(title.value.trim() && { title: title.value.trim() }),
        ...(game.value !== DEFAULTS.game && { game: game.value }),
        ...(difficulty.value !== DEFAULTS.difficulty && { difficulty: difficulty.value }),
        ...Object.fromEntries(switches.filter((box) => box.checked).map(({ name }) => [name, true])),
      }),
  };
}

/**
 * Someone without a player is asked for a name, so there is a player by the time `now` is called.
 * @param {App} app @param {HTMLElement} screen
 * @param {object} how
 * @param {(options: Partial<Options>) => unknown} how.now makes the race and goes to it. What it throws is shown.
 * @param {string | null} [how.club] the key of the club whose round it will be
 */
export function askNewRace(app, screen, { now, club }) {
  const [options, guest] = [fewOptions(), newcomer(app)];

  /** @param {Date} closes */
  async function makeRound(closes) {
    // The dialog may have been left open past the time that it offers.
    const open_for = Math.ceil((closes.getTime() - Date.now()) / 1000);
    if (open_for < 60) throw new Error(t("newTooLate"));
    const body = { ...options.read(), open_for, ...(club && { club }) };
    const { code } = await guest.asPlayer((token) => app.api.call("POST", "rounds", body, token));
    app.go({ screen: "round", code });
  }

  /** @param {Partial<Options>} [more] */
  async function raceNow(more) {
    await guest.asPlayer(async () => now({ ...options.read(), ...more }));
    dialog.close();
  }

  const later = deadlines(new Date()).map(({ action, label, closes }) => {
    const words = h("span", {}, t(label), h("br"), h("small", {}, whenText(closes.getTime(), "short")));
    return button(action, words, () => send(() => makeRound(closes)));
  });
  const first = submit("now", t("newNow"), "primary");
  const { el, send } = form(
    app,
    () => raceNow(),
    guest.field(),
    options.el,
    first,
    h("small", {}, t("newNowAbout")),
    button("sprints", h("span", {}, t("newSprints"), h("br"), h("small", {}, t("newSprintsAbout"))), () =>
      send(() => raceNow(SPRINTS)),
    ),
    h("div", "row", ...later),
    h("small", {}, t("newLaterAbout")),
  );
  const dialog = ask(screen, t("newWhen"), el);
  first.focus({ preventScroll: true });
}
