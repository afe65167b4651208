"""Private servers and folders for one check, all gone when it ends."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TypeVar

from .project import ROOT, output

Found = TypeVar("Found")


def install(*packages: str) -> None:
    """Debian's packages, if any is missing."""
    output(ROOT / ".ci/packages", *packages)


def until(what: str, probe: Callable[[], Found | None]) -> Found:
    """The limit only keeps a broken build from hanging."""
    deadline = time.monotonic() + 60
    while not (found := probe()):
        if time.monotonic() > deadline:
            raise SystemExit(f"gave up waiting for {what}")
        time.sleep(0.05)
    return found


def check(what: str, holds: bool, seen: object) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {what}: {seen}")
    print(f"ok: {what}", flush=True)


class Machine(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="carom-")))
        self.environment = os.environ | {"HOME": str(self.folder)}
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "SWAYSOCK"]:
            self.environment.pop(name, None)

    def start(self, *command: object, **options: Any) -> subprocess.Popen[bytes]:
        quiet: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen(
            list(map(str, command)), cwd=self.folder, env=self.environment, **(quiet | options)
        )
        self.callback(process.wait)
        self.callback(process.terminate)
        return process

    def run(self, *command: object) -> str:
        """What a program prints, or nothing if it fails."""
        result = subprocess.run(
            list(map(str, command)), cwd=self.folder, env=self.environment, capture_output=True
        )
        return result.stdout.decode().strip() if result.returncode == 0 else ""

    def start_x(self, *server: object) -> None:
        """An X server on a free display, with a window manager."""
        options = ["-displayfd", 1, "-nolisten", "tcp", "-noreset"]
        printed = self.start(*server, *options, stdout=subprocess.PIPE).stdout
        assert printed
        self.environment["DISPLAY"] = f":{int(printed.readline())}"
        self.start("openbox", "--sm-disable", "--startup", "touch ready")
        until("openbox", (self.folder / "ready").exists)

    def start_xvfb(self) -> None:
        self.start_x("Xvfb", "-screen", 0, "1024x768x24")

    def xdotool(self, arguments: str) -> str:
        return self.run("xdotool", *arguments.split())

    def x_window(self) -> tuple[int, int, int, int]:
        """The left, top, width and height of the game's window, once it has the focus."""
        until("the window", lambda: self.xdotool("getactivewindow getwindowname") == "Carom")
        report = self.run("xwininfo", "-id", self.xdotool("getactivewindow"))
        fields = dict(line.strip().split(":", 1) for line in report.splitlines() if ":" in line)
        names = ["Absolute upper-left X", "Absolute upper-left Y", "Width", "Height"]
        left, top, width, height = (int(fields[name]) for name in names)
        return left, top, width, height
