//! What a benchmark ran on.

use std::env::consts::{ARCH, OS};

use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// The processor's name, or its architecture if the system does not tell.
pub fn cpu_name() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let brand = system.cpus().first().map(|cpu| cpu.brand().trim());
    brand.filter(|brand| !brand.is_empty()).unwrap_or(ARCH).to_owned()
}

pub fn build_name() -> String {
    let profile = if cfg!(debug_assertions) { "debug" } else { "release" };
    format!("carom {} {profile} {ARCH}-{OS}", env!("CARGO_PKG_VERSION"))
}
