//! The memory limit, progress reports and cancellation.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;

use caniwin::Game;
use caniwin_solve::{Error, Progress, Solver};

use crate::support::{create_game, create_solvers};

#[test]
fn game_too_large_is_refused_within_memory_limit() {
    const MEMORY_LIMIT: u64 = 1 << 20;
    let solver = Solver::new().with_memory(MEMORY_LIMIT);
    let mut solver = solver.with_notice(|bytes| panic!("a full solve of {bytes} bytes started"));
    let with_1000_copies =
        |numbers: &[i32], total| Game::of(numbers, total).unwrap().with_copies(1000).unwrap();
    for game in [
        create_game(32, 300),
        create_game(64, 1000),
        create_game(1000, 200_000_000).with_copies(1000).unwrap(),
        with_1000_copies(&[1000, 999, 998, 997, 996, 995], 5_000_000),
        with_1000_copies(&[1000, 999], 1_500_000),
        create_game(3, 900_000).with_reuse(),
    ] {
        let allocations = allocation_counter::measure(|| {
            let required_bytes = solver.analyze(&game, &[]).unwrap_err().needed();
            assert!(required_bytes > Some(MEMORY_LIMIT), "{game:?}");
        });
        assert!(allocations.bytes_max <= MEMORY_LIMIT, "{game:?}: {allocations:?}");
    }
    let game = create_game(3, i32::MAX).with_reuse();
    assert_eq!(solver.analyze(&game, &[]), Err(Error::TotalTooLarge(i32::MAX)));
}

#[test]
fn notice_gives_peak_memory_and_lower_limit_evicts_cache() {
    let game = create_game(5, 170).with_copies(20).unwrap();
    let notified_bytes = Cell::new(0);
    let mut solver = Solver::new().with_notice(|bytes| notified_bytes.set(bytes));
    let allocations = allocation_counter::measure(|| drop(solver.analyze(&game, &[]).unwrap()));
    let required_bytes = notified_bytes.get();
    assert!(
        allocations.bytes_max.abs_diff(required_bytes) < required_bytes / 100,
        "{required_bytes} bytes notified: {allocations:?}"
    );
    let error = solver.with_memory(required_bytes - 1).analyze(&game, &[]).unwrap_err();
    assert_eq!(error.needed(), Some(required_bytes));
}

#[test]
fn every_method_can_be_stopped() {
    let with_copies = create_game(13, 170).with_copies(2).unwrap();
    for game in [create_game(26, 200), with_copies, create_game(9, 90).with_reuse()] {
        for solver in create_solvers() {
            let mut solver = solver.with_progress(|_| ControlFlow::Break(()));
            assert_eq!(solver.analyze(&game, &[]), Err(Error::Stopped), "{game:?}");
            assert_eq!(solver.totals(&game).unwrap_err(), Error::Stopped, "{game:?}");
        }
    }
}

#[test]
fn progress_is_monotonic_and_ends_complete() {
    let long_period = Game::of(&[28, 112, 337, 449], 100).unwrap().with_reuse();
    for game in [create_game(22, 150), long_period.with_ending(caniwin::Ending::Exact)] {
        let reports = RefCell::new(Vec::<Progress>::new());
        let mut solver = Solver::new().with_progress(|progress| {
            reports.borrow_mut().push(progress);
            ControlFlow::Continue(())
        });
        solver.totals(&game).unwrap();
        let reports = reports.take();
        assert!(reports.len() > 10 && reports.is_sorted_by_key(|progress| progress.done));
        assert!(reports.iter().all(|progress| progress.done <= progress.total));
        assert!(reports.last().is_some_and(|progress| progress.done == progress.total));
    }
}
