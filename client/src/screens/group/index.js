/** The ways from a race to other people, which it fetches when one is wanted. */

export { askLanguage } from "../../ui/language-picker.js";
export { askChallenge } from "../../ui/sharing.js";
export { accept, keepTogether } from "./keep.js";
export { tell } from "./tell.js";
