/**
 * Emoji reactions. Their tray opens over the lanes and each one shows on its sender's, so no card is ever covered.
 * @import { Reaction } from "../../game/types.js"
 * @import { ServerSeat } from "../../seat/server.js"
 * @import { App } from "../../ui/app.js"
 */
import { distinctNames } from "../../game/standings.js";
import { recall, remember } from "../../net/storage.js";
import { t } from "../../text.js";
import { button, h, set, write } from "../../ui/dom.js";

const EMOJI = ["👏", "😮", "😅", "🔥", "🍀", "😭"];
const SHOWN_FOR = 2500;
const MUTED = "reactions muted";

/**
 * @param {App} app @param {ServerSeat} seat @param {HTMLElement} opener the button beside the lanes
 * @param {(id: string) => HTMLElement | undefined} laneOf
 */
export function reactionsView(app, seat, opener, laneOf) {
  /** The reaction on each player's lane. @type {Map<string, HTMLElement>} */
  const shown = new Map();
  const spoken = h("p", { class: "spoken", role: "status" });
  const choices = EMOJI.map((emoji) =>
    button("emoji", emoji, () => {
      seat.send({ type: "react", emoji });
      close();
    }),
  );
  const mute = button("mute", "", () => {
    const muted = !recall(MUTED);
    remember(MUTED, muted || null);
    for (const el of shown.values()) el.remove();
    app.say(t(muted ? "muted" : "unmuted"));
    close();
  });
  const tray = h(
    "div",
    {
      class: "tray",
      role: "group",
      hidden: true,
      "aria-label": t("reactions"),
      onkeydown: (event) => event.key === "Escape" && close(),
    },
    ...choices,
    set(mute, { "aria-label": t("mute"), title: t("mute") }),
  );
  opener.after(tray, spoken);
  /** @param {Event} event */
  const closeFromOutside = (event) =>
    tray.hidden || event.composedPath().some((el) => el === tray || el === opener) || toggle();
  document.addEventListener("pointerdown", closeFromOutside, { signal: app.signal });

  function close() {
    toggle();
    opener.focus({ preventScroll: true });
  }

  function toggle() {
    const muted = Boolean(recall(MUTED));
    tray.hidden = !tray.hidden;
    set(opener, { "aria-expanded": `${!tray.hidden}` });
    write(set(mute, { "aria-pressed": `${muted}` }), muted ? "🔕" : "🔔");
    // Spectators cannot react, but may still mute.
    for (const choice of choices) choice.disabled = seat.watch;
    if (!tray.hidden) choices[0].focus({ preventScroll: true });
  }

  /** @param {Reaction} reaction */
  function show({ player, emoji }) {
    const lane = laneOf(player);
    if (!lane || (recall(MUTED) && player !== seat.you)) return;
    const el = h("span", { class: "reaction", "aria-hidden": "true" }, emoji);
    shown.get(player)?.remove();
    shown.set(player, el);
    lane.append(el);
    write(spoken, t("reacted", { name: distinctNames(seat.race.players)[player], emoji }));
    setTimeout(() => el.remove(), SHOWN_FOR);
  }

  return { toggle, show };
}
