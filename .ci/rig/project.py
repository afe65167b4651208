"""The source tree, and what its manifest says."""

import subprocess
import tomllib
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
VERSION: str = tomllib.loads((ROOT / "Cargo.toml").read_text())["package"]["version"]


def output(*command: object, **options: Any) -> str:
    """What a program prints, run at the top of the tree. Its failure ends the script."""
    words = list(map(str, command))
    result = subprocess.run(words, stdout=subprocess.PIPE, text=True, **({"cwd": ROOT} | options))
    if result.returncode != 0:
        raise SystemExit(f"{result.stdout}FAILED: {' '.join(words)}")
    return str(result.stdout)
