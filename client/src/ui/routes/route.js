/**
 * Turns a route into the element's attributes or an address on the server, and back, by the table in `screens.js`.
 * @import { Attributes, Route, ScreenName } from "./types.js"
 * @import { No, Row } from "./screens.js"
 */
import { readText, SCREENS } from "./screens.js";

const ROWS = /** @type {[ScreenName, Row<any>][]} */ (Object.entries(SCREENS));
/** @type {Row<any>["attributes"]} */
const READERS = Object.assign({ club: readText, review: readText }, ...ROWS.map(([, row]) => row.attributes));

/** The names of the attributes that choose a screen. */
export const ROUTE = Object.keys(READERS);

/** `lucie-navigate` always has these. Pages compare its details, so the others are there only while they are set. */
const UNSET = {
  race: null,
  watch: false,
  daily: false,
  club: null,
  profile: false,
  challenge: null,
  practice: false,
  learn: false,
};

/** @param {Route} route @returns {Row<any>} */
export const rowOf = (route) => SCREENS[route.screen];

/** The route of the first row that fits. The start screen's always does. @param {(row: Row<any>) => object | No} read @param {object} along */
function firstFit(read, along) {
  const routes = ROWS.flatMap(([screen, row]) => {
    const fields = read(row);
    return fields ? { screen, ...along, ...fields } : [];
  });
  return /** @type {Route} */ (routes[0]);
}

/** @param {Element} element @returns {Attributes} */
export function readAttributes(element) {
  const values = ROUTE.map((name) => [name, READERS[name](element.getAttribute(name))]);
  return { ...UNSET, ...Object.fromEntries(values.filter(([, value]) => value)) };
}

/** @param {Attributes} given */
export const routeIn = (given) =>
  firstFit((row) => row.fromAttributes(given), { club: given.club ?? null, review: given.review ?? null });

/** Every attribute, with null for those that the route does not set. @param {Route} route @returns {Attributes} */
export const attributesOf = (route) => ({
  ...Object.fromEntries(ROUTE.map((name) => [name, null])),
  club: route.club,
  review: route.review,
  ...rowOf(route).toAttributes(route),
});

/** Where an address leads. @param {string} address below the server's root */
export function routeOf(address) {
  const [path, search] = address.split("?");
  const query = new URLSearchParams(search);
  return firstFit((row) => row.fromAddress(path, query), { club: null, review: query.get("review") });
}

/** The address of a route, below the server's root. @param {Route} route */
export function addressOf(route) {
  const [path, ...parameters] = rowOf(route).toAddress(route);
  const query = [...parameters, route.review && `review=${route.review}`].filter(Boolean).join("&");
  return query ? `${path}?${query}` : path;
}
