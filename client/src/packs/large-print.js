/** The large-print pack, which is fetched only once it is chosen. */
import { adopt } from "./adopt.js";
import styles from "./large-print.css";

/** @param {ShadowRoot} root */
export const install = (root) => adopt(root, styles);
