"""In a checkout, the client is built again after an edit, so that a reload shows it."""

import logging
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

logger = logging.getLogger("lucie")

_SOURCES = (".js", ".css", ".ts", ".svg", ".png", ".po", ".pot")


class Checkout:
    def __init__(self, root: Path) -> None:
        self._root, self._src = root, root / "client" / "src"
        self.dist = root / "client" / "dist"
        self._seen: dict[Path, int] = {}

    def update(self) -> bool:
        """Build if need be. Returns whether a source has changed since the last call."""
        found = (path for path in self._src.rglob("[!.]*") if path.suffix in _SOURCES)
        seen = {path: path.stat().st_mtime_ns for path in found}
        if seen == self._seen:
            return False
        self._seen = seen
        if not self._is_built():
            with FileLock(self._root / "client" / ".build.lock"):
                if not self._is_built():
                    self._build()
        return True

    def _is_built(self) -> bool:
        """`client/build.js` writes the same digest, as its last step."""
        digest = sha256()
        for name in sorted(path.relative_to(self._src).as_posix() for path in self._seen):
            digest.update(name.encode() + (self._src / name).read_bytes())
        stamp = self.dist / "sources.sha256"
        return stamp.exists() and stamp.read_text().strip() == digest.hexdigest()

    def _build(self) -> None:
        done = subprocess.run(
            [sys.executable, self._root / "scripts" / "bundle"], capture_output=True, text=True
        )
        if done.returncode:
            logger.error("The client could not be built, so its last build is served.\n%s", done.stderr)
