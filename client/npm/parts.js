/** Replaces `src/element/parts.js`. esbuild turns the pattern into one literal `import()` for each screen and translation. */
import { ApiError } from "../src/net/api.js";

/** @param {string} name */
export async function fetchPart(name) {
  try {
    return await (name.startsWith("words/")
      ? import(`../generated/translations/${name.replace("words/", "")}.js`)
      : import(`../src/screens/${name}/index.js`));
  } catch {
    throw new ApiError("not_loaded", "");
  }
}
