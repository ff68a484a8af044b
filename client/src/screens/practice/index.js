/** What the router may open. */
export { default as styles } from "./practice.css";
export { practiceScreen as open } from "./practice.js";
export { sendWaiting } from "./unsent.js";
