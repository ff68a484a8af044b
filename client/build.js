/** Joins and minifies `src` into `dist`, or into the folder given. `scripts/bundle` runs it. */
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build, transform } from "esbuild";
import { minify } from "terser";
import { minified, target } from "./targets.js";
import { serverWords, translations } from "./words.js";

const here = dirname(fileURLToPath(import.meta.url));
const [src, dist] = [join(here, "src"), resolve(process.argv[2] ?? join(here, "dist"))];

/** The race and the element are always loaded. Each other screen is a file of its own. */
const LATER = readdirSync(join(src, "screens")).filter((name) => name !== "race");
const SCRIPTS = {
  lucie: "lucie.js",
  page: "pages/page.js",
  offline: "pages/offline.js",
  upgrades: "pages/upgrades.js",
  "frame/frame": "pages/frame.js",
  "embed/builder": "pages/embed/builder.js",
  "admin/admin": "pages/admin/admin.js",
  ...Object.fromEntries(LATER.map((name) => [name, `screens/${name}/index.js`])),
};
const WORDS = Object.fromEntries(
  translations.map((name) => [`words/${name}`, `../generated/translations/${name}.js`]),
);
const SHEETS = {
  "page.css": "pages/page.css",
  "offline.css": "pages/offline.css",
  "embed/builder.css": "pages/embed/builder.css",
  ...Object.fromEntries(
    readdirSync(join(src, "pages/reading")).map((name) => [`reading/${name}`, `pages/reading/${name}`]),
  ),
};
/** Scripts that import nothing. */
const ALONE = ["worker/worker.js", "pages/moved.js"];
/** Each is one file that shares nothing, so that a race can fetch it alone. */
const PACKS = ["packs/courts.js", "packs/large-print.js", "packs/sound.js"];
const COPIED = ["element.d.ts", "icon.svg", "icons", "unfurl"];

const entries = Object.values(SCRIPTS).map((path) => join(src, path));
const plugin = {
  name: "lucie",
  setup({ onLoad }) {
    onLoad({ filter: /\.css$/ }, ({ path }) => ({ contents: minified(path), loader: "text" }));
    // esbuild makes a file for each set of entries that share code. If all share the whole race, it stays one file.
    const race = `import ${JSON.stringify(join(src, "element/element.js"))};`;
    // Likewise, all that the start screen needs stays one file if every later screen shares it.
    const start = `import ${JSON.stringify(join(src, SCRIPTS.start))};`;
    onLoad({ filter: /\.js$/ }, ({ path }) => {
      if (!entries.includes(path)) return;
      const isLater = LATER.some((name) => name !== "start" && path === join(src, SCRIPTS[name]));
      return { contents: race + (isLater ? start : "") + readFileSync(path, "utf8") };
    });
  },
};

const common = {
  absWorkingDir: src,
  outdir: dist,
  bundle: true,
  minify: true,
  format: "esm",
  charset: "utf8",
  target,
  plugins: [plugin],
  write: false,
};
const { outputFiles, metafile } = await build({
  ...common,
  entryPoints: { ...SCRIPTS, ...WORDS },
  splitting: true,
  metafile: true,
});
outputFiles.push(...(await build({ ...common, entryPoints: PACKS, outbase: src })).outputFiles);

const files = Object.fromEntries(outputFiles.map(({ path, contents }) => [path, contents]));
for (const [name, path] of Object.entries(SHEETS)) files[join(dist, name)] = minified(join(src, path));
for (const path of ALONE) {
  const source = readFileSync(join(src, path), "utf8");
  files[join(dist, basename(path))] = (await transform(source, { minify: true, target })).code;
}
// For each script, the shared files that it imports, so that a page can ask for them all at once.
const imports = Object.entries(metafile.outputs).map(([path, output]) => [
  resolve(src, path)
    .slice(dist.length + 1)
    .replaceAll("\\", "/"),
  output.imports.map((imported) => basename(imported.path)),
]);
// Terser takes seconds, and saves a further 3%. That is worth it for the one file that every race loads.
for (const name of Object.fromEntries(imports)["lucie.js"].filter((name) => name.startsWith("chunk-"))) {
  const source = Buffer.from(files[join(dist, name)]).toString();
  files[join(dist, name)] = (
    await minify(source, { module: true, ecma: 2020, compress: { passes: 2 } })
  ).code;
}
files[join(dist, "imports.json")] = `${JSON.stringify(Object.fromEntries(imports), null, 2)}\n`;
files[join(dist, "words.json")] = `${JSON.stringify(serverWords())}\n`;

rmSync(dist, { recursive: true, force: true });
for (const [path, contents] of Object.entries(files)) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}
for (const name of COPIED) cpSync(join(src, name), join(dist, name), { recursive: true });

// By this, a server in a checkout tells that a source has been edited since.
const digest = createHash("sha256");
const sources = readdirSync(src, { recursive: true }).map((name) => name.replaceAll("\\", "/"));
for (const name of sources.filter((name) => /(^|\/)[^./][^/]*\.(js|css|ts|svg|png|pot?)$/.test(name)).sort())
  digest.update(name).update(readFileSync(join(src, name)));
writeFileSync(join(dist, "sources.sha256"), `${digest.digest("hex")}\n`);
