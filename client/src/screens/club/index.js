/** What the router may open. */
export { default as styles } from "./club.css";
export { clubhouseScreen } from "./club.js";
