/** The words of the list of keys. */
import { extend } from "../../text.js";

export const t = extend({
  keys: "Keys",
  keyEnter: "Enter",
  keyShift: "Shift",
  keyEscape: "Esc",
  keys_arrows: "Choose a fan",
  keys_play: "Play the chosen card",
  keys_type: "Play a card by name: a, 2–10, j, q or k, then c ♣︎, d ♦︎, h ♥︎ or s ♠︎",
  keys_depth: "Go through a fan’s cards",
  keys_suit: "Go to the next higher or lower card in suit",
  keys_next: "Go to the next card that can move",
  keys_foundations: "Read the foundations",
  keys_players: "Read the standings",
  keys_cancel: "Cancel",
  keys_list: "List the keys",
});
