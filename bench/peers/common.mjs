// The workload and its measurement, the same for every contestant.

import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

export const HOST = "127.0.0.1";
export const SEATS = 4;

const LAYOUT_CHARS = 26;
const MOVES = ["t1>t4", "s0>w0", "w0>t2", "t6>f1", "t3>t5", "w0>f3", "t7>t1"];
const JOINING_ROOMS = 10;
const DRAIN_MS = 10_000;
const [IDLE_MS, IDLE_TRIES] = [200, 25];
const LEAD_SECS = 3;
const GOLDEN = 0.618034;

// What a peer is sent as its player's nth move.
export const nthMove = (seq) => ({ seq, move: MOVES[seq % MOVES.length] });

export const newProgress = () => ({ home: 0, layout: "0".repeat(LAYOUT_CHARS), moves: 0 });

// The layout changes on every move so that a peer which sends only differences still sends one.
export function applyMove(progress, { seq, move }) {
  if (seq !== progress.moves + 1 || typeof move !== "string") return false;
  progress.moves = seq;
  progress.home = (seq >> 2) % 53;
  progress.layout = (progress.layout + move).slice(-LAYOUT_CHARS);
  return true;
}

export function childConfig() {
  // Without this, a child would outlive a run.mjs that was killed outright.
  process.on("disconnect", () => process.exit(1));
  return JSON.parse(process.argv[2]);
}

export function fail(reason) {
  console.error(reason);
  process.exit(1);
}

const sum = (values) => values.reduce((total, value) => total + value, 0);
const round = (value, digits) => Number(value.toFixed(digits));

function childrenOf(pid) {
  const ofThread = (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8").match(/\d+/g);
  return readdirSync(`/proc/${pid}/task`).flatMap((thread) => ofThread(thread) ?? []);
}

// User and system time of a process and all its descendants, dead or alive, but for a Redis that it
// runs. The driver reads /proc itself so that CPU time and the move count share the same window edges.
function cpuSeconds(pid, without) {
  if (Number(pid) === without) return 0;
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const ticksPerSecond = 100;
  const children = childrenOf(pid).map((child) => cpuSeconds(child, without));
  return sum(fields.slice(11, 15).map(Number)) / ticksPerSecond + sum(children);
}

function rssKb(pid, without) {
  if (Number(pid) === without) return 0;
  const own = Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0); // or it has ended
  return own + sum(childrenOf(pid).map((child) => rssKb(child, without)));
}

// What a server does once, when it starts, is no part of sitting down.
async function untilIdle(pid) {
  for (let before = -1, tries = 0; tries < IDLE_TRIES && before !== cpuSeconds(pid); tries++) {
    before = cpuSeconds(pid);
    await sleep(IDLE_MS);
  }
}

// One person's place in one game. A contestant calls acked() and saw() with counts of moves.
class Seat {
  acks = 0;
  sentAt = [];
  seen = new Map();

  constructor(game, onAck) {
    this.game = game;
    this.onAck = onAck;
  }

  acked(count) {
    if (count !== ++this.acks || count > this.sentAt.length)
      fail(`unexpected acknowledgement of move ${count}`);
    this.game.load.latencies.push(performance.now() - this.sentAt[count - 1]);
    this.game.settle();
    this.onAck();
  }

  // Only a record that advanced counts: a peer that resends whole states earns nothing by it.
  // Each move that it covers has a delay of its own, so merging moves hides none.
  saw(rival, count) {
    const [{ load }, before] = [this.game, this.seen.get(rival) ?? 0];
    if (count <= before || rival === this) return;
    this.seen.set(rival, count);
    load.progressSeen++;
    const now = performance.now();
    for (let move = before; move < count; move++) load.delays.push(now - rival.sentAt[move]);
    this.game.settle(count - before);
  }
}

// One deal in one room. A room's first game begins with `skipped` of its moves made.
class Game {
  #next = null;
  #line = null;
  owed = 0;

  constructor(table, number, share = 0) {
    const { load, players, watchers } = table;
    Object.assign(this, { table, load, number, deal: load.deals[number % load.deals.length] });
    this.skipped = Math.floor(share * this.deal.moves.length);
    this.length = this.deal.moves.length - this.skipped;
    this.players = players.map((player) => new Seat(this, () => load.closedLoop && player.move()));
    this.spectators = Array.from({ length: watchers }, () => new Seat(this));
    this.unplayed = this.length * players.length;
    load.games.add(this);
    this.seated = table.sit(this).then((line) => {
      this.#line = line;
      return line;
    });
  }

  get next() {
    this.#next ??= new Game(this.table, this.number + 1);
    return this.#next;
  }

  // A move that must wait for its seat is late by as much.
  move(seat) {
    const count = this.players[seat].sentAt.push(performance.now());
    this.unplayed--;
    this.owed += this.players.length + this.spectators.length;
    if (this.#line) this.#line.send(seat, count);
    else this.seated.then((line) => line.send(seat, count));
    if (this.length - count <= this.load.lead) void this.next;
  }

  // Each move is owed an acknowledgement, and a sighting by everyone else.
  settle(deliveries = 1) {
    this.owed -= deliveries;
    if (this.owed || this.unplayed) return;
    this.load.games.delete(this);
    this.load.finished++;
    this.#line.leave();
  }
}

class Player {
  game = null;

