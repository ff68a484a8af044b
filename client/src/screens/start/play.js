/**
 * The ways from the start screen into a race. Only those that lead to other people ask for a name.
 * @import { Options } from "../../game/types.js"
 * @import { App } from "../../ui/app.js"
 */

import { t } from "#words/start";
import { raceBot, raceFirstBot, withoutName } from "../../ui/bot-race.js";
import { askLevel } from "../../ui/bots.js";
import { ask } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { form, submit } from "../../ui/forms.js";
import { askNewRace } from "../../ui/new-race.js";
import { newcomer } from "../../ui/newcomer.js";

/** @type {Partial<Options>} */
const CLASS = { races: 3, difficulty: "easy", time_limit: 360, undo: true, reactions: false };

/** @param {App} app @param {HTMLElement} screen */
export function waysToPlay(app, screen) {
  const { api } = app;

  /** One at a time, so that a second tap makes no second race. @param {() => Promise<void>} act */
  async function attempt(act) {
    if (screen.hasAttribute("aria-busy")) return;
    screen.setAttribute("aria-busy", "true");
    await act().catch(app.report);
    screen.removeAttribute("aria-busy");
  }

  function quick() {
    const guest = newcomer(app);
    const join = async () => {
      await guest.signIn();
      app.go({ screen: "race", code: (await api.call("POST", "quick")).code });
    };
    const field = guest.field();
    if (!field) return void attempt(join);
    const about = h("small", {}, t("startNameAbout"));
    ask(screen, t("quickRace"), form(app, join, field, about, submit("join", t("join"), "primary")).el);
    field.querySelector("input")?.focus();
  }

  const bot = () => askLevel(screen, t("raceBot"), (level) => attempt(() => raceBot(app, level)));

  /** @param {boolean} first nobody has played in this browser yet */
  function play(first) {
    const choose = (/** @type {() => unknown} */ then) => () => {
      dialog.close();
      then();
    };
    const learn = choose(() => app.go({ screen: "learn", first }));
    const skip = choose(() => attempt(() => raceFirstBot(app)));
    const ways = first
      ? [
          h("p", {}, t("startLessonAbout")),
          button("learn", t("startLesson"), learn, "primary"),
          button("skip", t("startSkip"), skip),
        ]
      : [
          button("quick", t("quickRace"), choose(quick), "primary"),
          h("small", {}, t("startQuickAbout")),
          button("bot", t("raceBot"), choose(bot)),
          button("learn", t("toLearn"), learn, "plain"),
        ];
    const dialog = ask(screen, t(first ? "startNewHere" : "startPlayNow"), h("div", "stack", ...ways));
    ways.find((way) => way.matches(".primary"))?.focus({ preventScroll: true });
  }

  const friends = () =>
    askNewRace(app, screen, {
      now: async (options) =>
        app.go({ screen: "race", code: (await api.call("POST", "races", options)).code }),
    });

  const host = () =>
    attempt(async () => {
      await withoutName(app);
      app.go({ screen: "projector", code: (await api.call("POST", "races", CLASS)).code });
    });

  return { play, quick, bot, friends, host };
}
