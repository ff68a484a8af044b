/** What the element needs for a site, a signed reader or a lock. */
export { enter } from "./enter.js";
export { warnOfForgetting } from "./forgetting.js";
export { admit, refused } from "./refused.js";
export { default as styles } from "./site.css";
