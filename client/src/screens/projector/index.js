/** What the router may open. */
export { default as styles } from "./projector.css";
export { projectorScreen as open } from "./projector.js";
