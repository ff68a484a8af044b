"""Starts the Gazette and a Lucie server for it: `python examples/site/run.py`. Nothing outlasts it."""

import argparse
import asyncio
import base64
import contextlib
import secrets
import sys
import tempfile
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from pathlib import Path

import httpx
import uvicorn
from gazette import Gazette

SITES = """
[gazette]
title = "The Gazette's patience"
origins = ["{site}"]
page_url = "{site}/"
login_url = "{site}/login"
secret = "{secret}"
signed_only = true
webhook = "{site}/hooks/lucie"
webhook_secret = "{webhook_secret}"

[gazette.daily]
first = {today}
timezone = "UTC"
difficulty = "easy"
"""

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--port", type=int, default=8080)
parser.add_argument("--lucie-port", type=int, default=8000)
given = parser.parse_args()
site, lucie = f"http://127.0.0.1:{given.port}", f"http://127.0.0.1:{given.lucie_port}"
keys = {
    "secret": secrets.token_urlsafe(32),
    "webhook_secret": "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode(),
}


async def until_ready(server: asyncio.subprocess.Process) -> None:
    async with httpx.AsyncClient(trust_env=False) as http:
        while server.returncode is None:
            await asyncio.sleep(0.2)
            with contextlib.suppress(httpx.TransportError):
                if (await http.get(f"{lucie}/api/sites/gazette")).is_success:
                    return
    raise RuntimeError("Lucie did not start. Its reason is above.")


@contextlib.asynccontextmanager
async def beside_lucie(_: object) -> AsyncIterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        sites = Path(folder, "sites.toml")
        sites.write_text(SITES.format(site=site, today=datetime.now(UTC).date(), **keys))
        flags = ["--port", str(given.lucie_port), "--sites", str(sites)]
        flags += ["--redis", "memory://", "--data", folder]
        server = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "lucie", "serve", *flags, stdout=asyncio.subprocess.DEVNULL
        )
        try:
            await until_ready(server)
            yield
        finally:
            with contextlib.suppress(ProcessLookupError):
                server.terminate()
            await server.wait()


app = Gazette(lucie, **keys).app
app.router.lifespan_context = beside_lucie
uvicorn.run(app, port=given.port, access_log=False)
