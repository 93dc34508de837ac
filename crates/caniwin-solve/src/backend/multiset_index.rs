//! Counts the positions that are reachable from a root, and gives each an index.
//!
//! A position is identified by its pick count for each number. It is indexed only if the sum of its
//! picks is within a *budget*, beyond which every position is terminal. Positions are ordered by the
//! pick count of the largest number, descending, then by that of the next number, and so on. A pick
//! therefore always leads to a lower index. The positions that have equal pick counts for all the
//! larger numbers form a contiguous *span*, whose length a knapsack count gives.

use caniwin::evaluation::Score;

use crate::context::SolveContext;
use crate::error::{Error, SIZE_OVERFLOW};
use crate::memory_limit::reserve_capacity;
use crate::position::{CardGroup, ReducedPosition};

/// Counting stops at this many positions, so that byte counts fit in 64 bits.
const MAX_POSITION_COUNT: u64 = 1 << 50;
/// An index of up to this size is built without a memory check.
const MAX_UNCHECKED_BYTES: u64 = 256 << 10;

/// A perfect hash of the positions that are reachable from a root.
pub struct MultisetIndex {
    /// The root's budget.
    pub max_picked_sum: i32,
    /// `span_lengths[n][budget]` is the number of ways to pick from the first `n` groups within
    /// `budget`. Each row is cut off where it becomes constant.
    span_lengths: Vec<Vec<u64>>,
    /// The size of `span_lengths`.
    index_bytes: u64,
}

/// Returns the largest sum of picks from `root` that can leave a non-terminal position.
pub fn compute_max_picked_sum(root: &ReducedPosition) -> i32 {
    caniwin_kernel::compute_max_picked_sum(root.iter_cards().rev(), root.ending, root.remaining)
}

/// Returns a lower bound on the position count, without counting.
///
/// If each of the smallest `n` numbers gets an equal share of `max_picked_sum`, then all the
/// combinations of pick counts within those shares are reachable.
pub fn estimate_min_position_count(root: &ReducedPosition, max_picked_sum: i32) -> u64 {
    let count_combinations = |group_count: usize| {
        let share = max_picked_sum / group_count as i32;
        let groups = root.groups[..group_count].iter();
        let choice_counts = groups.map(|group| group.copies.min(share / group.number) as u64 + 1);
        choice_counts.fold(1, u64::saturating_mul)
    };
    // With two choices each, 64 numbers already saturate the product.
    (1..=root.groups.len().min(64)).map(count_combinations).max().unwrap_or(1)
}

/// Returns the entry for `budget` in a row of span lengths; 0 if `budget` is negative.
fn get_row_entry(row: &[u64], budget: i32) -> u64 {
    usize::try_from(budget).map_or(0, |budget| row[budget.min(row.len() - 1)])
}

impl MultisetIndex {
    /// Builds the index. It fails as soon as the counts show that the scores cannot fit in memory.
    pub fn new(
        root: &ReducedPosition,
        max_picked_sum: i32,
        min_position_count: u64,
        context: &SolveContext<'_>,
    ) -> Result<Self, Error> {
        let mut index = Self { max_picked_sum, span_lengths: vec![vec![1]], index_bytes: 8 };
        for &group in root.groups.iter().take_while(|group| group.number <= max_picked_sum) {
            let min_position_count = min_position_count.max(index.position_count());
            if min_position_count >= MAX_POSITION_COUNT {
                return Err(SIZE_OVERFLOW);
            }
            let previous_max_sum = index.get_last_row().len() as i32 - 1;
            let max_sum = max_picked_sum.min(previous_max_sum + group.number * group.copies);
            index.index_bytes += (max_sum as u64 + 1) * size_of::<u64>() as u64;
            if index.index_bytes > MAX_UNCHECKED_BYTES {
                let min_score_bytes = min_position_count * size_of::<Score>() as u64;
                context.check_memory(index.index_bytes + min_score_bytes)?;
            }
            index.push_row(group, max_sum)?;
        }
        if index.position_count() < MAX_POSITION_COUNT { Ok(index) } else { Err(SIZE_OVERFLOW) }
    }

    /// Appends the row of span lengths that includes `group`, for the budgets up to `max_sum`.
    fn push_row(&mut self, group: CardGroup, max_sum: i32) -> Result<(), Error> {
        let previous_row = self.get_last_row();
        let mut row = Vec::new();
        reserve_capacity(&mut row, max_sum as u64 + 1)?;
        for budget in 0..=max_sum {
            let without_pick = get_row_entry(previous_row, budget);
            let with_pick = get_row_entry(&row, budget - group.number);
            // `with_pick` includes the ways that pick one copy more than the group has.
            let excess = get_row_entry(previous_row, budget - group.number * (group.copies + 1));
            row.push(with_pick.saturating_add(without_pick - excess));
        }
        self.span_lengths.push(row);
        Ok(())
    }

    fn get_last_row(&self) -> &[u64] {
        &self.span_lengths[self.span_lengths.len() - 1]
    }

    pub fn position_count(&self) -> u64 {
        get_row_entry(self.get_last_row(), self.max_picked_sum)
    }

    /// Returns the bytes of the index together with one score for each position.
    pub fn required_bytes(&self) -> u64 {
        self.index_bytes + self.position_count() * size_of::<Score>() as u64
    }

    /// Returns the number of ways to pick from the first `group_count` groups within `budget`. The
    /// numbers of those groups must not exceed `max_picked_sum`.
    #[inline]
    pub fn get_span_length(&self, group_count: usize, budget: i32) -> usize {
        get_row_entry(&self.span_lengths[group_count], budget) as usize
    }

    /// Returns the index of the position with `pick_counts[i]` picks from the root's `groups[i]`;
    /// `None` if the picks exceed `max_picked_sum`.
    pub fn find_position(&self, groups: &[CardGroup], pick_counts: &[i32]) -> Option<usize> {
        let mut position_index = 0;
        let mut budget = self.max_picked_sum;
        for (group_index, (group, &pick_count)) in groups.iter().zip(pick_counts).enumerate().rev()
        {
            // Skip the subspans that have more picks from this group.
            for larger_count in pick_count + 1..=group.copies.min(budget / group.number) {
                let subspan_budget = budget - larger_count * group.number;
                position_index += self.get_span_length(group_index, subspan_budget);
            }
            budget -= pick_count * group.number;
            if budget < 0 {
                return None;
            }
        }
        Some(position_index)
    }
}
