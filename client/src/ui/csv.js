/** @import { Api } from "../net/api.js" */
import { text } from "../text.js";

/**
 * The address of a series' results. An English screen may be that of a German computer, whose Excel counts.
 * @param {Api} api @param {string} code
 */
export const csvUrl = ({ server }, code) =>
  `${server}api/races/${code}/results.csv?lang=${text.locale || navigator.language}`;
