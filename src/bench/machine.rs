//! What a benchmark ran on.

use std::collections::BTreeMap;
use std::env::consts::{ARCH, OS};
use std::fs;

use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Machine {
    pub physical_cores: Option<usize>,
    /// Those that this process may use.
    pub logical_cores: usize,
    /// The first core's, by names such as `L1d`.
    pub cache_bytes: BTreeMap<String, u64>,
    pub memory_bytes: u64,
    pub system: String,
}

impl Machine {
    pub fn this() -> Self {
        let memory = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
        let name = System::long_os_version().unwrap_or_else(|| OS.into());
        let kernel = System::kernel_version().map(|kernel| format!(", kernel {kernel}"));
        Self {
            physical_cores: System::physical_core_count(),
            logical_cores: logical_cores(),
            cache_bytes: (0..8).filter_map(cache).collect(),
            memory_bytes: System::new_with_specifics(memory).total_memory(),
            system: name + &kernel.unwrap_or_default(),
        }
    }
}

/// The processor's name, or its architecture if the system does not tell.
pub fn cpu_name() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let brand = system.cpus().first().map(|cpu| cpu.brand().trim());
    brand.filter(|brand| !brand.is_empty()).unwrap_or(ARCH).to_owned()
}

pub fn logical_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

fn cache(index: usize) -> Option<(String, u64)> {
    let folder = format!("/sys/devices/system/cpu/cpu0/cache/index{index}");
    let read = |name| Some(fs::read_to_string(format!("{folder}/{name}")).ok()?.trim().to_owned());
    let kind = match read("type")?.as_str() {
        "Data" => "d",
        "Instruction" => "i",
        _ => "",
    };
    let kilobytes: u64 = read("size")?.strip_suffix('K')?.parse().ok()?;
    Some((format!("L{}{kind}", read("level")?), kilobytes << 10))
}

/// The most memory that this process has held so far.
pub fn peak_memory() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? << 10)
}
