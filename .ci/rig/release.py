"""The files that are handed to users, built in target/dist."""

import os
import platform
import re
import shutil
import zipfile
from functools import cache
from pathlib import Path

from .machine import check, install
from .project import ROOT, VERSION, output
from .wine import windows_binary

DIST = ROOT / "target/dist"
# What is installed, laid out as under /usr. Cargo.toml names this folder to cargo-deb.
TREE = DIST / "tree"
COMPLETIONS = {
    "bash": "share/bash-completion/completions/carom",
    "zsh": "share/zsh/site-functions/_carom",
    "fish": "share/fish/vendor_completions.d/carom.fish",
}
ICON_SIZES = [32, 48, 64, 128, 256]
MAX_CRATE_BYTES = 10_000_000
# What carom.exe may import: each has come with Windows since Windows 10.
SYSTEM_DLL = re.compile(
    r"(api-ms-win-core-.*|advapi32|bcryptprimitives|combase|gdi32|imm32|kernel32|mmdevapi|msvcrt"
    r"|ntdll|ole32|oleaut32|pdh|powrprof|propsys|psapi|rpcrt4|shell32|user32|userenv|ws2_32)\.dll",
    re.IGNORECASE,
)
RESOURCE_TYPES = {"an icon": 14, "version information": 16, "a manifest": 24}
DEBIAN_NOTICE = """\
The binary also holds others' crates and fonts. Their copyright notices and licences are in
/usr/share/doc/carom/docs/third-party.txt, and `carom licenses` prints them.
"""


def release_binary() -> Path:
    """The one that $CAROM names, or else a release build."""
    if "CAROM" in os.environ:
        return Path(os.environ["CAROM"]).resolve()
    install("libasound2", "libudev1")
    output("cargo", "build", "--release", "--locked", "--target-dir", "target")
    return ROOT / "target/release/carom"


def place(name: str) -> Path:
    """A path in the tree, with its folder made."""
    (TREE / name).parent.mkdir(parents=True, exist_ok=True)
    return TREE / name


def lay_out_desktop_files() -> None:
    icon, icons = ROOT / ".ci/desktop/carom.svg", "share/icons/hicolor"
    shutil.copyfile(ROOT / ".ci/desktop/carom.desktop", place("share/applications/carom.desktop"))
    shutil.copyfile(icon, place(f"{icons}/scalable/apps/carom.svg"))
    for size in ICON_SIZES:
        picture = place(f"{icons}/{size}x{size}/apps/carom.png")
        output("rsvg-convert", "--width", size, icon, "--output", picture)


def lay_out_documents() -> None:
    """They keep their places, so that their links hold."""
    for path in [ROOT / "README.md", ROOT / "LICENSE", *(ROOT / "docs").rglob("*")]:
        if path.is_file():
            shutil.copyfile(path, place(f"share/doc/carom/{path.relative_to(ROOT)}"))
    for name, path in standard_library_notices().items():
        shutil.copyfile(path, place(f"share/doc/carom/docs/{name}"))


def standard_library_notices() -> dict[str, Path]:
    """The standard library holds crates of its own, which only its toolchain can list."""
    toolchain = Path(output("rustc", "--print", "sysroot").strip())
    path = toolchain / "share/doc/rust/COPYRIGHT-library.html"
    return {"third-party-rust.html": path} if path.exists() else {}


@cache
def lay_out() -> None:
    install("binutils", "librsvg2-bin")
    source = release_binary()
    shutil.rmtree(TREE, ignore_errors=True)
    binary = place("bin/carom")
    output("strip", "--remove-section=.comment", source, "-o", binary)
    current = output(binary, "licenses").endswith((ROOT / "docs/third-party.txt").read_text())
    check("the binary has this tree's notices", current, source)
    output(binary, "man", TREE / "share/man/man6")
    for shell, name in COMPLETIONS.items():
        place(name).write_text(output(binary, "completions", shell))
    lay_out_desktop_files()
    lay_out_documents()


