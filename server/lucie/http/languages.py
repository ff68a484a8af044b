"""Which language a page or a message is made in, and that language's words.

The words are in `client/src/languages`. The client's build writes the server's share to `words.json`.
"""

import html
import re
from collections.abc import Iterator

import msgspec
from markupsafe import Markup
from starlette.requests import Request

ENGLISH = "en"
MAX_HEADER_CHARACTERS = 1000
COOKIE = "lucie_lang"
"""The language that was picked in this browser. The client reads and writes it too."""
TAG = re.compile("[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})?")

_WISH = re.compile(r"([a-z]+(?:-[a-z0-9]+)*)\s*(?:;\s*q=([01](?:\.[0-9]*)?))?")
_EMPHASIS = re.compile(r"&lt;(/?(?:strong|em))&gt;")


class Words(msgspec.Struct, frozen=True):
    """One language. A text that it lacks is in English."""

    tag: str
    texts: dict[str, dict[str, str]]
    """By key, then by plural category. Every text has the category `other`."""
    categories: list[str]
    """The plural category of each count under 200. Larger counts repeat the second hundred."""
    weekdays: list[str]
    """From Monday."""
    months: list[str]

    def say(self, key: str, count: int = 0, /, **blanks: object) -> str:
        forms, category = self.texts[key], self.categories[min(count, 100 + count % 100)]
        return forms.get(category, forms["other"]).format(**blanks)

    def prose(self, key: str) -> Markup:
        """A text as HTML. It may stress words, and any other markup in it is shown as text."""
        return Markup(_EMPHASIS.sub(r"<\1>", html.escape(self.say(key))))


class Languages:
    def __init__(self, words_json: bytes) -> None:
        self._by_tag = {
            words.tag.lower(): words for words in msgspec.json.decode(words_json, type=list[Words])
        }

    def __getitem__(self, tag: str) -> Words:
        return self._by_tag[tag.lower()]

    def _find(self, tag: str) -> Words | None:
        """Our language for a tag in lower case: the same one, or else one of another region."""
        near = (words for ours, words in self._by_tag.items() if ours.split("-")[0] == tag.split("-")[0])
        return self._by_tag.get(tag) or next(near, None)

    def __iter__(self) -> Iterator[Words]:
        return iter(self._by_tag.values())

    def of(self, request: Request) -> Words:
        wishes = f"{request.cookies.get(COOKIE, '')},{request.headers.get('accept-language', '')}"
        return self.best(request.query_params.get("lang") or wishes)

    def best(self, asked: str) -> Words:
        """For a tag, or for a list of them as in `Accept-Language`."""
        best, most = self[ENGLISH], 0.0
        for entry in asked[:MAX_HEADER_CHARACTERS].lower().replace("_", "-").split(","):
            wish = _WISH.fullmatch(entry.strip())
            if wish and (weight := float(wish[2] or 1)) > most and (words := self._find(wish[1])):
                best, most = words, weight
        return best
