//! Selects the backend for a position of a game without reuse.
//!
//! The kernel and the multiset pass solve every reachable position, so their time and memory can be
//! estimated in advance. The planner selects the faster of those that fit in memory. If that one is
//! slow, or neither fits, a search runs first, for a fraction of the estimated time.
//!
//! Times are in nanoseconds, fitted on hundreds of random games. Only their ratios matter.

use std::cell::LazyCell;
use std::cmp;

use caniwin::evaluation::DistanceBounds;
use caniwin_kernel::{BLOCK_CARDS, Size};

use crate::Method;
use crate::backend::multiset_index::{self, MultisetIndex};
use crate::context::SolveContext;
use crate::error::{Error, SIZE_OVERFLOW};
use crate::memory_limit::{ensure_memory_available, has_address_space};
use crate::position::ReducedPosition;

/// The kernel's time to set up a position to solve planes from.
const KERNEL_SETUP_TIME: u64 = 8000;
/// The kernel's minimum time for a block.
const KERNEL_BLOCK_TIME: u64 = 300;
/// The kernel's additional time for a block that has no terminal position.
const KERNEL_FULL_BLOCK_TIME: u64 = 2000;
const ZEROED_BYTES_PER_NANOSECOND: u64 = 16;
/// The typical number of planes that a query for distances solves.
const PLANES_FOR_DISTANCES: u64 = 6;
/// A game with more cards has too many equal ones for the kernel.
const MAX_KERNEL_CARDS: i32 = 4096;
/// The most memory that [`Size::of`] allocates.
const MAX_SIZE_ESTIMATE_BYTES: u64 = 4 << 20;

const SEARCH_NODE_TIME: u64 = 20;
/// In a short game, the search gets the estimated time of the full solve divided by this number.
const SHORT_GAME_TIME_DIVISOR: u64 = 24;
/// The divisor for any other game, where the search rarely succeeds.
const LONG_GAME_TIME_DIVISOR: u64 = 64;
/// A search with a lower node limit is not attempted.
const MIN_SEARCH_NODES: u64 = 10_000;
/// The node limit where no full solve fits in memory. It bounds the time to a refusal.
const MAX_SEARCH_NODES: u64 = 30_000_000;

/// What a query needs to know about the picks.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Outcomes,
    Distances,
}

/// A method that solves every reachable position.
pub enum FullSolve {
    Kernel { estimated_block_count: u64 },
    Multiset(MultisetIndex),
}

/// How to answer a query.
pub struct Plan {
    /// The node limit of the search that runs first; `None` for no search.
    pub search_node_limit: Option<u64>,
    /// What runs if there is no search or it gives up; an error if nothing fits in memory.
    pub full_solve: Result<FullSolve, Error>,
}

/// Plans a query on `root`.
pub fn create_plan(
    root: &ReducedPosition,
    detail: Detail,
    forced_method: Option<Method>,
    context: &SolveContext<'_>,
) -> Plan {
    let costs = CostModel::new(root, detail);
    let estimate = select_full_solve(root, &costs, forced_method, context);
    let time_divisor =
        if is_short_game(root) { SHORT_GAME_TIME_DIVISOR } else { LONG_GAME_TIME_DIVISOR };
    let node_limit = match &estimate {
        Ok(estimate) => estimate.time / (time_divisor * SEARCH_NODE_TIME),
        Err(_) => MAX_SEARCH_NODES,
    };
    let search_node_limit = match forced_method {
        Some(Method::Search) => Some(u64::MAX),
        Some(Method::Kernel | Method::Counts) => None,
        None => (node_limit >= MIN_SEARCH_NODES).then_some(node_limit.min(MAX_SEARCH_NODES)),
    };
    Plan { search_node_limit, full_solve: estimate.map(|estimate| estimate.full_solve) }
}

