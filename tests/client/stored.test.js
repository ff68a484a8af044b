/** What a browser has stored: its players, also refused ones, and its last practice game. */
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Api } from "../../client/src/net/api.js";
import { recall, remember } from "../../client/src/net/storage.js";
import { countWaiting, storageKey } from "../../client/src/ui/waiting-games.js";

const ann = { id: "ann", name: "Ann", token: "ann.token" };
const panda = { id: "panda", name: "Lucky Panda", token: "panda.token" };
let [api, known, changes, servers] = [null, {}, [], 0];

beforeEach(() => {
  [api, known, changes] = [new Api(new URL(`https://cards.example/${servers++}/`), null), {}, []];
  globalThis.fetch = async (url, { method, headers, body }) => {
    const [token, sent] = [headers.Authorization?.slice(7), JSON.parse(body ?? "{}")];
    if (method !== "GET") changes.push([method, sent]);
    if (url.pathname.endsWith("/players")) return Response.json({ id: "new", name: sent.name, token: "new" });
    if (!known[token]) return Response.json({ error: { code: "bad_token" } }, { status: 401 });
    if (method === "PATCH") known[token] = { id: known[token].id, ...sent };
    return Response.json(known[token]);
  };
});

test("a typed name never becomes a player who was refused, and a refresh takes them back", async () => {
  api.player = ann;
  await api.refresh();
  known[ann.token] = ann;
  await api.signIn("Bob");
  assert.deepEqual([api.player.id, api.player.name, api.refused], ["new", "Bob", [ann]]);
  api.player = null;
  await api.refresh();
  assert.deepEqual([api.player, api.refused], [ann, []]);
});

test("a typed name never becomes a stand-in who was refused", async () => {
  api.standIn.refused = [panda];
  known[panda.token] = panda;
  await api.signIn("Bob");
  assert.deepEqual([api.player.name, api.standIn.refused], ["Bob", [panda]]);
});

test("the server hears that an earlier release's stand-in is made up, before the first name", async () => {
  api.standIn.player = known[panda.token] = panda;
  assert.ok(api.standIn.hasMadeUpName);
  await api.register("Ada");
  assert.deepEqual(changes, [
    ["PATCH", { name: "Lucky Panda", made_up: true }],
    ["PATCH", { name: "Ada" }],
  ]);
  assert.deepEqual([api.player.id, api.hasMadeUpName], ["panda", false]);
});

test("a stand-in who was named on another device keeps that name", async () => {
  api.standIn.player = panda;
  known[panda.token] = { ...panda, name: "Ada" };
  await api.standIn.refresh();
  await api.standIn.refresh();
  assert.deepEqual([changes, api.standIn.player.name, api.standIn.hasMadeUpName], [[], "Ada", false]);
});

test("an earlier release's last game waits if it is over and not recorded", () => {
  const won = [..."CDHS"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => `home ${rank}${suit}`));
  const key = storageKey({ api }, "practice");
  assert.deepEqual([recall(key), countWaiting({ api })], [null, 0]);
  for (const [game, waiting] of [
    [{ moves: won }, 1],
    [{ moves: ["build 8D"], resigned: true }, 1],
    [{ moves: won, recorded: true }, 0],
    [{ moves: won, waits: false }, 0],
    [{ moves: [...won.slice(0, 51), "undo", won[50]] }, 0],
  ]) {
    remember(key, { seed: "4", ...game });
    assert.equal(countWaiting({ api }), waiting);
  }
});
