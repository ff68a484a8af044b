/** What the router may open. */
export { default as styles } from "./club.css";
export { clubhouseScreen as open } from "./club.js";
