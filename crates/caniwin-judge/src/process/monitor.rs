//! Measures the resident memory and the CPU time of a process and its descendants.
//!
//! A limit on the address space cannot replace the measurement: Java, Node.js and Go reserve far
//! more memory than they use, and macOS does not enforce such a limit.

use std::time::{Duration, Instant};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// A process can fill about 100 MB in this time.
const MEMORY_SAMPLE_INTERVAL: Duration = Duration::from_millis(40);
/// Listing all the machine's processes is slow, so new descendants are discovered less often.
const PROCESS_SCAN_INTERVAL: Duration = Duration::from_millis(400);

pub struct ResourceMonitor {
    /// `None` if the OS provides no information about processes.
    system: Option<System>,
    /// The root process and its known descendants.
    process_ids: Vec<Pid>,
    next_sample_time: Instant,
    next_scan_time: Instant,
}

impl ResourceMonitor {
    pub fn new(root_process_id: u32) -> Self {
        let now = Instant::now();
        Self {
            system: System::new().ok(),
            process_ids: vec![Pid::from_u32(root_process_id)],
            next_sample_time: now + MEMORY_SAMPLE_INTERVAL,
            next_scan_time: now,
        }
    }

    /// Returns the resident bytes, or `None` if the next sample is not due yet.
    pub fn sample_memory(&mut self) -> Option<u64> {
        let now = Instant::now();
        if now < self.next_sample_time {
            return None;
        }
        if now >= self.next_scan_time {
            self.scan_descendants();
        }
        let bytes = self.sum_metric(ProcessRefreshKind::nothing().with_memory(), Process::memory);
        self.next_sample_time = Instant::now() + MEMORY_SAMPLE_INTERVAL;
        bytes
    }

    /// Returns the user and system time that the running processes have used so far.
    pub fn measure_cpu_time(&mut self) -> Option<Duration> {
        self.scan_descendants();
        self.sum_metric(ProcessRefreshKind::nothing().with_cpu(), Process::accumulated_cpu_time)
            .map(Duration::from_millis)
    }

    /// Refreshes `refresh_kind` for the known processes, and returns the sum of `get_metric`.
    fn sum_metric(
        &mut self,
        refresh_kind: ProcessRefreshKind,
        get_metric: fn(&Process) -> u64,
    ) -> Option<u64> {
        let system = self.system.as_mut()?;
        let selection = ProcessesToUpdate::Some(&self.process_ids);
        system.refresh_processes_specifics(selection, true, refresh_kind.without_tasks());
        Some(self.process_ids.iter().filter_map(|&id| system.process(id)).map(get_metric).sum())
    }

    /// Removes the processes that have exited from `process_ids`, and adds new descendants.
    fn scan_descendants(&mut self) {
        let Some(system) = &mut self.system else { return };
        let refresh_kind = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, refresh_kind);
        self.process_ids.retain(|&id| system.process(id).is_some());

        let mut parent_index = 0;
        while let Some(&parent_id) = self.process_ids.get(parent_index) {
            for (id, process) in system.processes() {
                if process.parent() == Some(parent_id) && !self.process_ids.contains(id) {
                    self.process_ids.push(*id);
                }
            }
            parent_index += 1;
        }
        self.next_scan_time = Instant::now() + PROCESS_SCAN_INTERVAL;
    }
}
