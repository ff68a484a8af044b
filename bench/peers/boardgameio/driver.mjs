import { createRequire } from "node:module";
import { childConfig, drive, fail, HOST, nthMove, SEATS } from "../common.mjs";
import { race } from "./server.mjs";

const require = createRequire(import.meta.url);
const { Client, LobbyClient } = require("boardgame.io/client");
const { SocketIO } = require("boardgame.io/multiplayer");

const config = childConfig();
const server = `http://${HOST}:${config.port}`;
const lobby = new LobbyClient({ server });
// forceNew gives every player its own connection, as separate browsers would have.
const socketOpts = { transports: ["websocket"], perMessageDeflate: false, forceNew: true };

async function joinMatch(matchID, players, seat) {
  const player = players[seat];
  const playerID = String(seat);
  const { playerCredentials } = await lobby.joinMatch(race.name, matchID, { playerID, playerName: playerID });
  const client = Client({
    game: race,
    multiplayer: SocketIO({ server, socketOpts }),
    matchID,
    playerID,
    credentials: playerCredentials,
    debug: false,
  });

  const synced = Promise.withResolvers();
  let acked = 0;
  const unsubscribe = client.subscribe((state) => {
    if (!state) return;
    if (!state.isConnected) fail("a player lost its connection");
    synced.resolve();
    state.G.players.forEach((progress, other) => {
      player.saw(players[other], progress.moves);
    });
    // There is no separate reply: the state update that holds the move acknowledges it.
    while (acked < state.G.players[seat].moves) player.acked(++acked);
  });
  client.start();
  await synced.promise;
  return { client, unsubscribe };
}

async function sit({ players }) {
  const { matchID } = await lobby.createMatch(race.name, { numPlayers: SEATS });
  const lines = [];
  for (const seat of players.keys()) lines.push(await joinMatch(matchID, players, seat));
  return {
    send: (seat, count) => lines[seat].client.moves.play(nthMove(count)),
    leave() {
      for (const { client, unsubscribe } of lines) {
        unsubscribe();
        setImmediate(() => client.stop());
      }
    },
  };
}

process.send(await drive(config, () => sit));
