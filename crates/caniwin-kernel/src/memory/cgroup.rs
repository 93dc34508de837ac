//! Reads the memory limits of the process's control groups on Linux.
//!
//! sysinfo is not used here: it either subtracts the leaf group's usage from an ancestor's limit, or
//! counts the page cache as used memory.

use std::{fs, path::Path};

use super::linux::read_numeric_field;

/// The file names of one version of the cgroup memory controller.
struct Controller {
    mount_point: &'static str,
    limit_file: &'static str,
    /// The keys in `memory.stat` whose sum is the memory that cannot be reclaimed.
    usage_keys: [&'static str; 2],
}

const CGROUP_V1: Controller = Controller {
    mount_point: "sys/fs/cgroup/memory",
    limit_file: "memory.limit_in_bytes",
    usage_keys: ["total_rss ", "total_shmem "],
};

const CGROUP_V2: Controller = Controller {
    mount_point: "sys/fs/cgroup",
    limit_file: "memory.max",
    usage_keys: ["anon ", "shmem "],
};

impl Controller {
    /// Returns the limit of the group at `group_path` minus its usage, or `None` if it has no limit.
    fn read_headroom(&self, root: &Path, group_path: &Path) -> Option<u64> {
        let directory = root.join(self.mount_point).join(group_path);
        let limit = read_numeric_field(&directory.join(self.limit_file), "")?;
        let stat_path = directory.join("memory.stat");
        let usage = self.usage_keys.iter().filter_map(|key| read_numeric_field(&stat_path, key));
        Some(limit.saturating_sub(usage.sum()))
    }
}

/// Returns the smallest headroom of the process's control groups and their ancestors, or `None` if
/// none has a limit. `root` is the root of the file system.
pub fn read_cgroup_headroom(root: &Path) -> Option<u64> {
    let memberships = fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
    memberships.lines().filter_map(|line| read_hierarchy_headroom(root, line)).min()
}

/// Returns the smallest headroom in one hierarchy. `membership` has the form `ID:CONTROLLERS:/PATH`.
fn read_hierarchy_headroom(root: &Path, membership: &str) -> Option<u64> {
    let (_, controllers_and_path) = membership.split_once(':')?;
    let (controllers, group_path) = controllers_and_path.split_once(":/")?;
    let controller = match controllers {
        "" => CGROUP_V2,
        "memory" => CGROUP_V1,
        _ => return None,
    };
    Path::new(group_path)
        .ancestors()
        .filter_map(|group| controller.read_headroom(root, group))
        .min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ancestor_limit_is_reduced_by_ancestor_usage() {
        let root = tempfile::tempdir().unwrap();
        for (relative_path, contents) in [
            ("proc/self/cgroup", "1:cpu:/x\n0::/pod/job\n"),
            ("sys/fs/cgroup/pod/memory.max", "1000\n"),
            ("sys/fs/cgroup/pod/memory.stat", "anon 700\nfile 250\nshmem 20\nanon_thp 5\n"),
            ("sys/fs/cgroup/pod/job/memory.max", "max\n"),
            ("sys/fs/cgroup/pod/job/memory.stat", "anon 10\n"),
        ] {
            let path = root.path().join(relative_path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, contents).unwrap();
        }
        assert_eq!(read_cgroup_headroom(root.path()), Some(280));
    }
}