/// Returns whether the search's move ordering is likely to work from `root`.
///
/// The ordering assumes that each pick can be answered so that the pair sums to the smallest plus the
/// largest number. That fails once the game has a few more pairs of picks than a number has copies.
fn is_short_game(root: &ReducedPosition) -> bool {
    let pair_sum = root.groups[0].number + root.groups[root.groups.len() - 1].number;
    let mean_copies = root.card_count / root.groups.len() as i32;
    root.remaining / pair_sum < mean_copies + 2
}

/// A full solve that fits in memory, and its time.
struct Estimate {
    full_solve: FullSolve,
    time: u64,
}

/// Returns the faster full solve of those that fit in memory, or else the error of the smaller.
fn select_full_solve(
    root: &ReducedPosition,
    costs: &CostModel,
    forced_method: Option<Method>,
    context: &SolveContext<'_>,
) -> Result<Estimate, Error> {
    // For a small game, either estimate takes a noticeable share of the time, so each is skipped
    // where the other method is certain to be faster.
    let kernel_size = LazyCell::new(|| match forced_method {
        Some(Method::Counts | Method::Search) => Err(SIZE_OVERFLOW),
        _ => measure_kernel(root, context),
    });
    let estimate_kernel = || {
        kernel_size.map(|size| Estimate {
            full_solve: FullSolve::Kernel {
                estimated_block_count: size.block_count * costs.plane_count,
            },
            time: costs.estimate_kernel_overhead(size) + costs.estimate_kernel_position_time(size),
        })
    };
    let is_kernel_faster = |position_count: u64, indexing_time: u64| {
        let saved_time = position_count.saturating_mul(costs.get_kernel_saving_per_position());
        let is_worthwhile =
            |size| costs.estimate_kernel_overhead(size) <= saved_time.saturating_add(indexing_time);
        saved_time > 0 && kernel_size.is_ok_and(is_worthwhile)
    };
    if matches!(forced_method, Some(Method::Kernel | Method::Search)) {
        return estimate_kernel();
    }

    let min_position_count =
        multiset_index::estimate_min_position_count(root, costs.max_picked_sum);
    if is_kernel_faster(min_position_count, costs.indexing_time) {
        return estimate_kernel();
    }
    let index = MultisetIndex::new(root, costs.max_picked_sum, min_position_count, context);
    if index.as_ref().is_ok_and(|index| is_kernel_faster(index.position_count(), 0)) {
        return estimate_kernel();
    }
    match index.and_then(|index| context.check_memory(index.required_bytes()).map(|()| index)) {
        Ok(index) => Ok(Estimate {
            time: index.position_count() * costs.multiset_position_time,
            full_solve: FullSolve::Multiset(index),
        }),
        Err(multiset_error) => estimate_kernel()
            .map_err(|kernel_error| cmp::min_by_key(multiset_error, kernel_error, Error::needed)),
    }
}

/// The size of a kernel solve that fits in memory.
#[derive(Clone, Copy)]
struct KernelSize {
    /// The blocks in one plane.
    block_count: u64,
    /// The bytes to allocate, which are 0 if the cache has a sweep to reuse.
    new_bytes: u64,
}

fn measure_kernel(root: &ReducedPosition, context: &SolveContext<'_>) -> Result<KernelSize, Error> {
    if root.card_count > MAX_KERNEL_CARDS {
        return Err(SIZE_OVERFLOW);
    }
    // `Size::of` keeps at most one counter for each number of picks and each sum.
    let counter_count = root.card_count as u64 * root.remaining as u64;
    let counter_bytes = MAX_SIZE_ESTIMATE_BYTES.min(counter_count * size_of::<u64>() as u64);
    if !has_address_space(counter_bytes) {
        ensure_memory_available(counter_bytes, u64::MAX, 0)?;
    }
    let size = Size::of(&root.collect_cards(), root.ending, root.remaining).ok_or(SIZE_OVERFLOW)?;
    let spare_sweep = context.cache.spare_sweep.as_ref();
    let can_reuse_sweep = spare_sweep.is_some_and(|sweep| sweep.has_capacity_for(size, 1));
    let new_bytes = if can_reuse_sweep { 0 } else { size.required_bytes(1) };
    context.check_memory(new_bytes)?;
    Ok(KernelSize { block_count: size.block_count(), new_bytes })
}

