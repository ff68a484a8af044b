/** A series on a race's results, which fetch it when the race is part of one. */
export { default as styles } from "./series.css";
export { seriesView } from "./series.js";
