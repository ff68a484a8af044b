/** What the router may open. */
export { default as styles } from "./review.css";
export { reviewScreen, showReview } from "./review.js";
