//! Reads the machine's free memory and the process's resource limits on Linux.

use std::{fs, path::Path};

use rlimit::Resource;

/// `/proc` reports sizes in KiB.
const KIB: u64 = 1024;

/// Returns the number that follows `key` on the first line of the file at `path` that starts with
/// `key` and a number.
pub fn read_numeric_field(path: &Path, key: &str) -> Option<u64> {
    let text = fs::read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(key)?.split_whitespace().next()?.parse().ok())
}

/// Returns `MemAvailable` from `proc/meminfo` under `root`, or `None` if it cannot be read.
pub fn read_available_physical_bytes(root: &Path) -> Option<u64> {
    Some(read_numeric_field(&root.join("proc/meminfo"), "MemAvailable:")? * KIB)
}

/// Returns the smaller headroom of `ulimit -v` and `ulimit -d`, or `None` if neither is set.
pub fn read_rlimit_headroom() -> Option<u64> {
    let read_headroom = |(resource, usage_key): (Resource, &str)| {
        let limit = resource.get_soft().ok().filter(|&limit| limit != rlimit::INFINITY)?;
        let usage = read_numeric_field(Path::new("/proc/self/status"), usage_key)? * KIB;
        Some(limit.saturating_sub(usage))
    };
    let limits = [(Resource::AS, "VmSize:"), (Resource::DATA, "VmData:")];
    limits.into_iter().filter_map(read_headroom).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_meminfo_gives_none_instead_of_zero() {
        let root = tempfile::tempdir().unwrap();
        assert_eq!(read_available_physical_bytes(root.path()), None);
    }
}
