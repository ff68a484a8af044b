/** What the router may open. */
export { default as styles } from "./daily.css";
export { dailyScreen as open } from "./daily.js";
