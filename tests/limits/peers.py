"""The two sides of each test: a bare connection that does as it is told, and an honest player."""

import asyncio
import contextlib
import json
import socket
from pathlib import Path

from websockets.frames import Frame, Opcode

from lucie_protocol.messages import Error
from tests.processes import PATIENCE, eventually, run
from tests.racing import MERCI_WIN, Table

UPGRADE = (
    "GET /ws/{} HTTP/1.1\r\nHost: lucie\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def frame(data, opcode=Opcode.TEXT, fin=True):
    data = json.dumps(data).encode() if isinstance(data, dict) else data
    return Frame(opcode, data, fin).serialize(mask=True)


def address(text):
    """The header by which a proxy names its client. It is only ever a label: nothing connects to it."""
    return {"x-forwarded-for": text}


async def resident_mib(server):
    with contextlib.suppress(FileNotFoundError):
        return int(Path(f"/proc/{server.pid}/status").read_text().partition("VmRSS:")[2].split()[0]) / 1024
    return int((await run("ps", "-o", "rss=", "-p", server.pid, check=True)).stdout) / 1024


def peak_mib(server):
    return int(Path(f"/proc/{server.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


class Bare:
    """A TCP connection that reads only when asked to."""

    def __init__(self, raw):
        self.raw = raw
        self.loop = asyncio.get_running_loop()
        self.refused = False

    async def send(self, data):
        try:
            async with asyncio.timeout(PATIENCE):
                await self.loop.sock_sendall(self.raw, data)
        except ConnectionError:
            self.refused = True

    async def read(self, until=None):
        """Everything up to these bytes, or to the end of the connection."""
        heard = b""
        with contextlib.suppress(ConnectionError):
            async with asyncio.timeout(PATIENCE):
                while not (until and until in heard) and (more := await self.loop.sock_recv(self.raw, 65536)):
                    heard += more
        return heard

    async def is_reset(self):
        """Wait, without reading a byte, until the server has let go of its end."""
        await eventually(lambda: self.refused or self.raw.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR))


@contextlib.asynccontextmanager
async def bare(server, code=None):
    """With a code, a WebSocket to that race which has said hello as a spectator."""
    with socket.socket() as raw:
        raw.setblocking(False)
        await asyncio.get_running_loop().sock_connect(raw, ("127.0.0.1", server.port))
        peer = Bare(raw)
        if code:
            await peer.send(UPGRADE.format(code).encode())
            assert b" 101 " in await peer.read(b"\r\n\r\n")
            await peer.send(frame({"type": "hello", "watch": True}))
            assert b'"state"' in await peer.read(b'"state"')
        yield peer


@contextlib.asynccontextmanager
async def honest_race(server):
    """Yields a race's code. Ada plays during the block, and must then win with no error or reconnection."""
    async with Table(server.url) as table:
        (ada,) = await table.start("Ada")

        async def play():
            for move in MERCI_WIN[:-1]:
                await ada.play(move)

        async with asyncio.TaskGroup() as group:
            group.create_task(play())
            yield table.code
        await ada.play(MERCI_WIN[-1])
        await ada.until(lambda: ada.me.status == "won")
        assert ada.connections == 1
        assert not [message for message in ada.inbox if isinstance(message, Error)]


async def ask(server, requests):
    """Send `(method, path, headers, body)` requests down one connection. Yields each status and body."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    with contextlib.closing(writer):
        for method, path, headers, body in requests:
            lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
            head = f"{method} {path} HTTP/1.1\r\nHost: lucie\r\n{lines}Content-Length: {len(body)}\r\n\r\n"
            writer.write((head + body).encode())
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            size = int(head.partition(b"content-length:")[2].split()[0])
            yield int(head.split()[1]), json.loads(await reader.readexactly(size))


async def allowed(server, requests):
    """How many requests get through before the first 429, and its message. None if all do."""
    count = 0
    async with contextlib.aclosing(ask(server, requests)) as answers:
        async for status, body in answers:
            if status == 429:
                return count, body["error"]["message"]
            assert status < 500, body
            count += 1
    return count, None
