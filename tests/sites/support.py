"""A site's side: its secrets, the identities that it signs, and a receiver of webhooks."""

import asyncio
import base64
import contextlib
import time

import jwt
from standardwebhooks import Webhook

from lucie_protocol.shapes import Identity

SECRET = "a secret that the site shares with the server"
WEBHOOK_SECRET = "whsec_" + base64.b64encode(b"twenty-four bytes or more, this").decode()
GAZETTE = {"origins": ["https://gazette.example"], "secret": SECRET}


def identity(sub="reader-1", name="Ada", *, key=SECRET, algorithm="HS256", **changes):
    claims = {"sub": sub, "name": name, "aud": "gazette", "exp": time.time() + 600} | changes
    return jwt.encode({name: value for name, value in claims.items() if value is not None}, key, algorithm)


async def sign_in(http, sub="reader-1", name="Ada", site="gazette"):
    answer = await http.post(f"/api/sites/{site}/players", json={"identity": identity(sub, name, aud=site)})
    return Identity(**answer.raise_for_status().json())


class Receiver(contextlib.AsyncExitStack):
    """Checks each signature, and answers with `answers` in turn, then with 204."""

    def __init__(self, *answers):
        super().__init__()
        self.answers = list(answers)
        self.heard = asyncio.Queue()
        self.paths = []
        self._tasks = set()

    async def __aenter__(self):
        server = await self.enter_async_context(await asyncio.start_server(self._serve, "127.0.0.1", 0))
        self.callback(lambda: [task.cancel() for task in self._tasks])
        self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/hook/not-for-logs"
        self.settings = {"webhook": self.url, "webhook_secret": WEBHOOK_SECRET}
        return self

    async def next(self):
        """The id and the body of the next webhook."""
        async with asyncio.timeout(60):
            return await self.heard.get()

    def answer_to(self, webhook_id, body):
        return self.answers.pop(0) if self.answers else 204

    async def _serve(self, reader, writer):
        self._tasks.add(asyncio.current_task())
        with (
            contextlib.closing(writer),
            contextlib.suppress(ConnectionError, EOFError, asyncio.CancelledError),
        ):
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            self.paths.append(first.split()[1])
            headers = {name.lower(): value for name, value in (line.split(": ", 1) for line in lines)}
            body = await reader.readexactly(int(headers["content-length"]))
            self.heard.put_nowait(
                heard := (headers["webhook-id"], Webhook(WEBHOOK_SECRET).verify(body, headers))
            )
            answer = self.answer_to(*heard)
            if answer == "hang":
                await reader.read()
            elif answer == "huge":
                writer.write(b"HTTP/1.1 200 OK\r\ncontent-length: 1000000000000\r\n\r\n")
                for _ in range(1000):
                    writer.write(bytes(100_000))
                    await writer.drain()
                self.paths.append("all of it was read")
            elif isinstance(answer, bytes):
                writer.write(b"HTTP/1.1 %b\r\ncontent-length: 0\r\n\r\n" % answer)
            else:
                writer.write(b"HTTP/1.1 %d X\r\nlocation: /elsewhere\r\ncontent-length: 0\r\n\r\n" % answer)
