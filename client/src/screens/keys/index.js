/** The dialogs that a table fetches when they are first wanted. */
export { default as styles } from "./keys.css";
export { listKeys } from "./list.js";
export { askSettings } from "./settings.js";
