/**
 * Fetches a file that loads later. The npm package has its own version of this file, which a bundler can follow.
 * @import { Parts } from "./router.js"
 * @import { Packs } from "../table/settings.js"
 * @typedef {Parts & Record<`words/${string}`, {default: Record<string, string>}> & Packs} Files
 */
import { ApiError } from "../net/api.js";

/** A browser remembers an import that failed, so each new try needs an address of its own. @type {Record<string, string>} */
const retries = {};

/** @template {keyof Files} Name @param {Name} name @returns {Promise<Files[Name]>} */
export async function fetchPart(name) {
  try {
    return await import(new URL(`${name}.js${retries[name] ?? ""}`, import.meta.url).href);
  } catch {
    retries[name] = `?${Date.now()}`;
    throw new ApiError("not_loaded", "");
  }
}
