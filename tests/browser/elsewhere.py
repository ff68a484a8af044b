"""Someone else's site: a second origin that serves whatever a test gives it."""

import asyncio
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from tests.browser.visitor import Visitor


class Site:
    origin = ""
    server = None

    def __init__(self):
        self._files = {}

    def serve(self, path, body, policy=None):
        kind = "text/css" if path.endswith(".css") else "text/html; charset=utf-8"
        head = f"Content-Type: {kind}" + (f"\r\nContent-Security-Policy: {policy}" if policy else "")
        self._files[path] = f"HTTP/1.0 200 OK\r\nCache-Control: no-store\r\n{head}\r\n\r\n{body}"
        return self.origin + path

    def embed(self, body, css="", lang="en"):
        """A page under the contract's strict policy. Its own style sheet is all else that it allows."""
        url = self.server.url
        sheet = self.serve("/page.css", css)
        policy = (
            f"default-src 'none'; script-src {url}; style-src {url} {sheet}; img-src {url}; "
            f"connect-src {url} {url.replace('http', 'ws')}"
        )
        head = f'<!doctype html><html lang="{lang}"><link rel="stylesheet" href="{sheet}">'
        return self.serve(
            "/post", f'{head}<script type="module" src="{url}/lucie.js"></script>{body}', policy
        )

    def frame(self, query="", before="", path="/post", more=""):
        """A page with the iframe that `/embed` writes."""
        source = f'src="{self.server.url}/frame?{query}" referrerpolicy="no-referrer-when-downgrade"'
        return self.serve(
            path, f'<!doctype html>{before}<iframe {source} width="340" height="600" {more}></iframe>'
        )

    async def answer(self, reader, writer):
        request = (await reader.readline()).decode().split()
        while (await reader.readline()).strip():
            pass
        if request:
            writer.write(
                self._files.get(urlsplit(request[1]).path, "HTTP/1.0 204 No Content\r\n\r\n").encode()
            )
        writer.close()


@asynccontextmanager
async def open_site():
    site = Site()
    listener = await asyncio.start_server(site.answer, "127.0.0.1", 0)
    site.origin = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
    try:
        yield site
    finally:
        listener.close()


def framed(visitor):
    """The same person, looking into the page's iframe."""
    return Visitor(visitor.page.frame_locator("iframe"))
