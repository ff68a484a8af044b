"""The manual's examples, and a Node process that a test gives code to."""

import asyncio
import contextlib
import json
import re

from tests.processes import PATIENCE, ROOT

NODE = ("node", "--experimental-websocket")
EXAMPLE_SERVER = "https://cards.example"


def example(language):
    manual = (ROOT / "docs/embedding.md").read_text("utf-8").partition("## The JavaScript package")[2]
    (source,) = re.findall(rf"```{language}\n(.*?)```", manual, re.DOTALL)
    return source


class RefusedError(Exception):
    """A `LucieError`, as `code` or `code/reason`."""


@contextlib.asynccontextmanager
async def console(folder):
    """Yields `await js(code, **globals)`. Afterwards the process must end by itself, without an error."""
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    child = await asyncio.create_subprocess_exec(*NODE, "console.js", cwd=folder, **pipes)

    async def js(code, /, **values):
        child.stdin.write(
            f"{json.dumps(f'Object.assign(globalThis, {json.dumps(values)}); {code}')}\n".encode()
        )
        answer = json.loads(await asyncio.wait_for(child.stdout.readline(), PATIENCE))
        if refusal := answer.get("refused"):
            raise RefusedError("/".join(filter(None, [refusal["code"], refusal.get("reason")])))
        assert "failed" not in answer, answer["failed"]
        return answer["value"]

    try:
        yield js
        await js("globalThis.client?.close()")
        await asyncio.wait_for(child.communicate(b""), PATIENCE)
        assert child.returncode == 0
    finally:
        if child.returncode is None:
            child.kill()
            await child.communicate(b"")
