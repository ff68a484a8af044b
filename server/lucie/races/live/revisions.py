"""Whether a node's copy of a race lacks anything. Each save and each move raises a race's revision by one."""


class Revisions:
    """News can be late, repeated, out of order or lost, and can overtake the answer to a read."""

    __slots__ = ("_doubted", "_heard", "complete", "version")

    def __init__(self) -> None:
        self.complete = 0
        """The revision up to which the copy lacks nothing. 0 until the race has been read."""
        self.version = 0
        """How many saves the copy includes."""
        self._heard = 0
        self._doubted = False

    @property
    def behind(self) -> bool:
        """Whether the store must be read again."""
        return self._doubted or self._heard > self.complete

    def doubt(self) -> None:
        """Ask for a read that begins after this moment."""
        self._doubted = True

    def note_move(self, rev: int) -> bool:
        """A move comes with its contents. Returns whether something before it is missing."""
        if rev == self.complete + 1:
            self.complete = rev
            return False
        return self.note_save(rev)

    def note_save(self, rev: int) -> bool:
        """A save comes without its contents. Returns whether the copy lacks it."""
        if rev <= self.complete:
            return False
        self._heard = max(self._heard, rev)
        return True

    def begin_read(self) -> None:
        """The read will cover all that was heard before it, or show that the store has lost it."""
        self._doubted, self._heard = False, 0

    def end_read(self, rev: int, version: int, *, merged: bool) -> None:
        """`merged` says that the copy keeps the moves which overtook the answer."""
        self.complete = max(self.complete, rev) if merged else rev
        self.version = version
