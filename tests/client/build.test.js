import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const client = fileURLToPath(new URL("../../client/", import.meta.url));

/** Each imports only from itself and from those before it. */
const LAYERS = [
  "game",
  "plurals.js",
  "text.js",
  "net",
  "ui",
  "seat",
  "packs",
  "table",
  "screens",
  "element",
  "lucie.js",
  "pages",
];

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath ?? entry.path, entry.name)))
    .sort();

test("client/dist is what the sources give", (t) => {
  const [fresh, dist] = [mkdtempSync(join(tmpdir(), "lucie-")), join(client, "dist")];
  t.after(() => rmSync(fresh, { recursive: true }));
  execFileSync(process.execPath, [join(client, "build.js"), fresh]);
  const advice = "client/dist is out of date: run scripts/bundle, and commit the result";
  assert.deepEqual(filesIn(dist), filesIn(fresh), advice);
  for (const name of filesIn(fresh))
    assert.ok(readFileSync(join(dist, name)).equals(readFileSync(join(fresh, name))), advice);
});

test("imports point one way, no screen imports another, and the table imports no rules", () => {
  const src = join(client, "src");
  const { metafile } = buildSync({
    absWorkingDir: src,
    entryPoints: filesIn(src).filter((name) => name.endsWith(".js")),
    loader: { ".css": "empty" },
    external: ["#words/*"],
    bundle: true,
    splitting: true,
    format: "esm",
    outdir: "unused",
    write: false,
    metafile: true,
  });
  const wrong = Object.entries(metafile.inputs).flatMap(([file, { imports }]) =>
    imports
      .filter(({ path }) => {
        if (path.startsWith("#words/")) return false;
        const [from, to] = [file.split("/"), path.split("/")];
        if (from[0] === "table" && path === "game/rules.js") return true;
        if (from[0] === "screens" && to[0] === "screens") return from[1] !== to[1];
        return !LAYERS.includes(to[0]) || LAYERS.indexOf(to[0]) > LAYERS.indexOf(from[0]);
      })
      .map(({ path }) => `${file} imports ${path}`),
  );
  assert.ok(metafile.inputs["screens/race/race.js"].imports.length > 0);
  assert.deepEqual(wrong, []);
});
