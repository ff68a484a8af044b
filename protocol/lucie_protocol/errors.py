"""The ways in which a server says no."""

from typing import Literal, TypeAlias

ErrorCode: TypeAlias = Literal[
    "illegal_move",
    "out_of_sync",
    "not_running",
    "not_allowed",
    "bad_message",
    "rate_limited",
    "bad_token",
    "no_such_race",
    "race_full",
    "replaced",
    "removed",
    "moved",
    "unavailable",
]

CLOSE_CODES: dict[str, int] = {
    "bad_token": 4001,
    "no_such_race": 4002,
    "race_full": 4003,
    "replaced": 4004,
    "removed": 4005,
    "moved": 4006,
    "unavailable": 1013,
}
"""The errors that end a connection, each with its WebSocket close code. Only 1013 asks for a retry."""


class RefusedError(Exception):
    """A request that the server refuses: a code for programs and a sentence in English.

    `reason` names the exact cause, and `values` fill its blanks, so that a client can use its own words.
    """

    def __init__(self, code: str, message: str, reason: str | None = None, **values: int | str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.reason = reason
        self.values = values

    def __str__(self) -> str:
        return self.message
