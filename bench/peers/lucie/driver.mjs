// Plays whole, legal games over Lucie's public protocol, and prints the result.

import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Packr } from "msgpackr";
import { drive, fail, HOST } from "../common.mjs";
import { close, frame, open } from "./socket.mjs";

const config = JSON.parse(process.argv[2]);
const codec = new Packr({ useRecords: false, variableMapSize: true, int64AsType: "number" });
const encode = (message) => frame(codec.pack(message));
const { Agent, request } = config.ca ? https : http;
const tls = config.ca && { ca: config.ca, servername: "localhost" };
const agent = new Agent({ keepAlive: true, timeout: 2000, ...tls });
const { port } = config;
const host = `localhost:${port}`;
const PING = encode({ type: "ping" });
const PING_EVERY = 4000;
const JOINING_SPECTATORS = 50;
const SHORTEST_PROGRESS = 100;

async function post(path, body) {
  const options = { host: HOST, port, path: `/api/${path}`, method: "POST", headers: { host }, agent };
  const response = await new Promise((answered) =>
    request(options, answered).on("error", fail).end(JSON.stringify(body)),
  );
  const answer = await json(response);
  if (answer.error?.code === "rate_limited") return sleep(100).then(() => post(path, body));
  return answer.error ? fail(`${path}: ${answer.error.message}`) : answer;
}

// Everyone in a race is sent the same progress, which is decoded once.
function decode(race, data, start, end) {
  if (end - start < SHORTEST_PROGRESS) return codec.unpack(data, { start, end });
  const bytes = data.latin1Slice(start, end);
  if (bytes !== race.lastBytes) {
    race.lastBytes = bytes;
    race.lastMessage = codec.unpack(data, { start, end });
  }
  return race.lastMessage;
}

// Like a browser, it pings, and stays until it has the results.
async function connect(race, hello, seat) {
  const { code, rivals, skipped } = race;
  const [seated, running, begun, finished] = Array.from({ length: 4 }, () => Promise.withResolvers());
  const see = (entries) => {
    for (const { id, moves } of entries) seat.saw(rivals.get(id), moves - skipped);
  };
  const socket = await open({ host, port, tls }, `/ws/${code}`, "lucie.v1.msgpack", (data, start, end) => {
    const message = decode(race, data, start, end);
    if (message.type === "ack") {
      const count = message.seq + 1 - skipped;
      if (count > 0) seat.acked(count);
      else if (count === 0) begun.resolve();
    } else if (message.type === "progress") see(message.players);
    else if (message.type === "state") {
      see(message.race.players);
      seated.resolve();
      if (message.race.phase === "running") running.resolve();
      if (message.race.phase === "finished") finished.resolve();
    } else if (message.type !== "pong") fail(JSON.stringify(message));
  });
  socket.write(encode({ type: "hello", ...hello }));
  await seated.promise;
  const ping = () => {
    socket.write(PING);
    timer = setTimeout(ping, PING_EVERY);
  };
  let timer = setTimeout(ping, Math.random() * PING_EVERY);
  const leave = async () => {
    await finished.promise;
    clearTimeout(timer);
    close(socket);
  };
  return { socket, leave, running: running.promise, begun: begun.promise };
}

async function sit(identities, { players, spectators, deal, skipped }) {
  deal.frames ??= deal.moves.map((move, seq) => encode({ type: "move", seq, move }));
  const { code } = await post("races", { seed: deal.seed, countdown: 0, time_limit: 3600 });
  const rivals = new Map(identities.map(({ id }, seat) => [id, players[seat]]));
  const race = { code, rivals, skipped, lastBytes: "", lastMessage: null };
  const lines = [];
  for (const [seat, { token }] of identities.entries())
    lines.push(await connect(race, { token }, players[seat]));
  const playing = [...lines];
  const waiting = spectators.values();
  const watch = async () => {
    for (const spectator of waiting) lines.push(await connect(race, { watch: true }, spectator));
  };
  await Promise.all(Array.from({ length: JOINING_SPECTATORS }, watch));
  lines[0].socket.write(encode({ type: "start" }));
  await Promise.all(lines.map((line) => line.running));
  return {
    send: (seat, count) => playing[seat].socket.write(deal.frames[skipped + count - 1]),
    leave: () => lines.map((line) => line.leave()),
    async begin() {
      for (const { socket } of playing) socket.write(Buffer.concat(deal.frames.slice(0, skipped)));
      if (skipped) await Promise.all(playing.map((line) => line.begun));
    },
  };
}

async function openRoom(seats) {
  const names = Array.from({ length: seats }, (_, seat) => `Player ${seat}`);
  const identities = await Promise.all(names.map((name) => post("players", { name })));
  return (game) => sit(identities, game);
}

// The solver's process and its grading of these seeds are costs of dealing, and not of a connection.
for (const { seed } of JSON.parse(readFileSync(config.deals, "utf8"))) await post("races", { seed });
const result = await drive(config, openRoom);
process.stdout.write(`${JSON.stringify(result)}\n`, () => process.exit());
