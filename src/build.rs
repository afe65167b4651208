//! All of `assets/` is embedded, and the compiler alone would not notice a new file there.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    // `cargo fuzz` sets it.
    println!("cargo::rustc-check-cfg=cfg(fuzzing)");
}
