//! How much memory this process could ever hold.

use std::fs;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// Memory and swap together, in bytes. A system that does not tell is taken to have enough.
pub(super) fn limit() -> u64 {
    let wanted = RefreshKind::nothing().with_memory(MemoryRefreshKind::everything());
    let system = System::new_with_specifics(wanted);
    let memory = Some(system.total_memory()).filter(|&it| it > 0).unwrap_or(u64::MAX);
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let addressable = usize::MAX as u64;
    within_cgroups(memory, system.total_swap(), &groups, Path::new("/sys/fs/cgroup"))
        .min(addressable)
}

/// What Linux's control groups leave of a machine's `memory` and `swap`. `groups` has a line of
/// `ID:CONTROLLERS:PATH` for each hierarchy. sysinfo reads only the top group, and so misses the
/// limit of a systemd unit.
fn within_cgroups(memory: u64, swap: u64, groups: &str, mounts: &Path) -> u64 {
    // Each group above ours limits it too. A container may see only the last part of the path.
    let least = |controller: &str, file: &str| {
        let path = groups.lines().find_map(|line| {
            let (controllers, path) = line.split_once(':')?.1.split_once(":/")?;
            controllers.split(',').any(|it| it == controller).then_some(Path::new(path))
        });
        let limits = path.into_iter().flat_map(Path::ancestors).filter_map(|group| {
            let text = fs::read_to_string(mounts.join(controller).join(group).join(file));
            text.ok()?.trim().parse().ok()
        });
        limits.min().unwrap_or(u64::MAX)
    };
    // Version 2 has one hierarchy, with no name. Version 1 limits swap only together with memory.
    let memory = memory.min(least("", "memory.max")).min(least("memory", "memory.limit_in_bytes"));
    let swap = swap.min(least("", "memory.swap.max"));
    memory.saturating_add(swap).min(least("memory", "memory.memsw.limit_in_bytes"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// On a machine with 8,000 bytes of memory and 500 of swap.
    fn limit_with(groups: &str, files: &[(&str, &str)]) -> u64 {
        let mounts = tempfile::tempdir().unwrap();
        for (name, value) in files {
            let path = mounts.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{value}\n")).unwrap();
        }
        within_cgroups(8000, 500, groups, mounts.path())
    }

    #[test]
    fn version_2_limits_count_from_every_group_above_ours() {
        assert_eq!(limit_with("", &[]), 8500);
        assert_eq!(limit_with("0::/\n", &[("memory.max", "max")]), 8500);
        assert_eq!(limit_with("0::/\n", &[("memory.max", "1000")]), 1500);
        let unit = [
            ("a/memory.max", "2000"),
            ("a/b/memory.max", "max"),
            ("a/b/memory.swap.max", "0"),
            ("c/memory.max", "1"),
        ];
        assert_eq!(limit_with("0::/a/b\n", &unit), 2000);
    }

    #[test]
    fn version_1_limits_count_where_a_container_sees_only_its_own_group() {
        let groups = "5:cpu,cpuacct:/\n4:memory:/docker/1f\n0::/\n";
        let memory = ("memory/memory.limit_in_bytes", "1000");
        assert_eq!(limit_with(groups, &[memory]), 1500);
        let both = ("memory/docker/memory.memsw.limit_in_bytes", "1200");
        assert_eq!(limit_with(groups, &[memory, both]), 1200);
        assert_eq!(limit_with(groups, &[(memory.0, "9223372036854771712")]), 8500);
    }
}
