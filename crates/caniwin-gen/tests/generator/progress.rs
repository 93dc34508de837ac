//! The progress callbacks of `Job::run` and `verify`.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use caniwin::Kind;
use caniwin_gen::{Job, Progress, verify};

use crate::{ALL_KINDS, build_pool, generate_bytes, generate_table, run_beside_blocked_thread};

/// How long a computation of under a second may take before it counts as deadlocked.
const DEADLOCK_TIMEOUT: Duration = Duration::from_secs(300);

fn assert_progress_rises_to_total(reports: &[Progress]) {
    let Progress { done, total } = *reports.last().unwrap();
    assert_eq!(done, total);
    assert!(reports.is_sorted_by_key(|report| report.done));
    assert!(reports.iter().all(|report| report.total == total));
}

/// Runs `action` with a callback that waits for another rayon pool, and fails if it does not finish.
///
/// The second thread of the action's pool is blocked. So the second worker task is still queued when
/// the callback first waits, and the waiting thread runs it.
fn assert_waiting_callback_does_not_deadlock(
    action: impl FnOnce(&mut (dyn FnMut(Progress) + Send)) + Send + 'static,
) {
    let (reports_sender, reports_receiver) = mpsc::channel();
    thread::spawn(move || {
        let other_pool = build_pool(1);
        let mut reports = Vec::new();
        run_beside_blocked_thread(|| {
            action(&mut |progress| {
                other_pool.install(|| thread::sleep(Duration::from_millis(5)));
                reports.push(progress);
            });
        });
        reports_sender.send(reports).unwrap();
    });
    assert_progress_rises_to_total(&reports_receiver.recv_timeout(DEADLOCK_TIMEOUT).unwrap());
}

#[test]
fn job_progress_rises_to_its_total() {
    for (kind, max) in [(Kind::Openings, 21), (Kind::Positions, 19), (Kind::Distances, 17)] {
        for thread_count in [1, 3] {
            let mut reports = Vec::new();
            build_pool(thread_count).install(|| {
                Job::new(kind, max).unwrap().run(|progress| reports.push(progress)).unwrap()
            });
            assert_progress_rises_to_total(&reports);
            // With several threads, concurrent reports are merged.
            assert!(thread_count > 1 || reports.len() > 100, "{} reports", reports.len());
        }
    }
}

#[test]
fn callback_that_waits_for_another_pool_does_not_deadlock_job() {
    for kind in ALL_KINDS {
        let expected = generate_bytes(kind, 12);
        assert_waiting_callback_does_not_deadlock(move |on_progress| {
            assert_eq!(Job::new(kind, 12).unwrap().run(on_progress).unwrap(), expected);
        });
    }
}

#[test]
fn callback_that_waits_for_another_pool_does_not_deadlock_verify() {
    for kind in [Kind::Positions, Kind::Distances] {
        let table = generate_table(kind, 12);
        assert_waiting_callback_does_not_deadlock(move |on_progress| {
            verify(&table, on_progress).unwrap();
        });
    }
}

#[test]
fn callback_can_run_another_job_on_the_same_pool() {
    let expected = generate_bytes(Kind::Distances, 6);
    assert_waiting_callback_does_not_deadlock(move |on_progress| {
        let result = Job::new(Kind::Positions, 10).unwrap().run(|progress| {
            assert_eq!(generate_bytes(Kind::Distances, 6), expected);
            on_progress(progress);
        });
        result.unwrap();
    });
}

#[test]
#[should_panic = "cancelled by the callback"]
fn panic_in_callback_reaches_the_caller() {
    let job = Job::new(Kind::Positions, 12).unwrap();
    job.run(|_| panic!("cancelled by the callback")).unwrap();
}
