"""Cards, moves and boards as people write them. Reading is lenient; writing gives the one clean form."""

import re
import unicodedata
from itertools import takewhile

import webencodings

from .board import NOTHING_HOME, Board, Fan, Foundations
from .cards import PACK, RANK, RANKS, SUITS, Card
from .errors import MalformedError
from .moves import MOVES, Move

MAX_BOARD_BYTES = 64 * 1024

_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH", "\ufe0e\ufe0f\ufeff\u200b")
_WORD = re.compile(r"""[^\s,;:|"'“”‘’\[\]\x1a\ufffd]+""")
# A byte-order mark, a NUL, a terminal's colour code, or the space in "7 ♥".
_NOISE = re.compile(r"[\ufeff\x00]|\x1b\[[\d;]*m|[ \t](?=[♣♦♥♠♧♢♡♤❤](?![-=]))")
_HEIGHT = re.compile(r"([CDHS])(?:[-=–—−]?)(0|1[0-3]?|[2-9ATJQK])")
# How boards of FreeCell, Klondike and their relatives name the places that this game lacks.
_OTHER_PLACES = {"FREECELLS", "FREECELL", "FC", "CELLS", "RESERVE", "STOCK", "TALON", "WASTE"}


def parse_card(text: str) -> Card:
    """`TH` from `TH`, `10h` or `10♥`."""
    if card := _card("".join(text.split())):
        return card
    raise MalformedError(f"{text[:20]!r} is not a card. Cards look like 7H, TD or 10♦.")


def parse_move(text: str) -> Move:
    """`build TH` from `Build  10♥`."""
    kind, _, card = " ".join(text.split()).partition(" ")
    move = f"{kind.lower()} {parse_card(card)}" if card else kind.lower()
    if move not in MOVES:
        raise MalformedError(f"{text[:20]!r} is not a move. Moves look like 'home AC' or 'redeal'.")
    return move


def format_board(board: Board) -> str:
    """A fan to a line, bottom card first, after the foundations if any card is home."""
    lines = [" ".join(fan) for fan in board.fans if fan]
    if board.home:
        lines.insert(0, _foundations_line(board.foundations))
    return "\n".join(lines)


def parse_board(source: str | bytes) -> Board:
    """Read a board that accounts for all 52 cards. An error names the card and the line."""
    if len(source) > MAX_BOARD_BYTES:
        raise MalformedError(f"This is too long for a board: over {MAX_BOARD_BYTES // 1024} KiB.")
    text = source if isinstance(source, str) else webencodings.decode(source, "utf-8")[0]
    foundations = NOTHING_HOME
    fans: list[Fan] = []
    seen: dict[Card, int] = {}
    doubt = None  # a line such as "Freecells: 7H - - -" is a title only if the board is whole without it
    for number, line in enumerate(text.splitlines(), 1):
        words = _WORD.findall(_NOISE.sub("", line))
        if not words or words[0].startswith("#"):
            continue
        if _clean(words[0]) in ("FOUNDATIONS", "FOUNDATION", "FOUNDS"):
            foundations = _foundations(words[1:], number)
            cards = tuple(filter(Board((), foundations).is_home, PACK))
        elif not fans and _is_title(words):
            if _clean(words[0]) in _OTHER_PLACES and any(map(_card, words)):
                doubt = _other_game(words[0], number)
            continue
        elif _clean(words[0]) in _OTHER_PLACES:
            raise _other_game(words[0], number)
        else:
            cards = tuple(_card_on_line(word, number) for word in words)
            fans.append(cards)
        for card in cards:
            if card in seen:
                raise MalformedError(f"Line {number}: {card} is there twice; it is on line {seen[card]} too.")
            seen[card] = number
    if not seen:
        raise MalformedError("There are no cards here. A board has a fan on each line, such as '5H 8H AC'.")
    if missing := [card for card in PACK if card not in seen]:
        raise doubt or _incomplete(missing, max(seen.values()), foundations)
    return Board(tuple(fans), foundations)


def _foundations_line(foundations: Foundations) -> str:
    heights = (f"{suit}-{('0' + RANKS)[n]}" for suit, n in zip(SUITS, foundations, strict=True))
    return "Foundations: " + " ".join(heights)


def _incomplete(missing: list[Card], last_line: int, foundations: Foundations) -> MalformedError:
    """If some of the missing cards could be home, the error gives the line that says so."""
    message = f"The board ends on line {last_line} without {', '.join(missing)}."
    higher = tuple(
        height + len(list(takewhile(missing.__contains__, (rank + suit for rank in RANKS[height:]))))
        for suit, height in zip(SUITS, foundations, strict=True)
    )
    if higher != foundations:
        message += f" If cards are home already, the board needs the line '{_foundations_line(higher)}'."
    return MalformedError(message)


def _clean(word: str) -> str:
    return unicodedata.normalize("NFKC", word.translate(_SUIT_LETTERS)).upper()


def _card(word: str) -> Card | None:
    card = _clean(word).replace("10", "T")
    return card if card in RANK else None


def _card_on_line(word: str, number: int) -> Card:
    try:
        return parse_card(word)
    except MalformedError as error:
        raise MalformedError(f"Line {number}: {error}") from None


def _other_game(place: str, number: int) -> MalformedError:
    return MalformedError(
        f"Line {number}: {place!r} belongs to another game's board. "
        "La Belle Lucie has only fans and foundations."
    )


def _is_title(words: list[str]) -> bool:
    """A fan with a typo is still mostly cards, or made of short words with a card among them."""
    cards = sum(_card(word) is not None for word in words)
    return cards * 2 < len(words) and not (cards and all(len(word) <= 3 for word in words))


def _foundations(words: list[str], number: int) -> Foundations:
    heights = dict.fromkeys(SUITS, 0)
    for word in words:
        if not (match := _HEIGHT.fullmatch(_clean(word))):
            raise MalformedError(f"Line {number}: {word[:20]!r} is not a foundation, such as H-3 or S-0.")
        suit, rank = match.groups()
        heights[suit] = int(rank) if rank.isdigit() else RANKS.index(rank) + 1
    return tuple(heights.values())
