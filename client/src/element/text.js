/** What an embedding site is told. */
import { extend } from "../text.js";

export const t = extend({
  originRefused: "This site may not use the Lucie server yet. Start the server with: {flag}",
});
