/** What the router may open. */
export { default as styles } from "./start.css";
export { startScreen as open } from "./start.js";
