//! The memory that this process can still allocate.

use bytesize::ByteSize;

/// Returns the bytes that this process can still allocate, within the limits of the machine, its
/// container and `ulimit`. Returns `None` if the operating system reports no limit.
pub fn get_available_bytes() -> Option<u64> {
    cfg_select! {
        not(feature = "os") => None,
        target_os = "linux" => {
            let root = std::path::Path::new("/");
            let limits = [
                get_rlimit_headroom(),
                super::linux::read_available_physical_bytes(root),
                super::cgroup::read_cgroup_headroom(root),
            ];
            limits.into_iter().flatten().min()
        }
        _ => {
            let mut system = sysinfo::System::new().ok()?;
            system.refresh_memory();
            // sysinfo reports 0 for a value that it cannot read.
            (system.total_memory() > 0).then(|| system.available_memory())
        }
    }
}

/// Returns the bytes that `ulimit -v` and `ulimit -d` still allow. Returns `None` if neither is set,
/// and on systems other than Linux. With neither set, it reads no file.
pub fn get_rlimit_headroom() -> Option<u64> {
    cfg_select! {
        all(feature = "os", target_os = "linux") => super::linux::read_rlimit_headroom(),
        _ => None,
    }
}

/// Returns the minimum of `memory_limit`, [`get_available_bytes`] and the largest possible allocation.
pub fn clamp_to_available(memory_limit: u64) -> u64 {
    memory_limit.min(get_available_bytes().unwrap_or(u64::MAX)).min(isize::MAX as u64)
}

/// Formats `required_bytes` and `available_bytes` with enough decimals that the two differ.
///
/// ```
/// let text = caniwin_kernel::memory::shortage(3 << 30, (3 << 30) - (9 << 20));
/// assert_eq!(text, "3.00 GiB of memory, but only 2.99 GiB is available");
/// ```
pub fn shortage(required_bytes: u64, available_bytes: u64) -> String {
    const MAX_DECIMALS: usize = 11;
    let format_bytes = |bytes, decimals: usize| format!("{:.decimals$}", ByteSize(bytes));
    let decimals = (1..=MAX_DECIMALS)
        .find(|&count| format_bytes(required_bytes, count) != format_bytes(available_bytes, count))
        .unwrap_or(1);
    let required = format_bytes(required_bytes, decimals);
    let available = format_bytes(available_bytes, decimals);
    format!("{required} of memory, but only {available} is available")
}
