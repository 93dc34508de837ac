//! The limits that `Job::new` and `Job::within` apply.

use std::assert_matches;

use caniwin::Kind;
use caniwin_gen::{Error, Job};

use crate::{build_pool, run_beside_blocked_thread};

#[test]
fn lower_memory_limit_selects_one_worker_and_then_fails() {
    let kind = Kind::Openings;
    let max = 25;
    build_pool(3).install(|| {
        let job = Job::new(kind, max).unwrap();
        let smaller_job = Job::within(kind, max, job.memory() - 1).unwrap();
        assert!(smaller_job.run(drop).unwrap() == job.run(drop).unwrap());
        assert_matches!(
            Job::within(kind, max, smaller_job.memory() - 1),
            Err(Error::Memory { needed, .. }) if needed == smaller_job.memory()
        );
    });
}

#[test]
fn planning_does_not_wait_for_other_tasks_in_the_pool() {
    assert_matches!(run_beside_blocked_thread(|| Job::new(Kind::Openings, 20)), Ok(_));
}

#[test]
fn max_outside_the_limit_is_refused() {
    for (kind, limit) in [(Kind::Openings, 36), (Kind::Positions, 26), (Kind::Distances, 24)] {
        assert_matches!(Job::new(kind, limit + 1), Err(Error::Limit { needed: Some(_), .. }));
        for max in (limit + 1..70).chain([0, -1, i32::MIN, i32::MAX]) {
            assert_matches!(Job::new(kind, max), Err(Error::Limit { .. }), "{kind} to m = {max}");
        }
    }
}
