//! Tells the crate which compiler and commit it is built from, and when to build again, and
//! gives a Windows program its resources.

use std::env;
use std::path::Path;
use std::process::Command;

/// What the program is made of. All of `assets/` is embedded, and the compiler alone would not
/// notice a new file there.
const SOURCES: [&str; 3] = ["assets", "src", "Cargo.toml"];

fn main() {
    for path in SOURCES {
        println!("cargo::rerun-if-changed={path}");
    }
    // `cargo fuzz` sets it.
    println!("cargo::rustc-check-cfg=cfg(fuzzing)");
    let compiler = env::var("RUSTC").ok().and_then(|rustc| output(&rustc, &["--version"]));
    println!("cargo::rustc-env=CAROM_COMPILER={}", compiler.unwrap_or_default());
    let commit = if Path::new(".git").exists() { checked_out_commit() } else { packaged_commit() };
    println!("cargo::rustc-env=CAROM_COMMIT={}", commit.unwrap_or_default());
    #[cfg(feature = "game")]
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        enlarge_stack();
        embed_resources();
    }
}

/// The main thread needs 700 kB. MSVC would give it 1 MB, and this gives it Linux's 8 MB.
#[cfg(feature = "game")]
fn enlarge_stack() {
    let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|tools| tools == "msvc");
    let option = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
    println!("cargo::rustc-link-arg={option}{}", 8 << 20);
}

/// The icon, the manifest and the version. The game works without them, so this may fail.
#[cfg(feature = "game")]
fn embed_resources() {
    let mut resources = winresource::WindowsResource::new();
    resources
        .set_icon("src/platform/windows/carom.ico")
        .set_manifest_file("src/platform/windows/carom.manifest")
        .set("ProductName", "Carom")
        .set("FileDescription", "Carom")
        .set("OriginalFilename", "carom.exe")
        .set("LegalCopyright", "Copyright (c) 2026 The Carom developers");
    if let Err(error) = resources.compile_for("carom") {
        println!(
            "cargo::warning=carom.exe gets no icon or manifest: the resource compiler failed ({error})"
        );
    }
}

fn checked_out_commit() -> Option<String> {
    let git = |arguments: &[&str]| output("git", &[&["--no-optional-locks"], arguments].concat());
    // A commit that changes no source is not worth a new debug build.
    if env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        let log = git(&["rev-parse", "--git-path", "logs/HEAD"])?;
        if Path::new(&log).exists() {
            println!("cargo::rerun-if-changed={log}");
        }
    }
    let commit = git(&["rev-parse", "--short=12", "HEAD"])?;
    let changes = git(&[&["status", "--porcelain", "--", "Cargo.lock"], &SOURCES[..]].concat())?;
    Some(if changes.is_empty() { commit } else { commit + "-dirty" })
}

/// `cargo package` leaves it in a file.
fn packaged_commit() -> Option<String> {
    let text = std::fs::read_to_string(".cargo_vcs_info.json").ok()?;
    Some(text.split_once("\"sha1\"")?.1.split('"').nth(1)?.get(..12)?.to_owned())
}

fn output(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
