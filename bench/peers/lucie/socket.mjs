// Just enough of a WebSocket client. With a full one the driver needs more CPU than the server, and
// would be what is measured.

import { randomBytes } from "node:crypto";
import { connect } from "node:net";
import { connect as connectSecurely } from "node:tls";
import { fail, HOST } from "../common.mjs";

const [BINARY, CLOSE, PING, PONG] = [0x82, 0x88, 0x89, 0x8a];
const closing = new WeakSet();
const shared = Buffer.allocUnsafe(256 * 1024);

// A client's frame, for a message of under 126 bytes.
export function frame(message, kind = BINARY) {
  if (message.length > 125) fail("a message is too long for this client");
  const mask = randomBytes(4);
  const masked = message.map((byte, at) => byte ^ mask[at % 4]);
  return Buffer.concat([Buffer.from([kind, 0x80 | message.length]), mask, masked]);
}

export function close(socket) {
  closing.add(socket);
  socket.write(frame(Buffer.from([0x03, 0xe8]), CLOSE));
}

// Resolves to a socket that frames can be written to. onMessage() must copy what it keeps.
export function open({ host, port, tls }, path, subprotocol, onMessage) {
  const { promise, resolve } = Promise.withResolvers();
  let rest = null;
  let isOpen = false;

  function readFrames(data, end) {
    if (closing.has(socket)) return end;
    let at = 0;
    while (at + 2 <= end) {
      const short = data[at + 1];
      const start = at + (short < 126 ? 2 : short === 126 ? 4 : 10);
      if (start > end) break;
      const size =
        short < 126 ? short : short === 126 ? data.readUInt16BE(at + 2) : data.readUInt32BE(at + 6);
      if (start + size > end) break;
      if (data[at] === BINARY) onMessage(data, start, start + size);
      else if (data[at] === PING) socket.write(frame(data.subarray(start, start + size), PONG));
      else fail(`the server sent a frame of kind ${data[at]}`);
      at = start + size;
    }
    return at;
  }

  function readHead(data, end) {
    const head = data.latin1Slice(0, end);
    if (!head.endsWith("\r\n\r\n")) return 0;
    if (!head.startsWith("HTTP/1.1 101")) fail(head);
    isOpen = true;
    resolve(socket);
    return end;
  }

  function callback(size) {
    const data = rest ? Buffer.concat([rest, shared.subarray(0, size)]) : shared;
    const end = rest ? data.length : size;
    const read = isOpen ? readFrames(data, end) : readHead(data, end);
    rest = read < end ? Buffer.from(data.subarray(read, end)) : null;
  }

  const options = { host: HOST, port, onread: { buffer: shared, callback }, ...tls };
  const socket = (tls ? connectSecurely : connect)(options).setNoDelay();
  const broken = (error) => closing.has(socket) || fail(error || "a connection closed");
  socket.on("error", broken).on("close", broken);
  const head = [
    `GET ${path} HTTP/1.1`,
    `Host: ${host}`,
    "Upgrade: websocket",
    "Connection: Upgrade",
    `Sec-WebSocket-Key: ${randomBytes(16).toString("base64")}`,
    "Sec-WebSocket-Version: 13",
    `Sec-WebSocket-Protocol: ${subprotocol}`,
  ];
  socket.write(`${head.join("\r\n")}\r\n\r\n`);
  return promise;
}
