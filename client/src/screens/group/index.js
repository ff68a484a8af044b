/** The ways from a race to other people, which it fetches when one is wanted. */
export { askChallenge } from "../../ui/sharing.js";
export { accept, keepTogether } from "./keep.js";
export { tell } from "./tell.js";
