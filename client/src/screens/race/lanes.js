/**
 * A live lane for each player, best first. Lanes are kept and changed in place, so a hundred stay cheap.
 * @import { Options, Player } from "../../game/types.js"
 */
import { progress } from "../../game/games.js";
import { distinctNames, placeOf, ranked } from "../../game/standings.js";
import { clockText, t } from "../../text.js";
import { fill, h, set, write } from "../../ui/dom.js";
import { badge } from "../../ui/names.js";

/** A phone shows so many lanes without scrolling. */
const IN_SIGHT = 4;
/** Among them, a longer name needs a line of its own. */
const SHORT_NAME = 4;

/** @param {Player} player @param {Options} options */
function doing({ status, online, layout, time_ms, removed }, options) {
  if (removed) return t("laneRemoved");
  if (status === "won") return `✓ ${clockText(time_ms)}`;
  if (status !== "playing") return t(status);
  return t(!online ? "offline" : options.game === "sprint" ? "playing" : "layout", { n: layout || 1 });
}

/** @param {Player} player @param {() => void} onclick */
function lane(player, onclick) {
  const [place, home, state, bar] = ["place", "home", "state", "bar"].map((look) => h("span", look));
  const name = h("bdi", "name");
  const pick = h("button", { type: "button", onclick }, place, name, badge(player), home, state, bar);
  return { el: h("li", { class: "lane", part: "lane" }, pick), pick, place, name, home, state, bar };
}

/**
 * A lane shows the words of a name that fit. The number that tells it from an equal name stands apart, and stays in sight.
 * @param {HTMLElement} el @param {string} name @param {string} distinct the name with that number, if it has one
 */
function writeName(el, name, distinct) {
  if (el.textContent === distinct) return;
  const number = distinct.slice(name.length);
  fill(set(el, { "data-twin": Boolean(number) }), name, number && h("span", {}, number));
}

/** @param {Options} options @param {(id: string) => void} choose called for a player whose board is to be shown */
export function lanesView(options, choose) {
  const el = h("ol", { class: "lanes", part: "lanes", tabindex: 0, "aria-label": t("players") });
  /** @type {Map<string, ReturnType<typeof lane>>} */
  const lanes = new Map();
  return {
    el,
    /** @param {string} id */
    laneOf: (id) => lanes.get(id)?.el,
    /**
     * @param {Player[]} players @param {string | null} you @param {string | null} watched
     * @param {boolean} all whether lanes without a board can be chosen too
     */
    show(players, you, watched, all) {
      const names = distinctNames(players);
      const few = players.length > 2 && players.length <= IN_SIGHT;
      set(el, { "data-tight": few && Object.values(names).some((name) => name.length > SHORT_NAME) });
      for (const [id, gone] of lanes) {
        if (id in names) continue;
        gone.el.remove();
        lanes.delete(id);
      }
      ranked(players).forEach((player, i) => {
        const { id, status, online, home } = player;
        const view = lanes.get(id) ?? lane(player, () => choose(id));
        lanes.set(id, view);
        write(view.place, player.removed ? "" : placeOf(player, players));
        writeName(view.name, player.name, names[id]);
        write(view.home, home);
        write(view.state, doing(player, options));
        view.bar.style.setProperty("--part", `${progress(home, options)}`);
        set(view.el, {
          "data-player": id,
          "data-you": id === you,
          "data-status": status,
          "data-offline": !online,
          "data-least": player.name.replace(/^(.{8,}?) .*/, "$1…") + names[id].slice(player.name.length),
        });
        set(view.pick, {
          disabled: !all && !player.board && id !== you,
          "aria-current": id === watched && "true",
        });
        if (el.children[i] !== view.el) el.insertBefore(view.el, el.children[i] ?? null);
      });
    },
  };
}
