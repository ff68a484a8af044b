/** What the router may open. */
export { default as styles } from "./learn.css";
export { learnScreen, lobbyLessons } from "./learn.js";
