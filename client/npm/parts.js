/** Replaces `src/element/parts.js`. esbuild turns the pattern into one literal `import()` for each screen and translation. */
import { ApiError } from "../src/net/api.js";

/** @type {Record<string, () => Promise<unknown>>} */
const PACKS = {
  "packs/courts": () => import("../src/packs/courts.js"),
  "packs/large-print": () => import("../src/packs/large-print.js"),
  "packs/sound": () => import("../src/packs/sound.js"),
};

/** @param {string} name */
export async function fetchPart(name) {
  try {
    if (name in PACKS) return await PACKS[name]();
    return await (name.startsWith("words/")
      ? import(`../generated/translations/${name.replace("words/", "")}.js`)
      : import(`../src/screens/${name}/index.js`));
  } catch {
    throw new ApiError("not_loaded", "");
  }
}
