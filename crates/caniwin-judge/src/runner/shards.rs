//! Partitions the cases into shards. A shard is a list of cases that run in order in one process.

use std::collections::BTreeMap;

use super::protocol::Protocol;
use crate::case::Case;

/// All cases up to this `m` form one shard, which exposes state that leaks from one `m` to the next.
const MAX_M_OF_FIRST_SHARD: i32 = 12;
/// Above this `m`, the number of shards doubles with each `m`. The work doubles too, so the shards
/// take about equally long.
const MAX_M_WITH_ONE_SHARD: i32 = 16;
const MAX_SHARDS_PER_M_LOG2: i32 = 6;

/// Returns the shards, smallest `m` first.
///
/// The shards of a source file do not depend on `job_count`, so neither does its verdict, even if
/// state leaks between cases.
pub fn partition_into_shards(
    cases: &[Case],
    protocol: Protocol,
    job_count: usize,
) -> Vec<Vec<Case>> {
    // A command may be slow to start, so it is started only once unless parallel jobs are requested.
    if protocol != Protocol::Driver && job_count == 1 {
        return vec![cases.to_vec()];
    }
    let mut shards = BTreeMap::<_, Vec<Case>>::new();
    for &case in cases {
        let shard_count = 1 << (case.m - MAX_M_WITH_ONE_SHARD).clamp(0, MAX_SHARDS_PER_M_LOG2);
        let shard_key = (case.m.max(MAX_M_OF_FIRST_SHARD), case.total % shard_count);
        shards.entry(shard_key).or_default().push(case);
    }
    shards.into_values().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_of_a_file_are_sorted_and_independent_of_the_job_count() {
        let cases = Case::up_to(20);
        let shards = partition_into_shards(&cases, Protocol::Driver, 1);
        assert_eq!(shards, partition_into_shards(&cases, Protocol::Driver, 8));
        assert_eq!(shards[0], Case::up_to(12));
        assert!(shards.iter().all(|shard| shard.is_sorted()));

        let mut sharded_cases = shards.concat();
        sharded_cases.sort();
        assert_eq!(sharded_cases, cases);
    }

    #[test]
    fn command_has_one_shard_unless_jobs_run_in_parallel() {
        let cases = Case::up_to(14);
        assert_eq!(partition_into_shards(&cases, Protocol::Streaming, 1).len(), 1);
        assert_eq!(partition_into_shards(&cases, Protocol::Streaming, 2).len(), 3);
    }
}
