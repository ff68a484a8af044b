/**
 * Acting as a player on a screen that someone without one can reach. Only they are asked for a name.
 * @import { Refusal } from "../net/messages.js"
 * @import { App } from "./app.js"
 */
import { isUnknownPlayer } from "../net/api.js";
import { t } from "../text.js";
import { h } from "./dom.js";
import { guestName } from "./welcome.js";

/** @param {App} app */
export function newcomer({ api, name: given }) {
  const input = h("input", { name: "name", autocomplete: "nickname", placeholder: guestName() });
  const signIn = async () => api.player ?? api.register(given ?? (input.value.trim() || input.placeholder));
  return {
    field: () => !api.player && !given && h("label", "field", t("yourName"), input),
    signIn,
    /**
     * If the server has lost the remembered player, the same name becomes a new one. A deleted one does not.
     * @template T @param {(token?: string) => Promise<T>} act
     */
    async asPlayer(act) {
      await signIn();
      try {
        return await act(api.player?.token);
      } catch (error) {
        if (!isUnknownPlayer(error) || !api.player) throw error;
        await api.renew(/** @type {Refusal} */ (error));
        if (!api.player) throw error;
        return act(api.player?.token);
      }
    },
  };
}
