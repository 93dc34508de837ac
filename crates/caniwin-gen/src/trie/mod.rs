//! Generates a table of positions or distances: a trie of four levels that stores equal nodes once.
//!
//! The levels are the roots (one for each slack), the branches, the twigs and the leaves.
//!
//! 1. A worker solves a slack and writes its entries, in mask order, to a [`SlackBuffer`].
//! 2. The buffer is split into twigs, which are interned: equal twigs get the same index.
//! 3. The list of twig indices is split into branches, which are interned too. The list of branch
//!    indices is the slack's root.
//! 4. After the last slack, the distinct twigs are split into leaves, which are interned.
//! 5. All indices are packed into as few bits as they need.
//!
//! Workers do step 1 in parallel, and take turns for steps 2 and 3 in ascending order of slack. Nodes
//! are numbered in order of first appearance, so the bytes do not depend on the number of workers.

mod bit_packing;
mod distances;
mod encoding;
mod interner;
mod leaves;
mod shape;
mod slack_buffer;
mod turn;

use std::{iter, sync::Mutex};

use caniwin_kernel::memory::AlignedBuffer;

pub use self::bit_packing::PrefixCallback;
use self::bit_packing::{ENTRIES_PER_CHUNK, pack_table};
pub use self::encoding::Encoding;
use self::interner::{NodeInterner, NodeRuns};
use self::shape::TrieShape;
use self::slack_buffer::{SlackBuffer, locate_blocks};
use self::turn::TurnSequence;
use crate::Error;
use crate::progress::{ProgressCallback, ProgressReporter};
use crate::resources::{allocate_words, lock_ignoring_poison, reserve_capacity};
use crate::solve_plan::SolvePlan;

/// Steps 1 to 3 take about this many times as long as steps 4 and 5.
const SOLVE_TO_PACK_TIME_RATIO: u64 = 3;

/// Returns an upper bound on the bytes that [`generate_table`] allocates at any one time.
pub fn compute_required_bytes(plan: &SolvePlan, encoding: Encoding) -> u64 {
    let shape = TrieShape::new(encoding, plan.max);
    let buffer_count = (plan.slacks_per_pass * plan.worker_count) as u64;
    let solving_bytes = plan.required_bytes()
        + SlackBuffer::required_bytes(&shape) * buffer_count
        + TrieBuilder::required_scratch_bytes(&shape);
    // The leaves' hash table is freed before the table is allocated.
    let packing_bytes = leaves::compute_required_bytes(&shape).max(shape.max_table_bytes())
        + shape.max_leaf_count() * shape.bytes_per_leaf() as u64;
    TrieBuilder::required_node_bytes(&shape) + solving_bytes.max(packing_bytes)
}

/// Solves every slack and returns the table's bytes.
pub fn generate_table(
    plan: &SolvePlan,
    encoding: Encoding,
    on_progress: ProgressCallback<'_>,
    on_prefix: PrefixCallback<'_>,
) -> Result<Vec<u8>, Error> {
    let shape = TrieShape::new(encoding, plan.max);
    let slack_costs = plan.estimate_block_costs();
    let packing_cost: u64 = slack_costs.iter().sum();
    let reporter =
        ProgressReporter::new(packing_cost * (SOLVE_TO_PACK_TIME_RATIO + 1), on_progress);

    let builder = solve_slacks(plan, &shape, &|slack| {
        reporter.advance(slack_costs[slack as usize] * SOLVE_TO_PACK_TIME_RATIO);
    })?;
    let TrieBuilder { twigs, branches, root_entries, .. } = builder;
    let mut twigs = twigs.into_nodes();
    let branches = branches.into_nodes();

    let mut reported_cost = 0;
    let leaves = leaves::intern_leaves(&shape, twigs.as_words_mut(), &mut |done, total| {
        let completed_cost = packing_cost * done as u64 / total as u64;
        reporter.advance(completed_cost - reported_cost);
        reported_cost = completed_cost;
    })?;

    let branch_entries: &[u32] = bytemuck::cast_slice(branches.as_words());
    let entry_chunks = [
        root_entries.chunks(ENTRIES_PER_CHUNK).collect(),
        branch_entries.chunks(ENTRIES_PER_CHUNK).collect(),
        leaves.twig_entry_chunks,
    ];
    pack_table(&shape, &entry_chunks, &leaves.packed_leaves, on_prefix)
}

