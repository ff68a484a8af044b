/** What the router may open. */
export { challengeScreen } from "./challenge.js";
