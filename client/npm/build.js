/** Builds the npm package's code into `client/lib`. `npm pack` runs it. */
import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { minified, target } from "../targets.js";
import "../words.js";

const here = dirname(fileURLToPath(import.meta.url));
const lib = join(here, "../lib");

const plugin = {
  name: "lucie",
  setup({ onLoad, onResolve }) {
    onLoad({ filter: /\.css$/ }, ({ path }) => ({ contents: minified(path), loader: "text" }));
    onResolve({ filter: /\/parts\.js$/ }, ({ path, resolveDir }) =>
      join(resolveDir, path) === join(here, "../src/element/parts.js")
        ? { path: join(here, "parts.js") }
        : null,
    );
  },
};

const common = {
  absWorkingDir: join(here, ".."),
  outdir: lib,
  bundle: true,
  format: "esm",
  charset: "utf8",
  target,
  // The application's bundler could not follow such an import either.
  logOverride: { "unsupported-dynamic-import": "error" },
};

rmSync(lib, { recursive: true, force: true });
await build({
  ...common,
  entryPoints: { element: "npm/element.js" },
  splitting: true,
  chunkNames: "parts/[name]-[hash]",
  plugins: [plugin],
  inject: ["npm/no-page.js"],
  // The address of a bundle says nothing about the server, so the default is the page's own origin.
  define: { "import.meta.url": "location.origin" },
});
await build({ ...common, entryPoints: { headless: "npm/headless.js" } });