/// Runs steps 1 to 3 for every slack, and calls `on_slack_added` after each.
fn solve_slacks(
    plan: &SolvePlan,
    shape: &TrieShape,
    on_slack_added: &(dyn Fn(i32) + Sync),
) -> Result<TrieBuilder, Error> {
    let mut turns = TurnSequence::new(TrieBuilder::new(shape)?);
    let passes = Mutex::new(plan.iter_passes().map(|slacks| (slacks, turns.issue_turn())));
    let deck = plan.build_deck();
    let block_addresses = locate_blocks(&deck, plan.max);

    plan.run_workers(&deck, &|mut worker| {
        let mut buffers = iter::repeat_with(|| SlackBuffer::new(shape))
            .take(plan.slacks_per_pass)
            .collect::<Result<Vec<_>, _>>()?;
        for (slacks, turn) in iter::from_fn(|| lock_ignoring_poison(&passes).next()) {
            let buffers = &mut buffers[..slacks.len()];
            let mut planes = Vec::new();
            for (buffer, slack) in buffers.iter_mut().zip(slacks.clone()) {
                buffer.begin_slack(slack, &mut planes);
            }
            worker.solve_pass(&planes, &mut |layer| {
                for buffer in buffers.iter_mut() {
                    buffer.encode_layer(layer, &block_addresses);
                }
            });
            buffers.iter_mut().for_each(SlackBuffer::find_twig_runs);

            let is_added = turn.wait_and_run(|builder| {
                buffers.iter().for_each(|buffer| builder.add_slack(buffer));
            });
            if !is_added {
                // Another worker has panicked, and rayon will propagate its panic.
                break;
            }
            // Only now, because other workers wait for this worker's turn to end. If the caller's
            // progress callback ran earlier, it could block them, and so deadlock.
            slacks.for_each(on_slack_added);
        }
        Ok(())
    })?;
    drop(passes);
    Ok(turns.into_value())
}

/// The nodes of the slacks that have been added. The twigs hold leaves, not yet leaf indices.
struct TrieBuilder {
    twigs: NodeInterner,
    branches: NodeInterner,
    /// The branch indices of all roots.
    root_entries: Vec<u32>,
    entries_per_root: usize,
    /// Scratch space: the twig indices of one slack, two in each word.
    twig_indices: AlignedBuffer,
    /// Scratch space: the runs of equal branches in `twig_indices`.
    branch_runs: NodeRuns,
}

impl TrieBuilder {
    /// The bytes of the distinct nodes, which are needed until the table is packed.
    fn required_node_bytes(shape: &TrieShape) -> u64 {
        NodeInterner::required_node_bytes(shape.words_per_twig(), shape.max_twig_count())
            + NodeInterner::required_node_bytes(shape.words_per_branch(), shape.max_branch_count())
            + shape.slack_count() * shape.branches_per_slack() * size_of::<u32>() as u64
    }

    /// The bytes of the hash tables and the scratch space, which are freed after the last slack.
    fn required_scratch_bytes(shape: &TrieShape) -> u64 {
        NodeInterner::required_slot_bytes(shape.max_twig_count())
            + NodeInterner::required_slot_bytes(shape.max_branch_count())
            + AlignedBuffer::required_bytes(shape.twigs_per_slack() / 2)
            + NodeRuns::required_bytes(shape.branches_per_slack())
    }

    fn new(shape: &TrieShape) -> Result<Self, Error> {
        let entries_per_root = shape.branches_per_slack() as usize;
        let mut root_entries = Vec::new();
        reserve_capacity(&mut root_entries, shape.slack_count() as usize * entries_per_root)?;
        Ok(Self {
            twigs: NodeInterner::new(shape.words_per_twig(), shape.max_twig_count())?,
            branches: NodeInterner::new(shape.words_per_branch(), shape.max_branch_count())?,
            root_entries,
            entries_per_root,
            twig_indices: allocate_words(shape.twigs_per_slack() / 2)?,
            branch_runs: NodeRuns::new(shape.words_per_branch(), entries_per_root)?,
        })
    }

    fn add_slack(&mut self, buffer: &SlackBuffer) {
        let twig_indices = bytemuck::cast_slice_mut(&mut self.twig_indices);
        self.twigs.intern_nodes(buffer.words(), buffer.twig_runs(), twig_indices);

        self.branch_runs.clear();
        self.branch_runs.scan_nodes(&self.twig_indices, 0..self.entries_per_root);
        let root_start = self.root_entries.len();
        self.root_entries.resize(root_start + self.entries_per_root, 0);
        let root = &mut self.root_entries[root_start..];
        self.branches.intern_nodes(&self.twig_indices, &self.branch_runs, root);
    }
}
