//! Runs the kernel over all live blocks of one or more planes.
//!
//! A block depends only on the layer with one more high card picked. So the blocks of a layer are
//! solved in parallel, and only two layers are in memory at a time, for any number of threads.

use fearless_simd::Level;
#[cfg(feature = "os")]
use rayon::prelude::*;

use crate::block_graph::Deck;
use crate::block_layout::{Block, GROUPS_PER_STRIPE, ROW_SCHEDULE, WORD_CARDS};
use crate::graph_size::Size;
use crate::layer::{Layer, LayerBuffer};
use crate::simd::{self, BlockTask};
use crate::terminal::Plane;
use crate::threads::Threads;

/// The initial capacity of the list of a batch's child blocks: 16 children in each of 8 lanes.
const INITIAL_CHILD_CAPACITY: usize = 128;

/// The buffers in which planes are solved. They can be reused for any number of runs.
pub struct Sweep {
    simd_level: Level,
    /// The buffer for the layers with an even index, and the buffer for those with an odd index.
    buffers: [LayerBuffer; 2],
}

impl Sweep {
    /// Allocates the buffers to solve `plane_count` planes of a deck of `size` in one run. Returns
    /// `None` if an allocation fails.
    pub fn new(size: Size, plane_count: usize, simd_level: Level) -> Option<Self> {
        let [even_width, odd_width] = size.max_layer_widths;
        let even_buffer = LayerBuffer::new(even_width * plane_count as u64)?;
        let odd_buffer = LayerBuffer::new(odd_width * plane_count as u64)?;
        Some(Self { simd_level, buffers: [even_buffer, odd_buffer] })
    }

    /// The bytes that the buffers occupy.
    pub fn memory_usage(&self) -> u64 {
        self.buffers.iter().map(LayerBuffer::memory_usage).sum()
    }

    /// Returns whether the buffers can hold `plane_count` planes of a deck of `size`.
    pub fn has_capacity_for(&self, size: Size, plane_count: usize) -> bool {
        self.buffers
            .iter()
            .zip(size.max_layer_widths)
            .all(|(buffer, width)| width * plane_count as u64 <= buffer.slot_count() as u64)
    }

    /// Solves `planes`, and calls `visit_layer` with each solved layer on the calling thread. The
    /// layer with no high card picked is the last.
    ///
    /// # Errors
    ///
    /// Stops at the first error from `visit_layer`, and returns it.
    ///
    /// # Panics
    ///
    /// Panics unless [`has_capacity_for`](Self::has_capacity_for) is true for `deck` and `planes`.
    pub fn run<E>(
        &mut self,
        deck: &Deck,
        planes: &[Plane],
        threads: &Threads,
        mut visit_layer: impl FnMut(&Layer<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let lane_count = simd::get_lane_count(self.simd_level);
        let row_card_count = deck.low_cards.len().saturating_sub(WORD_CARDS);
        let end_stripe =
            ROW_SCHEDULE.count_groups_up_to(row_card_count).div_ceil(GROUPS_PER_STRIPE);
        for layer_index in (0..deck.layers.len()).rev() {
            let [even_buffer, odd_buffer] = &mut self.buffers;
            let (buffer, child_buffer) = match layer_index % 2 {
                0 => (even_buffer, odd_buffer),
                _ => (odd_buffer, even_buffer),
            };
            let solver = LayerSolver {
                simd_level: self.simd_level,
                lane_count,
                end_stripe,
                deck,
                planes,
                layer_index,
                child_buffer,
            };
            solver.solve_layer(threads, buffer);

            let block_count = deck.layers[layer_index].block_count();
            visit_layer(&Layer { block_count, layer_index, plane_count: planes.len(), buffer })?;
        }
        Ok(())
    }
}

/// The inputs for solving one layer.
struct LayerSolver<'a> {
    simd_level: Level,
    lane_count: usize,
    /// The stripes from this index on hold only padding, in a deck whose cards do not fill a block.
    end_stripe: usize,
    deck: &'a Deck,
    planes: &'a [Plane],
    layer_index: usize,
    /// The solved layer with one more high card picked.
    child_buffer: &'a LayerBuffer,
}

impl LayerSolver<'_> {
    /// Solves the layer into `buffer`, in batches of one slot for each SIMD lane.
    fn solve_layer(&self, threads: &Threads, buffer: &mut LayerBuffer) {
        let slot_count = self.deck.layers[self.layer_index].block_count() * self.planes.len();
        let (blocks, first_stripes) = buffer.get_slots_mut(slot_count);
        let solve_batch = |(batch_index, (blocks, first_stripes))| {
            self.solve_batch(batch_index * self.lane_count, blocks, first_stripes);
        };
        match threads {
            Threads::One => blocks
                .chunks_mut(self.lane_count)
                .zip(first_stripes.chunks_mut(self.lane_count))
                .enumerate()
                .for_each(solve_batch),
            // One batch for each task. With longer tasks, a thread runs out of work early and is
            // asleep when the next layer starts.
            #[cfg(feature = "os")]
            Threads::Current => blocks
                .par_chunks_mut(self.lane_count)
                .zip(first_stripes.par_chunks_mut(self.lane_count))
                .enumerate()
                .with_max_len(1)
                .for_each(solve_batch),
            #[cfg(feature = "os")]
            Threads::Own(pool) => pool.install(|| self.solve_layer(&Threads::Current, buffer)),
        }
    }

    /// Solves the consecutive slots from `first_slot` on into `blocks`, one slot in each SIMD lane.
    fn solve_batch(&self, first_slot: usize, blocks: &mut [Block], first_stripes: &mut [u8]) {
        let plane_count = self.planes.len();
        let graph = &self.deck.layers[self.layer_index];
        let mut tasks = Vec::with_capacity(self.lane_count);
        let mut children = Vec::with_capacity(INITIAL_CHILD_CAPACITY);
        for (slot, first_stripe) in (first_slot..).zip(first_stripes) {
            let block_index = slot / plane_count;
            let plane_index = slot % plane_count;
            let terminal_mask = self.deck.get_terminal_mask(
                self.layer_index,
                block_index,
                self.planes[plane_index],
            );
            *first_stripe = terminal_mask.first_stripe as u8;

            let first_child = children.len();
            if terminal_mask.first_stripe < self.end_stripe {
                let children_with_losses = graph
                    .get_children(block_index)
                    .iter()
                    .map(|&child_index| child_index as usize * plane_count + plane_index)
                    .map(|child_slot| self.child_buffer.get_block(child_slot))
                    .filter(|child| child.first_stripe < self.end_stripe);
                children.extend(children_with_losses);
            }
            tasks.push(BlockTask { terminal_mask, child_range: first_child..children.len() });
        }
        if tasks.iter().any(|task| task.terminal_mask.first_stripe < self.end_stripe) {
            simd::solve_blocks(self.simd_level, &tasks, &children, self.end_stripe, blocks);
        }
    }
}
