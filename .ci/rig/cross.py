"""Cargo for other systems than this one, and the oldest Rust that builds the crate.

What rustup has installed is used. Anything else comes from conda-forge's build of the oldest Rust,
which micromamba installs in $CAROM_OLDEST_RUST, or else under target/cross.
"""

import os
import shutil
import subprocess
import tomllib
from pathlib import Path

from .project import ROOT, output

FOLDER = ROOT / "target" / "cross"
HOST = output("rustc", "--print", "host-tuple").strip()
OLDEST_RUST: str = tomllib.loads((ROOT / "Cargo.toml").read_text())["package"]["rust-version"]
CONDA_PREFIX = Path(os.environ.get("CAROM_OLDEST_RUST", FOLDER / f"rust-{OLDEST_RUST}")).resolve()
# conda-forge has a standard library for each of these. Any other is built from source.
READY_MADE = {
    HOST,
    "aarch64-apple-darwin",
    "aarch64-unknown-linux-gnu",
    "x86_64-apple-darwin",
    "x86_64-pc-windows-msvc",
}


def has_standard_library(toolchain: Path, target: str) -> bool:
    return any((toolchain / "lib/rustlib" / target / "lib").glob("libstd-*"))


def installed_toolchain(target: str, oldest: bool) -> Path | None:
    """The default toolchain or rustup's copy of the oldest, if it can build for `target`."""
    toolchains = [] if oldest else [Path(output("rustc", "--print", "sysroot").strip())]
    if shutil.which("rustup"):
        names = [line.split()[0] for line in output("rustup", "toolchain", "list").splitlines()]
        for name in filter(lambda name: name.startswith(OLDEST_RUST), names):
            toolchains.append(Path(output("rustc", f"+{name}", "--print", "sysroot").strip()))
    return next((path for path in toolchains if has_standard_library(path, target)), None)


def conda_toolchain(target: str) -> Path:
    """With the standard library of `target`, or else with the source to build it from."""
    library = f"rust-std-{target}" if target in READY_MADE else "rust-src"
    installed = CONDA_PREFIX / "conda-meta"
    missing = [
        f"{name}={OLDEST_RUST}.0"
        for name in sorted({"rust", f"rust-std-{HOST}", library})
        if not any(installed.glob(f"{name}-{OLDEST_RUST}.0-*"))
    ]
    if missing and not shutil.which("micromamba"):
        rustup = f"rustup toolchain install {OLDEST_RUST} --component clippy --target {target}"
        raise SystemExit(f"No Rust for {target}: run `{rustup}`, or install micromamba.")
    if missing:
        # Its dependencies are a C toolchain, and the system's own serves.
        options = ["--quiet", "--yes", "--no-deps", "--prefix", CONDA_PREFIX, "-c", "conda-forge"]
        output("micromamba", "install" if installed.exists() else "create", *options, *missing)
    if target.endswith("windows-gnu"):
        build_startup_objects(CONDA_PREFIX, target)
    return CONDA_PREFIX


def build_startup_objects(prefix: Path, target: str) -> None:
    """MinGW programs link these, and `-Zbuild-std` does not make them."""
    rustlib = prefix / "lib" / "rustlib"
    (rustlib / target / "lib").mkdir(parents=True, exist_ok=True)
    for name in ["rsbegin", "rsend"]:
        source = rustlib / "src/rust/library/rtstartup" / f"{name}.rs"
        built = rustlib / target / "lib" / f"{name}.o"
        command = [prefix / "bin/rustc", "--target", target, "--emit=obj", "-o", built, source]
        subprocess.run(list(map(str, command)), env=os.environ | {"RUSTC_BOOTSTRAP": "1"}, check=True)


def cargo(
    command: str, target: str, arguments: list[str], variables: dict[str, str], oldest: bool = False
) -> None:
    """What it builds is under FOLDER/target. With `oldest`, no later Rust will do."""
    toolchain = installed_toolchain(target, oldest) or conda_toolchain(target)
    # Cargo looks for clippy in its home first, unless the PATH gives that folder a place.
    cargo_home = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
    path = os.pathsep.join([str(toolchain / "bin"), os.environ["PATH"], str(cargo_home / "bin")])
    environment = os.environ | variables | {"CARGO_TARGET_DIR": str(FOLDER), "PATH": path}
    options = ["--locked", "--target", target, "--config", "profile.dev.opt-level=1"]
    if not has_standard_library(toolchain, target):
        environment["RUSTC_BOOTSTRAP"] = "1"
        options.append("-Zbuild-std")
    subprocess.run(["cargo", command, *options, *arguments], cwd=ROOT, env=environment, check=True)
