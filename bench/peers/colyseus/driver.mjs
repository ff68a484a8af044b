import { Client } from "@colyseus/sdk";
import { childConfig, drive, fail, HOST, nthMove } from "../common.mjs";

const config = childConfig();
const client = new Client(`ws://${HOST}:${config.port}`);

async function sit({ players }) {
  const [bySession, rooms] = [new Map(), []];
  let left = false;
  for (const player of players) {
    const room = await (rooms.length ? client.joinById(rooms[0].roomId) : client.create("race"));
    rooms.push(room);
    bySession.set(room.sessionId, player);
    room.onMessage("ack", (seq) => player.acked(seq));
    room.onMessage("rejected", (seq) => fail(`move ${seq} was rejected`));
    room.onStateChange((state) => {
      state.players.forEach((progress, id) => {
        player.saw(bySession.get(id), progress.moves);
      });
    });
    for (const event of [room.onError, room.onDrop, room.onLeave]) {
      event((code) => left || fail(`a player lost its room (${code})`));
    }
  }
  return {
    send: (seat, count) => rooms[seat].send("move", nthMove(count)),
    leave() {
      left = true;
      for (const room of rooms) room.leave();
    },
  };
}

process.send(await drive(config, () => sit));
