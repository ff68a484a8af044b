"""Which language a page is made in, and that language's words.

Each language has a folder in `templates/`: `words.toml` for short texts, and a file for each long page.
"""

import re
import tomllib
from importlib.resources import files
from typing import Any

from starlette.requests import Request

LANGUAGES = ("en", "fr")
"""The first is for a reader who asks for none of them."""
MAX_HEADER_CHARACTERS = 1000

Words = dict[str, Any]

WORDS: dict[str, Words] = {
    language: tomllib.loads((files("lucie.web") / "templates" / language / "words.toml").read_text("utf-8"))
    for language in LANGUAGES
}

_WISH = re.compile(r"([a-z]+)(?:[-_][a-z0-9-]+)?\s*(?:;\s*q=([01](?:\.[0-9]*)?))?")


def language_of(request: Request) -> str:
    """The language in `?lang=`, or else the one of ours that the browser ranks highest."""
    asked = request.query_params.get("lang") or request.headers.get("accept-language", "")
    wishes = (_WISH.fullmatch(wish.strip()) for wish in asked[:MAX_HEADER_CHARACTERS].lower().split(","))
    ours = [(wish[1], float(wish[2] or 1)) for wish in wishes if wish and wish[1] in LANGUAGES]
    language, weight = max(ours, key=lambda wish: wish[1], default=("", 0.0))
    return language if weight else LANGUAGES[0]


def words_for(request: Request) -> Words:
    return WORDS[language_of(request)]
