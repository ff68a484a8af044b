/** What the server's bundle and the npm package are both built for. */
import { bundle } from "lightningcss";

/** The oldest browsers that play. docs/playing.md names them. */
const BROWSERS = { chrome: [110, 0], firefox: [115, 0], safari: [16, 4] };

export const target = Object.entries(BROWSERS).map(([name, version]) => name + version.join("."));

const targets = Object.fromEntries(
  Object.entries(BROWSERS).map(([name, [major, minor]]) => [name, (major << 16) | (minor << 8)]),
);
export const minified = (filename) => bundle({ filename, minify: true, targets }).code;