  constructor(seat) {
    this.seat = seat;
  }

  move() {
    if (this.game.load.stopped) return;
    if (this.game.players[this.seat].sentAt.length === this.game.length) this.game = this.game.next;
    this.game.move(this.seat);
  }

  // Due times are absolute, so that late timers do not lower the offered rate.
  pace(due, periodMs) {
    const tick = () => {
      this.move();
      this.pace(due + periodMs, periodMs);
    };
    setTimeout(tick, Math.max(0, due - performance.now()));
  }
}

function percentiles(name, values) {
  const sorted = Float64Array.from(values).sort();
  const at = (share) => round(sorted[Math.ceil(share * sorted.length) - 1], 2);
  return { [`${name}_p50_ms`]: at(0.5), [`${name}_p99_ms`]: at(0.99) };
}

// A dropped move would otherwise show up only as a lower score, and dropped progress as a higher one.
async function drain(games) {
  const until = performance.now() + DRAIN_MS;
  while ([...games].some((game) => game.owed)) {
    if (performance.now() > until) fail("some moves were never acknowledged, or never seen");
    await sleep(50);
  }
}

// The games of every contestant are as long as Lucie's. A room sits down at its next one just before the
// last ends, so that the pace holds. Rooms begin at different points, so that this falls in any window.
//
// openRoom(seats) resolves to sit(game), which seats game.players and game.spectators, and resolves to
// {send(seat, count), leave(), begin()}. begin() is optional, and is awaited once everyone has joined.
export async function drive(config, openRoom) {
  const { rooms, seats = SEATS, watchers = 0, rate, secs, warm, serverPid, redisPid } = config;
  const load = {
    deals: JSON.parse(readFileSync(config.deals, "utf8")),
    closedLoop: !rate,
    lead: rate ? rate * LEAD_SECS : Number.POSITIVE_INFINITY,
    stopped: false,
    games: new Set(),
    finished: 0,
    latencies: [],
    delays: [],
    progressSeen: 0,
  };
  const tables = Array.from({ length: rooms }, () => ({
    load,
    watchers,
    players: Array.from({ length: seats }, (_, seat) => new Player(seat)),
  }));
  const sample = () => ({
    seconds: performance.now() / 1000,
    acks: load.latencies.length,
    delays: load.delays.length,
    progress: load.progressSeen,
    finished: load.finished,
    server: cpuSeconds(serverPid, redisPid),
    driver: cpuSeconds(process.pid),
    redis: redisPid ? cpuSeconds(redisPid) : 0,
    rssKb: rssKb(serverPid, redisPid),
  });

  await untilIdle(serverPid);
  const empty = sample();
  const waiting = tables.entries();
  const lines = [];
  const joinRooms = async () => {
    for (const [number, table] of waiting) {
      table.sit = await openRoom(seats);
      const game = new Game(table, number, (number * GOLDEN) % 1);
      for (const player of table.players) player.game = game;
      lines.push(await game.seated);
    }
  };
  await Promise.all(Array.from({ length: JOINING_ROOMS }, joinRooms));
  const idle = sample();
  for (const line of lines) await line.begin?.();

  for (const player of tables.flatMap((table) => table.players)) {
    // A random phase keeps paced players from all moving in the same millisecond.
    if (rate) player.pace(performance.now() + (Math.random() * 1000) / rate, 1000 / rate);
    else player.move();
  }
  await sleep(warm * 1000);
  const start = sample();
  await sleep(secs * 1000);
  const end = sample();
  load.stopped = true;
  await drain(load.games);

  const spent = (key) => end[key] - start[key];
  const moves = spent("acks");
  if (!moves || !spent("server")) fail("too little work in the window to measure");
  return {
    players: rooms * seats,
    connections: rooms * (seats + watchers),
    moves,
    games_finished: spent("finished"),
    seconds: round(spent("seconds"), 2),
    moves_per_s: Math.round(moves / spent("seconds")),
    moves_per_cpu_s: Math.round(moves / spent("server")),
    server_cpu_s: round(spent("server"), 2),
    redis_cpu_s: round(spent("redis"), 2),
    driver_cpu_s: round(spent("driver"), 2),
    ...percentiles("ack", load.latencies.slice(start.acks, end.acks)),
    ...percentiles("rival", load.delays.slice(start.delays, end.delays)),
    progress_seen: spent("progress"),
    joining_server_cpu_s: round(idle.server - empty.server, 2),
    joining_redis_cpu_s: round(idle.redis - empty.redis, 2),
    idle_rss_kb: idle.rssKb - empty.rssKb,
    loaded_rss_kb: end.rssKb - empty.rssKb,
  };
}
