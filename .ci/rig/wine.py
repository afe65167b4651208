"""carom.exe, built with MinGW and run under Wine."""

import os
import subprocess
from pathlib import Path

from . import cross
from .machine import Machine, install

TARGET = "x86_64-pc-windows-gnu"
MINGW = "gcc-mingw-w64-x86-64-win32"
# Every Rust program imports this function, and Wine 8 lacks it.
RANDOM_BYTES = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE to, SIZE_T n) {
    return SystemFunction036(to, n);
}
"""


def windows_binary(release: bool) -> Path:
    """The one that $CAROM_EXE names, or else a new build."""
    install(MINGW)
    if "CAROM_EXE" in os.environ:
        return Path(os.environ["CAROM_EXE"]).resolve()
    cross.cargo("build", TARGET, ["--release"] if release else [], {})
    return cross.FOLDER / TARGET / ("release" if release else "debug") / "carom.exe"


def compile_c(source: str, built: Path, *options: str) -> None:
    command = ["x86_64-w64-mingw32-gcc", "-xc", "-", "-o", str(built), *options]
    subprocess.run(command, input=source.encode(), check=True)


def start_wine(machine: Machine) -> None:
    """A Windows of its own, on the machine's display."""
    install(MINGW, "wine", "wine64")
    prefix = machine.folder / "wine"
    machine.environment |= {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all"}
    machine.environment["WINEDLLOVERRIDES"] = "mscoree,mshtml,winemenubuilder.exe="
    for option in ["--wait", "--kill"]:
        machine.callback(machine.run, "wineserver", option)
    machine.start("wineboot", "--init").wait()
    library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        compile_c(RANDOM_BYTES, library, "-shared")
    keep_running(machine)


def keep_running(machine: Machine) -> None:
    """Starts Wine's services afresh. One that a later program started would hold its pipes open."""
    for option in ["--kill", "--wait"]:
        machine.run("wineserver", option)
    machine.start("wineserver", "--persistent").wait()
    machine.start("wineboot").wait()
