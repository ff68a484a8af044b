/** What the router may open. */
export { default as styles } from "./start.css";
export { startScreen } from "./start.js";
