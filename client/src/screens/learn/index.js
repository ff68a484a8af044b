/** What the router may open. */
export { default as styles } from "./learn.css";
export { learnScreen as open, lobbyLessons } from "./learn.js";
