"""Lucie under /lucie of a FastAPI site. With FastAPI installed, from this folder: `uvicorn app:site`."""

import os

from fastapi import FastAPI
from fastapi.responses import HTMLResponse

from lucie.web import Settings, create_app

# Without REDIS_URL, the data is kept in a folder: LUCIE_DATA, or else the user's data folder.
lucie = create_app(Settings(redis=os.environ.get("REDIS_URL"), data=os.environ.get("LUCIE_DATA")))

# A mounted application gets no lifespan. Lucie starts without one, but this lets it stop tidily.
site = FastAPI(lifespan=lambda _: lucie.router.lifespan_context(lucie))
site.mount("/lucie", lucie)


@site.get("/", response_class=HTMLResponse)
def home() -> str:
    return """<!doctype html>
<html lang="en">
<title>Our club</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<script type="module" src="/lucie/lucie.js"></script>
<lucie-race></lucie-race>
"""
