/** What the router may open. */
export { default as styles } from "./round.css";
export { roundScreen } from "./round.js";
