/** What the router may open. */
export { default as styles } from "./puzzles.css";
export { puzzlesScreen as open } from "./puzzles.js";
