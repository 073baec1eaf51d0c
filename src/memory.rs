//! Asking for memory beforehand, since an allocation that fails ends the process.

use std::fs::read_to_string;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::{Error, Result};

/// A task that can take less than this is always tried. Most take far less than they can.
const MODEST: u64 = 256 << 20;
/// Version 1 of control groups writes a number above this for no limit.
const UNLIMITED: u64 = 1 << 60;

/// Whether this process can have so many more bytes. They are never touched, so asking costs nothing.
pub(crate) fn has_room(bytes: u64) -> bool {
    static GROUPS: LazyLock<Vec<ControlGroup>> = LazyLock::new(|| match cfg!(target_os = "linux") {
        true => control_groups(&read_to_string("/proc/self/cgroup").unwrap_or_default(), "/sys/fs/cgroup".as_ref()),
        false => Vec::new(),
    });
    let mut trial = Vec::<u8>::new();
    let is_given = bytes < MODEST || usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok());
    // An allocation that nothing uses may be optimized away.
    std::hint::black_box(trial);
    is_given && GROUPS.iter().all(|group| bytes <= group.room())
}

/// Refuses a `task` ("drawing a frame") that can take more `bytes` than there are.
pub(crate) fn check_room(bytes: u64, task: impl FnOnce() -> String) -> Result<()> {
    if bytes < MODEST || has_room(bytes) {
        return Ok(());
    }
    Err(Error::failure(format!("{} can take {} MB of memory, which is more than is available", task(), bytes >> 20)))
}

/// A limit such as a container's. It lets allocations succeed, and kills the process that touches too much of them.
struct ControlGroup {
    limit: u64,
    statistics: PathBuf,
}

impl ControlGroup {
    /// Cached files do not count as used, since the kernel drops them on demand.
    fn room(&self) -> u64 {
        let statistics = read_to_string(&self.statistics).unwrap_or_default();
        let entries = statistics.lines().filter_map(|line| line.split_once(' '));
        let used = entries.filter(|(name, _)| matches!(*name, "anon" | "shmem" | "total_rss" | "total_shmem"));
        used.filter_map(|(_, bytes)| bytes.parse().ok()).fold(self.limit, u64::saturating_sub)
    }
}

/// The groups with a limit that the lines of `membership` name, and those above them, in the hierarchies under `mount`.
fn control_groups(membership: &str, mount: &Path) -> Vec<ControlGroup> {
    let mut groups = Vec::new();
    for (controllers, path) in membership.lines().filter_map(|line| line.split_once(':')?.1.split_once(':')) {
        let (root, file) = match controllers {
            "" => (mount.to_owned(), "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (mount.join(controllers), "memory.limit_in_bytes")
            }
            _ => continue,
        };
        // A container may have its own group mounted as the root, with the path still the host's.
        for folder in Path::new(path.trim_start_matches('/')).ancestors().map(|path| root.join(path)) {
            let limit = read_to_string(folder.join(file)).ok().and_then(|text| text.trim().parse().ok());
            let limit = limit.filter(|&limit| limit < UNLIMITED);
            groups.extend(limit.map(|limit| ControlGroup { limit, statistics: folder.join("memory.stat") }));
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_above_the_process_counts_less_what_cannot_be_dropped() {
        let mount = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("pod/memory.max", "1000\n"),
            ("pod/memory.stat", "anon 300\nfile 650\nshmem 50\nanon_thp 200\n"),
            ("pod/job/memory.max", "max\n"),
            ("memory/memory.limit_in_bytes", "500\n"),
            ("memory/memory.stat", "cache 9\nrss 20\ntotal_cache 90\ntotal_rss 100\n"),
            ("memory/free/memory.limit_in_bytes", "9223372036854771712\n"),
        ] {
            std::fs::create_dir_all(mount.path().join(file).parent().unwrap()).unwrap();
            std::fs::write(mount.path().join(file), text).unwrap();
        }
        let rooms =
            |membership| Vec::from_iter(control_groups(membership, mount.path()).iter().map(ControlGroup::room));
        assert_eq!(rooms("0::/pod/job\n"), [650]);
        assert_eq!(rooms("5:cpu:/pod\n4:memory:/docker/1f2e\n0::/\n"), [400]);
        assert_eq!(rooms("4:memory:/free\n"), [400]);
        assert!(rooms("0::/\n").is_empty() && rooms("").is_empty());
    }
}
