"""The real game, played in short turns and judged by what it saves."""

import json
import math
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .machine import Machine, check, until
from .project import ROOT

RADIANS_A_COUNT = 0.0015
RADIANS_A_PIXEL = 0.008
X11_PACKAGES = ["openbox", "xdotool", "x11-utils"]


def native_binary() -> Path:
    """The one that $CAROM names, or else a debug build."""
    if "CAROM" in os.environ:
        return Path(os.environ["CAROM"]).resolve()
    subprocess.run(["cargo", "build", "--locked"], cwd=ROOT, check=True)
    return ROOT / "target/debug/carom"


@dataclass
class Turn:
    """What changed while the game ran."""

    right: float = 0
    down: float = 0
    shots: int = 0
    metres: float = 0

    def looked(self, right: float, down: float, gain: float) -> bool:
        """Within two counts or pixels, whole turns aside."""
        errors = [math.remainder(self.right - right * gain, math.tau), self.down - down * gain]
        return all(abs(error) < 2 * gain for error in errors)


class Game:
    def __init__(self, machine: Machine, binary: Path, press: Callable[[str], object]) -> None:
        """`press` taps "Return" or "p". `binary` only reads the saves, so it is a native one."""
        self.machine, self.binary, self.press = machine, binary, press

    def launch(self, *program: object) -> subprocess.Popen[bytes]:
        arguments = ["--data-dir", "data", "--size", "640x480", "--max-fps", 30, "--mute"]
        return self.machine.start(*(program or [self.binary]), *arguments, stderr=None)

    def saved(self) -> dict[str, Any] | None:
        status = self.machine.run(self.binary, "status", "--json", "--data-dir", "data")
        saved: dict[str, Any] | None = json.loads(status)["saved_game"]
        return saved

    def begin(self) -> None:
        """From the title to a paused game."""

        def attempt() -> dict[str, Any] | None:
            for key in ["Return", "Return", "p"]:
                self.press(key)
                time.sleep(0.7)
            return self.saved()

        until("a game to start", attempt)
        with self.turn():
            pass

    def await_loading(self) -> None:
        """A slow build may be paused before its level is ready, and then no time passes in a turn."""

        def seconds_in_a_turn() -> float:
            before = until("a save", self.saved)
            with self.turn():
                pass
            return float(before["time_left"] - until("a save", self.saved)["time_left"])

        until("the level to load", lambda: seconds_in_a_turn() > 0.1)

    @contextmanager
    def turn(self, pause: Callable[[], object] | None = None) -> Iterator[Turn]:
        """Resumes, lets the caller play, pauses, and then fills in the result."""
        before, turn = until("a save", self.saved), Turn()
        self.press("Return")
        time.sleep(0.5)
        yield turn
        time.sleep(0.2)
        pause() if pause else self.press("p")
        # An autosave may have come first.
        time.sleep(0.7)
        after = until("a new save", lambda: (save := self.saved()) != before and save or None)
        turn.right = math.remainder(after["yaw"] - before["yaw"], math.tau)
        turn.down = before["pitch"] - after["pitch"]
        turn.shots = after["shots"] - before["shots"]
        turn.metres = math.dist(after["position"], before["position"])

    def check_mouse(self, move: Callable[[int, int], object], click: Callable[[], object]) -> None:
        move(90, 90)
        with self.turn() as turn:
            for _ in range(3):
                move(1000, 20)
                time.sleep(0.1)
            click()
        check("flicks wider than the window count", turn.looked(3000, 60, RADIANS_A_COUNT), turn)
        check("the shortest click fires", turn.shots == 1, turn)

    def check_absolute(self, point: Callable[[int, int], object]) -> None:
        """`point` goes to a pixel of the window."""
        point(300, 200)
        with self.turn() as turn:
            for step in range(1, 11):
                point(300 + 5 * step, 200 + 2 * step)
                time.sleep(0.03)
        check("an absolute pointer aims by its moves", turn.looked(50, 20, RADIANS_A_PIXEL), turn)
        point(600, 220)
        with self.turn() as turn:
            point(700, 220)
            time.sleep(0.4)
        check("the view turns on at the edge", turn.right > 80 * RADIANS_A_PIXEL, turn)

    def check_focus(
        self, hold_w_and_leave: Callable[[], object], back: Callable[[], object]
    ) -> None:
        """`back` lets the key go while another window has the focus, and returns."""
        with self.turn(pause=hold_w_and_leave) as turn:
            pass
        check("W walks, and losing the focus saves", turn.metres > 0, turn)
        back()
        time.sleep(1)
        with self.turn() as turn:
            pass
        check("nothing done elsewhere counts", turn.metres == 0 and turn.looked(0, 0, 1e-5), turn)


def on_x11(machine: Machine, binary: Path) -> Game:
    return Game(machine, binary, lambda key: machine.xdotool(f"key {key}"))
