/**
 * Making a club of those who have just raced, and accepting the offer of one.
 * @import { ServerSeat } from "../../seat/server.js"
 * @import { App } from "../../ui/app.js"
 */

import { t } from "#words/group";
import { clubForm } from "../../ui/club/form.js";
import { ask } from "../../ui/dialog.js";

/** The key of the club that was made for a race, in case its offer was lost. @type {WeakMap<ServerSeat, string>} */
const made = new WeakMap();

/** Join the club that was offered. @param {App} app @param {ServerSeat} seat @param {() => void} then */
export function accept({ api, report }, { offer }, then) {
  return api.call("POST", "me/clubs", { club: offer?.club }, api.player?.token).then(then, report);
}

/** @param {App} app @param {HTMLElement} screen @param {ServerSeat} seat */
export function keepTogether(app, screen, seat) {
  if (seat.offer) return accept(app, seat, () => app.go({ screen: "club", club: seat.offer?.club }));

  /** @param {() => Promise<{club: string}>} make */
  async function offer(make) {
    // Somebody else may have been quicker. Their offer then waits behind this dialog.
    if (!seat.offer) {
      const club = made.get(seat) ?? (await make()).club;
      made.set(seat, club);
      if (!seat.send({ type: "offer_club", club })) return;
    }
    dialog.close();
  }

  const { el, focus } = clubForm(app, t("keepAbout"), offer, { name: seat.race.options.title ?? "" });
  const dialog = ask(screen, t("keepTitle"), el);
  focus();
}
