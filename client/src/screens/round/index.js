/** What the router may open. */
export { default as styles } from "./round.css";
export { roundScreen as open } from "./round.js";
