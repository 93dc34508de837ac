//! The terminal pools: those that the player to move has won, whatever their children hold.
//!
//! This module is the only way in which card values, the ending and a cutoff affect the kernel. A
//! pool's *weight* is its sum minus the ending's terminal margin. A pool is terminal if its weight is
//! at most the plane's slack, or if it has no more cards than the plane's cutoff.

use caniwin::Ending;

use crate::block_layout::{
    GROUPS_PER_STRIPE, ROW_SCHEDULE, ROWS_PER_GROUP, STRIPES_PER_BLOCK, Stripe, WORD_CARDS,
    WORDS_PER_BLOCK,
};

/// One subproblem, whose solution is a win or a loss for every pool.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    /// The sum of a pool minus the amount remaining.
    pub slack: i32,
    /// A deadline: the player to move has won if the pool has at most this many cards. `None` for no
    /// deadline.
    pub cutoff_card_count: Option<u32>,
}

impl Plane {
    /// Returns the plane of `slack`, with no deadline.
    pub const fn new(slack: i32) -> Self {
        Self { slack, cutoff_card_count: None }
    }
}

/// Returns an upper bound on the sum of the picks that lead to a non-terminal position, in a game
/// with `descending_cards` and `remaining` left to reach.
pub fn compute_max_picked_sum(
    descending_cards: impl Iterator<Item = i32>,
    ending: Ending,
    remaining: i32,
) -> i32 {
    // The margin depends on the largest free card, which is smallest if the largest cards are picked.
    let mut remaining_after_picks = remaining;
    let mut largest_free_card = 0;
    for card in descending_cards {
        remaining_after_picks -= card;
        largest_free_card = card;
        if remaining_after_picks <= 0 {
            break;
        }
    }
    (remaining - ending.terminal_margin(largest_free_card) - 1).max(0)
}

/// A summary of a set of high cards.
#[derive(Clone, Copy)]
pub struct HighCards {
    pub count: u32,
    pub sum: i32,
    /// 0 if the set is empty.
    pub largest: i32,
}

/// The lookup tables from which the terminal pools of any block and plane of one deck are computed.
///
/// The margin depends on a pool's largest card, so there are three cases. In most blocks the largest
/// card is a high card. In the *base block*, which has no free high card, it is a row card. In the
/// first row of the base block, it is a word card.
pub struct TerminalTables {
    ending: Ending,
    /// The sums of the rows, for a block with a free high card.
    row_sums: Box<RowWeights>,
    /// The weights of the rows of the base block.
    base_row_weights: Box<RowWeights>,
    /// The weights of the pools in the first row of the base block.
    base_word_weights: [i32; 64],
    /// Entry `sum + 1` has a bit set for each subset of the word cards that adds up to at most `sum`.
    /// The length is a power of two, and the last entry has every bit set.
    subsets_by_max_sum: Vec<u64>,
}

/// The contribution of each row to the weights of its pools, in storage order.
struct RowWeights {
    weights: [[[i32; ROWS_PER_GROUP]; GROUPS_PER_STRIPE]; STRIPES_PER_BLOCK],
    /// For each stripe, the smallest weight of a pool in it.
    min_weights: [i32; STRIPES_PER_BLOCK],
    /// For each stripe, the largest weight of a pool in it or in an earlier stripe.
    prefix_max_weights: [i32; STRIPES_PER_BLOCK],
}

impl RowWeights {
    /// Reorders `weights_by_row_mask` into storage order. The word cards add up to `word_card_sum`.
    fn new(weights_by_row_mask: &[i32; WORDS_PER_BLOCK], word_card_sum: i32) -> Box<Self> {
        let mut rows = Box::new(Self {
            weights: [[[0; _]; _]; _],
            min_weights: [0; _],
            prefix_max_weights: [0; _],
        });
        // The remainder changes no row mask. It lets the compiler omit the bounds check.
        let get_weight = |row_mask| weights_by_row_mask[usize::from(row_mask) % WORDS_PER_BLOCK];
        let mut max_weight = 0;
        for (stripe_index, groups) in ROW_SCHEDULE.groups.chunks(GROUPS_PER_STRIPE).enumerate() {
            let mut min_weight = i32::MAX;
            for (group_weights, group) in rows.weights[stripe_index].iter_mut().zip(groups) {
                *group_weights = group.row_masks.map(get_weight);
                min_weight = group_weights.iter().copied().fold(min_weight, i32::min);
                max_weight = group_weights.iter().copied().fold(max_weight, i32::max);
            }
            rows.min_weights[stripe_index] = min_weight;
            rows.prefix_max_weights[stripe_index] = max_weight + word_card_sum;
        }
        rows
    }
}