/// The parts of the time estimates that need no counting of positions or blocks.
struct CostModel {
    max_picked_sum: i32,
    /// The planes that the kernel would solve.
    plane_count: u64,
    /// The positions that the kernel would solve planes from.
    setup_count: u64,
    /// The kernel's time for a non-terminal position, over all planes.
    kernel_position_time: u64,
    multiset_position_time: u64,
    /// The time to build a [`MultisetIndex`].
    indexing_time: u64,
}

impl CostModel {
    fn new(root: &ReducedPosition, detail: Detail) -> Self {
        let (min_distance, max_distance) = compute_pick_distance_range(root);
        // A best line is solved again after each pick.
        let (plane_count, setup_count) = match detail {
            Detail::Outcomes => (1, 1),
            Detail::Distances => (PLANES_FOR_DISTANCES, min_distance),
        };
        // Each plane separates two distances, so a narrow range needs fewer.
        let plane_count = plane_count.min(max_distance.saturating_sub(min_distance));

        // Equal cards make pools equal, so that a block holds fewer distinct positions.
        let block_cards = Vec::from_iter(root.iter_cards().take(BLOCK_CARDS));
        let positions_per_block: u64 =
            block_cards.chunk_by(i32::eq).map(|equal_cards| equal_cards.len() as u64 + 1).product();

        let max_picked_sum = multiset_index::compute_max_picked_sum(root);
        let number_count =
            root.groups.partition_point(|group| group.number <= max_picked_sum) as u64;
        Self {
            max_picked_sum,
            plane_count,
            setup_count,
            kernel_position_time: count_full_planes(plane_count) * KERNEL_FULL_BLOCK_TIME
                / positions_per_block,
            // A position reads one child for each number, until the budget excludes most of them.
            multiset_position_time: 8 + number_count.min(25),
            indexing_time: 2 * number_count * max_picked_sum as u64,
        }
    }

    /// Returns how much less time a position takes in the kernel than in the multiset pass, or 0.
    fn get_kernel_saving_per_position(&self) -> u64 {
        self.multiset_position_time.saturating_sub(self.kernel_position_time)
    }

    /// Returns the part of the kernel's time that does not depend on the number of positions.
    fn estimate_kernel_overhead(&self, size: KernelSize) -> u64 {
        if self.plane_count == 0 {
            return 0;
        }
        self.setup_count * KERNEL_SETUP_TIME
            + count_full_planes(self.plane_count) * size.block_count * KERNEL_BLOCK_TIME
            + size.new_bytes / ZEROED_BYTES_PER_NANOSECOND
    }

    /// Returns the kernel's time for its positions where they have not been counted. It assumes that
    /// half of the pools in a block are terminal.
    fn estimate_kernel_position_time(&self, size: KernelSize) -> u64 {
        count_full_planes(self.plane_count) * size.block_count * KERNEL_FULL_BLOCK_TIME / 2
    }
}

/// Converts planes to their cost in planes with no deadline. A deadline saves about half the work.
fn count_full_planes(plane_count: u64) -> u64 {
    plane_count.div_ceil(2)
}

/// Returns the minimum and the maximum distance that a pick from `root` can have.
fn compute_pick_distance_range(root: &ReducedPosition) -> (u64, u64) {
    let ending = root.ending;
    // The largest pick leaves the shortest game.
    let mut child_cards = root.iter_cards();
    let child_remaining = root.remaining - child_cards.next_back().unwrap_or(0);
    let compute_min =
        |is_won| DistanceBounds::new(ending, child_cards.clone(), child_remaining, is_won).min + 1;
    let compute_max =
        |is_won| DistanceBounds::new(ending, root.iter_cards(), root.remaining, is_won).max;
    let min_distance = compute_min(true).min(compute_min(false));
    let max_distance = compute_max(true).max(compute_max(false));
    (min_distance.max(1) as u64, max_distance.max(1) as u64)
}
