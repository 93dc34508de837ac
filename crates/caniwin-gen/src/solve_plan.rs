//! Divides the slacks of LeetCode's game into passes, and the passes among workers.
//!
//! A *pass* is one run of the kernel, over the planes of a few consecutive slacks. A *worker* is a
//! rayon task that owns the kernel's buffers and solves one pass after another.

use std::convert::Infallible;
use std::ops::Range;

use caniwin::{Ending, reach};
use caniwin_kernel::{Deck, Layer, Level, Plane, Size, Sweep, Threads, get_lane_count};
use rayon::prelude::*;

use crate::Error;
use crate::trie::Encoding;

/// Up to this m, the layers of one plane have too few blocks to fill the lanes of a SIMD vector.
const MAX_M_FOR_MULTI_SLACK_PASS: i32 = 22;
/// Up to this m, the kernel's buffers are small enough for each thread to have its own.
const MAX_M_FOR_PER_THREAD_BUFFERS: i32 = 26;
/// Workers add their slacks to a trie one at a time, so more workers than this would only wait.
const MAX_TRIE_WORKER_COUNT: usize = 4;

/// The parameters of solving every slack of the game with the numbers `1..=max`.
#[derive(Clone, Copy, Debug)]
pub struct SolvePlan {
    pub max: i32,
    pub slacks_per_pass: usize,
    pub max_planes_per_slack: usize,
    /// The number of passes that run concurrently. A single worker solves each layer on all threads.
    pub worker_count: usize,
    pub simd_level: Level,
}

/// Returns, for each slack, the number of unfinished positions whose pools are subsets of `1..=max`.
pub fn count_positions_by_slack(max: i32) -> Vec<u64> {
    let max_sum = reach(max) as usize;
    let mut pool_counts_by_sum = vec![0; max_sum + 1];
    pool_counts_by_sum[0] = 1;
    for number in 1..=max as usize {
        for sum in (number..=max_sum).rev() {
            pool_counts_by_sum[sum] += pool_counts_by_sum[sum - number];
        }
    }
    // A position is unfinished if its pool's sum exceeds the slack.
    (0..max_sum).map(|slack| pool_counts_by_sum[slack + 1..].iter().sum()).collect()
}

impl SolvePlan {
    /// Plans a table whose trie has `encoding`, or a table of openings if that is `None`.
    pub fn new(
        encoding: Option<Encoding>,
        max: i32,
        thread_count: usize,
        simd_level: Level,
    ) -> Self {
        let slacks_per_pass = match encoding {
            _ if max > MAX_M_FOR_MULTI_SLACK_PASS => 1,
            None => get_lane_count(simd_level),
            // Each slack of a pass also needs a buffer for its entries.
            Some(Encoding::Outcomes) => get_lane_count(simd_level) / 2,
            // One slack has enough planes to fill the lanes.
            Some(Encoding::Distances) => 1,
        };
        let max_worker_count = match encoding {
            _ if max > MAX_M_FOR_PER_THREAD_BUFFERS => 1,
            None => (reach(max) as usize).div_ceil(slacks_per_pass),
            Some(_) => MAX_TRIE_WORKER_COUNT,
        };
        let count_planes =
            |slack| encoding.map_or(1, |encoding| encoding.list_planes(max, slack).len());
        Self {
            max,
            slacks_per_pass,
            max_planes_per_slack: (0..reach(max)).map(count_planes).fold(1, usize::max),
            worker_count: thread_count.min(max_worker_count),
            simd_level,
        }
    }

    fn list_cards(&self) -> Vec<i32> {
        (1..=self.max).collect()
    }

    fn max_planes_per_pass(&self) -> usize {
        self.slacks_per_pass * self.max_planes_per_slack
    }

    /// Returns the size of the deck that [`build_deck`](Self::build_deck) builds.
    pub fn compute_deck_size(&self) -> Size {
        Size::of(&self.list_cards(), Ending::Reach, reach(self.max))
            .expect("the kernel can count the blocks for every m that has a memory estimate")
    }

    /// Builds the deck for the largest total, which also serves every smaller total.
    pub fn build_deck(&self) -> Deck {
        Deck::new(&self.list_cards(), Ending::Reach, reach(self.max))
    }

    /// The bytes that the deck and the kernel's buffers occupy.
    pub fn required_bytes(&self) -> u64 {
        self.compute_deck_size().required_bytes(self.max_planes_per_pass())
            * self.worker_count as u64
    }

    /// Returns the slacks of each pass, in ascending order.
    pub fn iter_passes(&self) -> impl Iterator<Item = Range<i32>> + Send + use<> {
        let slack_count = reach(self.max);
        let slacks_per_pass = self.slacks_per_pass;
        (0..slack_count).step_by(slacks_per_pass).map(move |first_slack| {
            first_slack..slack_count.min(first_slack + slacks_per_pass as i32)
        })
    }

    /// Returns, for each slack, the average cost of one block in progress units. It is at least 1.
    pub fn estimate_block_costs(&self) -> Vec<u64> {
        let block_count = self.compute_deck_size().block_count();
        let position_counts = count_positions_by_slack(self.max);
        position_counts.into_iter().map(|position_count| position_count / block_count + 1).collect()
    }

    /// Calls `run_worker` once for each worker, in parallel. The calls must divide the passes among
    /// themselves, and any one of them must be able to solve them all.
    pub fn run_workers(
        &self,
        deck: &Deck,
        run_worker: &(dyn Fn(Worker<'_>) -> Result<(), Error> + Sync),
    ) -> Result<(), Error> {
        let size = self.compute_deck_size();
        let plane_count = self.max_planes_per_pass();
        let has_idle_threads = self.worker_count == 1 && rayon::current_num_threads() > 1;
        let threads = if has_idle_threads { &Threads::Current } else { &Threads::One };
        (0..self.worker_count).into_par_iter().with_max_len(1).try_for_each(|_| {
            let sweep = Sweep::new(size, plane_count, self.simd_level)
                .ok_or(Error::Allocation(size.required_bytes(plane_count)))?;
            run_worker(Worker { sweep, deck, threads })
        })
    }
}

/// The kernel's buffers and threads for one worker.
pub struct Worker<'a> {
    sweep: Sweep,
    deck: &'a Deck,
    threads: &'a Threads,
}

impl Worker<'_> {
    /// Solves the `planes` of one pass, and calls `visit_layer` with each solved layer.
    pub fn solve_pass(&mut self, planes: &[Plane], visit_layer: &mut dyn FnMut(&Layer<'_>)) {
        let Ok(()) = self.sweep.run(self.deck, planes, self.threads, |layer| {
            visit_layer(layer);
            Ok::<(), Infallible>(())
        });
    }
}