/// The terminal pools of one block in one plane.
#[derive(Clone, Copy)]
pub struct TerminalMask<'a> {
    /// All pools in the stripes before this index are terminal.
    pub first_stripe: usize,
    tables: &'a TerminalTables,
    row_weights: &'a RowWeights,
    is_base_block: bool,
    /// The plane's slack minus the weight of the block's free high cards.
    low_slack: i32,
    /// `None` if the plane's deadline makes no pool of this block terminal.
    cutoff: Option<BlockCutoff>,
}

/// A plane's deadline, relative to one block.
#[derive(Clone, Copy)]
struct BlockCutoff {
    /// A pool with at most this many low cards is terminal.
    low_card_count: usize,
    /// The number of leading row groups that hold such a pool.
    group_count: usize,
}

/// Entry n has a bit set for each subset of the word cards that has at most n cards.
const SUBSETS_BY_MAX_SIZE: [u64; WORD_CARDS + 1] = {
    let mut table = [0; _];
    let mut max_size = 0;
    while max_size < table.len() {
        let mut subset = 0u32;
        while subset < u64::BITS {
            if subset.count_ones() as usize <= max_size {
                table[max_size] |= 1 << subset;
            }
            subset += 1;
        }
        max_size += 1;
    }
    table
};

impl TerminalTables {
    /// Builds the tables for the ascending `low_cards`.
    pub fn new(low_cards: &[i32], ending: Ending) -> Self {
        // A deck with few cards is padded with cards of value 0. No real pool has a child that holds
        // one of them.
        let get_word_card = |index: usize| low_cards.get(index).copied().unwrap_or(0);
        let get_row_card = |index| get_word_card(WORD_CARDS + index);

        let word_sums: [i32; 64] = compute_subset_sums(get_word_card);
        let word_card_sum = word_sums[63];
        let mut subsets_by_max_sum = vec![0; (word_card_sum as usize + 2).next_power_of_two()];
        for (subset, &sum) in word_sums.iter().enumerate() {
            subsets_by_max_sum[sum as usize + 1] |= 1 << subset;
        }
        for index in 1..subsets_by_max_sum.len() {
            subsets_by_max_sum[index] |= subsets_by_max_sum[index - 1];
        }

        let row_sums: [i32; WORDS_PER_BLOCK] = compute_subset_sums(get_row_card);
        let base_row_weights = subtract_margins(row_sums, get_row_card, ending);
        Self {
            ending,
            row_sums: RowWeights::new(&row_sums, word_card_sum),
            base_row_weights: RowWeights::new(&base_row_weights, word_card_sum),
            base_word_weights: subtract_margins(word_sums, get_word_card, ending),
            subsets_by_max_sum,
        }
    }

    /// Returns the terminal pools, in `plane`, of the block whose free high cards are `free_cards`.
    pub fn get_block_mask(&self, free_cards: HighCards, plane: Plane) -> TerminalMask<'_> {
        let is_base_block = free_cards.count == 0;
        let row_weights = if is_base_block { &self.base_row_weights } else { &self.row_sums };
        let high_weight = if is_base_block {
            0
        } else {
            free_cards.sum - self.ending.terminal_margin(free_cards.largest)
        };
        let low_slack = plane.slack - high_weight;
        let cutoff = BlockCutoff::new(plane, free_cards.count);

        let stripes_within_slack =
            row_weights.prefix_max_weights.partition_point(|&weight| weight <= low_slack);
        let stripes_within_cutoff = cutoff.map_or(0, BlockCutoff::count_terminal_stripes);
        TerminalMask {
            first_stripe: stripes_within_slack.max(stripes_within_cutoff),
            tables: self,
            row_weights,
            is_base_block,
            low_slack,
            cutoff,
        }
    }
}

impl BlockCutoff {
    fn new(plane: Plane, high_card_count: u32) -> Option<Self> {
        let low_card_count = plane.cutoff_card_count?.checked_sub(high_card_count)? as usize;
        Some(Self { low_card_count, group_count: ROW_SCHEDULE.count_groups_up_to(low_card_count) })
    }

