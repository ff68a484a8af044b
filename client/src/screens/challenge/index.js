/** What the router may open. */
export { challengeScreen as open } from "./challenge.js";
