"""The little of RFC 6455 that the fast path needs. `websockets` does the rest, and judges every oddity."""

from collections.abc import Callable
from functools import lru_cache

from websockets import frames

from lucie_protocol.messages import MAX_MESSAGE_BYTES

_TEXT, _BINARY = 0x81, 0x82
"""The first byte of a frame that is a whole message."""
_MASKED = 0x80
_SHORT = 126
"""A length below this is in the second byte. Otherwise it is in the next two, or eight."""

_unmask: Callable[[bytes, bytes], bytes] = vars(frames)[
    "apply_mask"
]  # the library's C version, if it has one
_SHORT_HEADS = [[bytes([first, size]) for size in range(_SHORT)] for first in (_TEXT, _BINARY)]


@lru_cache(maxsize=1)  # a whole audience is sent one message
def wrap(message: bytes, binary: bool) -> bytes:
    """A message as the server's frame."""
    size = len(message)
    if size < _SHORT:
        return _SHORT_HEADS[binary][size] + message
    first = _BINARY if binary else _TEXT
    if size < 2**16:
        return (first << 24 | _SHORT << 16 | size).to_bytes(4) + message
    return bytes([first, _SHORT + 1]) + size.to_bytes(8) + message


def unwrap(data: bytes) -> bytes | str | None:
    """The message, if the data is exactly one short and plain frame from a client."""
    size = len(data) - 6
    if not 0 <= size < _SHORT or data[1] != _MASKED | size:
        return None
    message = _unmask(data[6:], data[2:6])
    if data[0] == _BINARY:
        return message
    return message.decode() if data[0] == _TEXT and message.isascii() else None


def end_of(data: bytes, start: int) -> int:
    """Where the frame at `start` ends, or 0 if more must come. One over the limit ends with its length."""
    if len(data) < start + 2:
        return 0
    end, size = start + 2, data[start + 1] & ~_MASKED
    if size >= _SHORT:
        end += 2 if size == _SHORT else 8
        size = int.from_bytes(data[start + 2 : end])
    if size <= MAX_MESSAGE_BYTES:
        end += size + (4 if data[start + 1] & _MASKED else 0)
    return end if end <= len(data) else 0