def archive() -> Path:
    lay_out()
    name = f"carom-{VERSION}-{platform.machine()}-linux"
    path = DIST / f"{name}.tar.gz"
    impersonal = ["--owner=root:0", "--group=root:0", "--mode=u=rwX,go=rX", "--sort=name"]
    output("tar", "-czf", path, *impersonal, f"--transform=s/^tree/{name}/", "-C", DIST, "tree")
    return path


def check_exe(program: Path) -> None:
    headers = output("x86_64-w64-mingw32-objdump", "--private-headers", program)
    imported = re.findall(r"DLL Name: (\S+)", headers)
    foreign = [name for name in imported if not SYSTEM_DLL.fullmatch(name)]
    check("carom.exe needs only Windows' own DLLs", bool(imported) and not foreign, foreign)
    types = [int(it, 16) for it in re.findall(r"^\w+ {3}Entry: ID: (\w+)", headers, re.MULTILINE)]
    for name, number in RESOURCE_TYPES.items():
        check(f"it has {name}", number in types, types)
    current = (ROOT / "docs/third-party.txt").read_bytes() in program.read_bytes()
    check("it has this tree's notices", current, program)


def windows_zip() -> Path:
    source, program = windows_binary(release=True), DIST / "carom.exe"
    DIST.mkdir(parents=True, exist_ok=True)
    output("x86_64-w64-mingw32-strip", source, "-o", program)
    check_exe(program)
    files = {
        "carom.exe": program,
        "LICENSE.txt": ROOT / "LICENSE",
        "third-party.txt": ROOT / "docs/third-party.txt",
        # Its start-up code is linked in.
        "third-party-mingw.txt": Path("/usr/share/doc/mingw-w64-common/copyright"),
    } | standard_library_notices()
    path = DIST / f"carom-{VERSION}-x86_64-windows.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
        for name, file in files.items():
            packed.write(file, name)
    program.unlink()
    return path


def cargo_deb() -> Path:
    """The one on the PATH, or else one of our own."""
    tools = ROOT / "target/tools"
    program = Path(shutil.which("cargo-deb") or tools / "bin/cargo-deb")
    if not program.exists():
        # It has little to do: the system's xz compresses.
        quickly = ["--debug", "--no-default-features"]
        output("cargo", "install", "--locked", *quickly, "--root", tools, "cargo-deb@3.8.0")
    return program


def deb() -> Path:
    install("dpkg-dev", "xz-utils")
    lay_out()
    (DIST / "copyright").write_text(f"{(ROOT / 'LICENSE').read_text()}\n{DEBIAN_NOTICE}")
    options = ["--locked", "--no-build", "--no-strip", "--output", f"{DIST}/"]
    if "DEBEMAIL" in os.environ:
        name = os.environ.get("DEBFULLNAME", "The Carom developers")
        options += ["--maintainer", f"{name} <{os.environ['DEBEMAIL']}>"]
    return Path(output(cargo_deb(), *options).splitlines()[-1])


def crate() -> Path:
    """It is not compiled here; `.ci/try-install crate` does that."""
    package = ["cargo", "package", "--quiet", "--locked", "--allow-dirty", "--target-dir", DIST]
    sources = {name for name in output("git", "ls-files").splitlines() if is_for_the_crate(name)}
    missing = sources - set(output(*package, "--list").splitlines())
    check("the crate has every source file", not missing, missing)
    output(*package, "--no-verify")
    name = f"carom-{VERSION}.crate"
    path = (DIST / "package" / name).replace(DIST / name)
    shutil.rmtree(DIST / "package")
    size = path.stat().st_size
    check("the crate is small enough to publish", size < MAX_CRATE_BYTES, size)
    return path


def is_for_the_crate(name: str) -> bool:
    return name == "LICENSE" or name.startswith(("src/", "assets/", "docs/", "benches/"))