    /// Returns the number of leading stripes in which the cutoff makes every pool terminal.
    fn count_terminal_stripes(self) -> usize {
        let Some(max_row_popcount) = self.low_card_count.checked_sub(WORD_CARDS) else {
            return 0;
        };
        let group_count = ROW_SCHEDULE.count_groups_up_to(max_row_popcount);
        if group_count == ROW_SCHEDULE.groups.len() {
            STRIPES_PER_BLOCK
        } else {
            group_count / GROUPS_PER_STRIPE
        }
    }
}

/// Returns the sum of each subset of the first `log2(N)` cards, in mask order.
fn compute_subset_sums<const N: usize>(get_card: impl Fn(usize) -> i32) -> [i32; N] {
    let mut sums = [0; N];
    for card_index in 0..N.ilog2() as usize {
        let card = get_card(card_index);
        let (sums_without_card, sums_with_card) = sums.split_at_mut(1 << card_index);
        for (sum_with_card, sum_without_card) in sums_with_card.iter_mut().zip(sums_without_card) {
            *sum_with_card = *sum_without_card + card;
        }
    }
    sums
}

/// Converts subset `sums` to weights, by subtracting the margin of each subset's largest card.
fn subtract_margins<const N: usize>(
    mut sums: [i32; N],
    get_card: impl Fn(usize) -> i32,
    ending: Ending,
) -> [i32; N] {
    sums[0] -= ending.terminal_margin(0);
    for largest_index in 0..N.ilog2() as usize {
        let margin = ending.terminal_margin(get_card(largest_index));
        for sum in &mut sums[1 << largest_index..2 << largest_index] {
            *sum -= margin;
        }
    }
    sums
}

impl TerminalMask<'_> {
    /// Returns a set bit for each terminal pool of a stripe, or `None` if the stripe has none.
    #[inline(always)]
    pub fn compute_stripe(&self, stripe_index: usize) -> Option<Stripe> {
        let first_group = stripe_index * GROUPS_PER_STRIPE;
        let has_base_word = self.is_base_block && stripe_index == 0;
        let has_pools_within_slack = self.low_slack >= self.row_weights.min_weights[stripe_index];
        let cutoff = self.cutoff.filter(|cutoff| first_group < cutoff.group_count);
        if !has_pools_within_slack && !has_base_word && cutoff.is_none() {
            return None;
        }

        let mut stripe = [[0; ROWS_PER_GROUP]; GROUPS_PER_STRIPE];
        if has_pools_within_slack {
            // The first loop vectorises. Masking with `last_index` removes the second loop's bounds
            // checks.
            let last_index = self.tables.subsets_by_max_sum.len().checked_sub(1)?;
            let subsets_by_max_sum = &self.tables.subsets_by_max_sum[..=last_index];
            let weights = self.row_weights.weights[stripe_index].as_flattened();
            let mut indices = [0; GROUPS_PER_STRIPE * ROWS_PER_GROUP];
            for (index, weight) in indices.iter_mut().zip(weights) {
                *index = (self.low_slack + 1 - weight).max(0).min(last_index as i32) as u32;
            }
            for (word, index) in stripe.as_flattened_mut().iter_mut().zip(indices) {
                *word = subsets_by_max_sum[index as usize & last_index];
            }
        }
        if has_base_word {
            // The first group holds only the empty row, repeated.
            stripe[0] = [self.compute_base_word(); ROWS_PER_GROUP];
        }
        if let Some(cutoff) = cutoff {
            let groups = &ROW_SCHEDULE.groups[first_group..cutoff.group_count];
            for (words, group) in stripe.iter_mut().zip(groups) {
                let max_size = (cutoff.low_card_count - group.popcount()).min(WORD_CARDS);
                for word in words {
                    *word |= SUBSETS_BY_MAX_SIZE[max_size];
                }
            }
        }
        Some(stripe)
    }

    /// Returns a set bit for each pool within the slack in the first row of the base block.
    #[cold]
    fn compute_base_word(&self) -> u64 {
        let weights = self.tables.base_word_weights.iter().enumerate();
        weights.map(|(subset, &weight)| u64::from(weight <= self.low_slack) << subset).sum()
    }
}
