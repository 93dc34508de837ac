//! Counts the blocks of a deck without building it, so that callers can plan time and memory.

use caniwin::Ending;

use crate::block_graph::compute_graph_bytes;
use crate::block_layout::split_cards;
use crate::layer::LayerBuffer;
use crate::terminal::compute_max_picked_sum;

/// The largest block count. Up to it, the size of the blocks in bytes fits in a `u64`.
const MAX_BLOCK_COUNT: u64 = 1 << 48;
/// The largest counting table, which takes 4 MiB. A game that needs a larger one is long, and has
/// either many equal cards or too many blocks to solve.
const MAX_COUNTING_TABLE_LEN: usize = 1 << 19;

/// The size of the block graph of a [`Deck`](crate::Deck).
#[derive(Clone, Copy, Debug)]
pub struct Size {
    block_count: u64,
    /// An upper bound on the number of edges.
    max_edge_count: u64,
    /// The block count of the largest layer with an even index, and of the largest with an odd index.
    pub(crate) max_layer_widths: [u64; 2],
}

impl Size {
    /// Computes the size of the deck that [`Deck::new`](crate::Deck::new) builds from the same
    /// arguments. Returns `None` if the deck is too large to count.
    pub fn of(cards: &[i32], ending: Ending, remaining: i32) -> Option<Self> {
        let (_, high_cards) = split_cards(cards);
        let max_picked_sum = compute_max_picked_sum(cards.iter().rev().copied(), ending, remaining)
            .min(high_cards.iter().sum());
        let layer_widths = count_blocks_by_layer(high_cards, max_picked_sum as usize)?;

        let mut size = Self { block_count: 0, max_edge_count: 0, max_layer_widths: [0; 2] };
        for (pick_count, width) in layer_widths.into_iter().enumerate() {
            size.block_count += width;
            // A block has at most one incoming edge for each of its picks.
            size.max_edge_count += width * pick_count as u64;
            let max_width = &mut size.max_layer_widths[pick_count % 2];
            *max_width = width.max(*max_width);
        }
        Some(size)
    }

    /// The number of blocks in one plane. The time to solve a plane is proportional to it.
    pub const fn block_count(&self) -> u64 {
        self.block_count
    }

    /// The bytes that the deck and a [`Sweep`](crate::Sweep) of `plane_count` planes occupy.
    pub fn required_bytes(&self, plane_count: usize) -> u64 {
        let buffer_bytes = self
            .max_layer_widths
            .map(|width| LayerBuffer::required_bytes(width * plane_count as u64));
        buffer_bytes.iter().sum::<u64>()
            + compute_graph_bytes(self.block_count, self.max_edge_count)
    }
}

/// Returns, for each number of picks, how many multisets of the ascending `high_cards` have a sum of
/// at most `max_picked_sum`. Returns `None` if the count exceeds one of this module's limits.
fn count_blocks_by_layer(high_cards: &[i32], max_picked_sum: usize) -> Option<Vec<u64>> {
    let layer_count = compute_max_pick_count(high_cards, max_picked_sum) + 1;
    let sum_count = max_picked_sum + 1;
    if layer_count * sum_count > MAX_COUNTING_TABLE_LEN {
        return None;
    }

    // A knapsack count: `counts[pick_count * sum_count + sum]` is the number of multisets of
    // `pick_count` cards that add up to `sum`.
    let mut counts = vec![0u64; layer_count * sum_count];
    let mut layer_widths = vec![0u64; layer_count];
    counts[0] = 1;
    layer_widths[0] = 1;
    for equal_cards in high_cards.chunk_by(i32::eq) {
        let number = equal_cards[0] as usize;
        if number > max_picked_sum {
            break;
        }
        for pick_count in (1..layer_count).rev() {
            let (earlier_rows, row) = counts.split_at_mut(pick_count * sum_count);
            for copy_count in 1..=equal_cards.len().min(pick_count) {
                let targets = row[..sum_count].iter_mut().skip(copy_count * number);
                let sources = &earlier_rows[(pick_count - copy_count) * sum_count..];
                for (target, &source) in targets.zip(sources) {
                    *target += source;
                    layer_widths[pick_count] += source;
                }
            }
        }
        if layer_widths.iter().sum::<u64>() > MAX_BLOCK_COUNT {
            return None;
        }
    }
    Some(layer_widths)
}

/// Returns how many of the ascending `cards` can be picked with a sum of at most `max_picked_sum`.
fn compute_max_pick_count(cards: &[i32], max_picked_sum: usize) -> usize {
    let mut picked_sum = 0;
    for (pick_count, &card) in cards.iter().enumerate() {
        picked_sum += card as usize;
        if picked_sum > max_picked_sum {
            return pick_count;
        }
    }
    cards.len()
}
