"""Cargo for other systems than this one."""

import os
import subprocess
from pathlib import Path

from .project import ROOT

FOLDER = ROOT / "target" / "cross"
RUST_VERSION = "1.95.0"


def has_standard_library(target: str) -> bool:
    query = ["rustc", "--print", "target-libdir", "--target", target]
    return any(Path(subprocess.check_output(query, text=True).strip()).glob("libstd-*"))


def toolchain_with_source(target: str) -> Path:
    """conda-forge's Rust, which can build the standard library that rustup has not supplied."""
    prefix = FOLDER / "rust"
    if not prefix.exists():
        packages = [f"rust={RUST_VERSION}", f"rust-src={RUST_VERSION}"]
        create = ["micromamba", "create", "-y", "-p", str(prefix), "-c", "conda-forge"]
        subprocess.run(create + packages, check=True)
    if target.endswith("windows-gnu"):
        build_startup_objects(prefix, target)
    return prefix


def build_startup_objects(prefix: Path, target: str) -> None:
    """MinGW programs link these, and `-Zbuild-std` does not make them."""
    rustlib = prefix / "lib" / "rustlib"
    (rustlib / target / "lib").mkdir(parents=True, exist_ok=True)
    for name in ["rsbegin", "rsend"]:
        source = rustlib / "src/rust/library/rtstartup" / f"{name}.rs"
        output = rustlib / target / "lib" / f"{name}.o"
        command = [prefix / "bin/rustc", "--target", target, "--emit=obj", "-o", output, source]
        subprocess.run(list(map(str, command)), env=os.environ | {"RUSTC_BOOTSTRAP": "1"}, check=True)


def cargo(command: str, target: str, arguments: list[str], variables: dict[str, str]) -> None:
    environment = os.environ | variables | {"CARGO_TARGET_DIR": str(FOLDER)}
    # Only our own crate has to be fast, and the rest then builds in a fraction of the time.
    options = ["--locked", "--target", target, "--config", 'profile.dev.package."*".opt-level=0']
    options += ["--config", "profile.dev.opt-level=1", "--config", "profile.dev.debug=false"]
    if not has_standard_library(target):
        environment["PATH"] = f"{toolchain_with_source(target) / 'bin'}:{os.environ['PATH']}"
        environment["RUSTC_BOOTSTRAP"] = "1"
        options.append("-Zbuild-std")
    subprocess.run(["cargo", command, *options, *arguments], cwd=ROOT, env=environment, check=True)
