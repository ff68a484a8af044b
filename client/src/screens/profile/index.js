/** What the router may open. */

export { arrive, askForLink } from "./carry.js";
export { keepPlayer } from "./keep.js";
export { default as styles } from "./profile.css";
export { profileScreen as open } from "./profile.js";
