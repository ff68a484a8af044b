"""Java and `curl --http2` offer HTTP/2 over http. The server declines, and reads the body."""

import asyncio
import contextlib
import json
import re

import pytest

BODY = b'{"name": "Ada"}'
SIZED = b"Content-Length: %d\r\n\r\n" % len(BODY), BODY
CHUNKED = b"Transfer-Encoding: chunked\r\n\r\n", b"%x\r\n%s\r\n0\r\n\r\n" % (len(BODY), BODY)
OFFER = (
    b"POST /api/players HTTP/1.1\r\nHost: cards.example\r\nConnection: Upgrade, HTTP2-Settings\r\n"
    b"Upgrade: h2c\r\nHTTP2-Settings: AAMAAABkAAQAoAAAAAIAAAAA\r\n"
)


@contextlib.asynccontextmanager
async def connected(server):
    reader, writer = await asyncio.open_connection("127.0.0.1", int(server.url.rpartition(":")[2]))
    with contextlib.closing(writer):
        yield reader, writer


async def next_answer(reader):
    head = await reader.readuntil(b"\r\n\r\n")
    return json.loads(await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1])))


@pytest.mark.parametrize("ending", [SIZED, CHUNKED], ids=["sized", "chunked"])
async def test_bodies_that_come_with_their_heads_are_read(server, ending):
    request = OFFER + b"".join(ending)
    async with connected(server) as (reader, writer):
        writer.write(request * 2 + request.replace(b"Connection: ", b"Connection: close, "))
        assert [(await next_answer(reader)).get("name") for _ in range(3)] == ["Ada"] * 3


@pytest.mark.parametrize("ending", [SIZED, CHUNKED], ids=["sized", "chunked"])
async def test_a_body_that_comes_later_is_read(server, ending):
    async with connected(server) as (reader, writer):
        writer.write(OFFER + b"Expect: 100-continue\r\n" + ending[0])
        assert b" 100 " in await reader.readuntil(b"\r\n\r\n")
        writer.write(ending[1])
        assert (await next_answer(reader)).get("name") == "Ada"


async def test_the_limit_on_a_body_holds_with_an_offer(server):
    async with connected(server) as (reader, writer):
        writer.write(OFFER + b"Content-Length: 17000\r\n\r\n" + b" " * 17000)
        assert (await next_answer(reader))["error"]["code"] == "too_large"
