//! Tests of generating, saving and verifying tables.

mod distances;
#[cfg(target_os = "linux")]
mod memory_limit;
mod output;
mod planning;
mod progress;
mod verify;

use caniwin::{Kind, Table};
use caniwin_gen::Job;
use rayon::{ThreadPool, ThreadPoolBuilder};

const ALL_KINDS: [Kind; 3] = [Kind::Openings, Kind::Positions, Kind::Distances];

fn generate_bytes(kind: Kind, max: i32) -> Vec<u8> {
    Job::new(kind, max).unwrap().run(drop).unwrap()
}

fn generate_table(kind: Kind, max: i32) -> Table<Vec<u8>> {
    Table::new(generate_bytes(kind, max)).unwrap()
}

fn build_pool(thread_count: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(thread_count).build().unwrap()
}

/// Calls `action` in a pool of two threads, while another task blocks one of them.
fn run_beside_blocked_thread<T: Send>(action: impl FnOnce() -> T + Send) -> T {
    let pool = build_pool(2);
    let (started_sender, started_receiver) = std::sync::mpsc::channel();
    let (release_sender, release_receiver) = std::sync::mpsc::channel();
    pool.spawn(move || {
        started_sender.send(()).unwrap();
        release_receiver.recv().ok();
    });
    started_receiver.recv().unwrap();
    let result = pool.install(action);
    release_sender.send(()).unwrap();
    result
}
