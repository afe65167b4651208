"""The game's frame log, and the files that it starts from."""

import csv
import shutil
from pathlib import Path

from .project import ROOT

Frame = dict[str, str]


class FrameLog:
    """A log that is still being written."""

    def __init__(self, path: Path) -> None:
        self.path, self.offset = path, 0
        self.columns: list[str] = []
        self.frames: list[Frame] = []

    def latest(self) -> Frame:
        """Reads what is new, and returns the latest frame, or nothing before the first."""
        if self.path.exists():
            with self.path.open("rb") as file:
                file.seek(self.offset)
                whole, end, _ = file.read().rpartition(b"\n")
            self.offset += len(whole + end)
            rows = csv.reader(whole.decode().splitlines())
            self.columns = self.columns or next(rows, [])
            self.frames += [dict(zip(self.columns, row)) for row in rows]
        return self.frames[-1] if self.frames else {}


def add_own_levels(data: Path) -> None:
    """The sample pack, whose second level has every feature."""
    (data / "levels").mkdir(parents=True)
    shutil.copy(ROOT / "tests/data/levels/v2.zip", data / "levels")
