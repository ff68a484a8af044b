import { fork, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fail, HOST } from "./common.mjs";

const USAGE =
  "usage: node run.mjs colyseus|boardgameio DEALS.json [ROOMS=200] [RATE=n] [SECS=5] [WARM=10] [REDIS=1] [PATCH=50]";
const PACKAGES = {
  colyseus: ["@colyseus/core", "@colyseus/schema", "@colyseus/sdk", "@colyseus/ws-transport"],
  boardgameio: ["boardgame.io"],
};
const SETUP_AND_DRAIN_SECS = 60;

function parseArguments([peer, deals, ...pairs]) {
  if (!Object.hasOwn(PACKAGES, peer) || !deals) fail(USAGE);
  const options = { rooms: 200, rate: 0, secs: 5, warm: 10, redis: 0, patch: 0 };
  for (const pair of pairs) {
    const [, name, value] = /^(ROOMS|RATE|SECS|WARM|REDIS|PATCH)=(\d+(?:\.\d+)?)$/.exec(pair) ?? fail(USAGE);
    options[name.toLowerCase()] = Number(value);
  }
  if (!Number.isInteger(options.rooms) || !options.rooms || !options.secs) fail(USAGE);
  if ((options.redis || options.patch) && peer !== "colyseus") fail("REDIS and PATCH apply to colyseus only");
  return { peer, deals, ...options };
}

const options = parseArguments(process.argv.slice(2));
const children = [];
let redisDir;

const { promise: aborted, reject: abort } = Promise.withResolvers();
aborted.catch(() => {});
const unlessAborted = (promise) => Promise.race([promise, aborted]);

function watch(name, child) {
  children.push({ child, closed: new Promise((resolve) => child.on("close", resolve)) });
  child.on("error", abort);
  child.on("exit", (code, signal) => abort(new Error(`${name} exited early (${signal ?? code})`)));
  return child;
}

async function freePort() {
  const probe = createServer().listen(0, HOST);
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

async function startRedis() {
  const port = await freePort();
  redisDir = mkdtempSync(join(tmpdir(), "peer-bench-"));
  const flags = ["--bind", HOST, "--port", port, "--dir", redisDir, "--save", "", "--appendonly", "no"];
  const child = watch("redis-server", spawn("redis-server", flags, { stdio: ["ignore", "pipe", 2] }));
  let version;
  await unlessAborted(
    new Promise((resolve) => {
      createInterface({ input: child.stdout }).on("line", (line) => {
        version ??= /version=([\d.]+)/.exec(line)?.[1];
        if (line.includes("Ready to accept connections")) resolve();
      });
    }),
  );
  return { port, pid: child.pid, version };
}

async function startNode(role, config, execArgv = []) {
  const script = join(import.meta.dirname, options.peer, `${role}.mjs`);
  const child = fork(script, [JSON.stringify(config)], {
    // An inherited DEBUG or NODE_OPTIONS would change what is measured.
    env: { NODE_ENV: "production" },
    execArgv,
    // Standard output is reserved for the result line.
    stdio: ["ignore", 2, 2, "ipc"],
  });
  const [message] = await unlessAborted(once(watch(role, child), "message"));
  return { pid: child.pid, message };
}

function installedVersion(name) {
  const manifest = join(import.meta.dirname, "node_modules", name, "package.json");
  return [name, JSON.parse(readFileSync(manifest, "utf8")).version];
}

async function measure() {
  const { peer, rate } = options;
  const redis = options.redis ? await startRedis() : undefined;
  const server = await startNode("server", { redisPort: redis?.port, patchMs: options.patch });
  const driver = await startNode(
    "driver",
    { ...options, port: server.message.port, serverPid: server.pid, redisPid: redis?.pid },
    // The Colyseus client then uses `ws`, which loads the server harder than Node's own WebSocket.
    ["--no-experimental-websocket"],
  );
  const packages = redis ? [...PACKAGES[peer], "ioredis"] : PACKAGES[peer];
  const versions = {
    node: process.versions.node,
    ...Object.fromEntries(packages.map(installedVersion)),
    ...(redis && { "redis-server": redis.version }),
  };
  return { peer, store: redis ? "redis" : "memory", rate: rate || null, versions, ...driver.message };
}

const limitSecs = options.warm + options.secs + SETUP_AND_DRAIN_SECS;
setTimeout(() => abort(new Error(`no result after ${limitSecs} s`)), limitSecs * 1000).unref();
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => abort(new Error(`stopped by ${signal}`)));
}

try {
  console.log(JSON.stringify(await measure()));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  // Last started, first stopped: nothing gets to complain about losing what it depends on.
  for (const { child, closed } of children.reverse()) {
    child.kill("SIGKILL");
    await closed;
  }
  if (redisDir) rmSync(redisDir, { recursive: true, force: true });
}
