//! The sizes of the trie's nodes, and upper bounds on the numbers of distinct nodes.
//!
//! The bounds were found by generating every table up to the limit. They fix the memory plan before
//! any work starts, and the test `every_table_up_to_the_limit_verifies` checks them.

use caniwin::format::HEADER_LEN;
use caniwin::reach;

use super::encoding::{Encoding, POOLS_PER_WORD};

/// Below this m, every branch and twig is assumed to be distinct. From it on, the percentages below
/// hold for both encodings.
const MIN_M_FOR_SHARING_BOUNDS: i32 = 17;
const MAX_DISTINCT_BRANCH_PERCENTAGE: u64 = 33;
const MAX_DISTINCT_TWIG_PERCENTAGE: u64 = 20;

/// The node sizes of one table. A node at a level with `n` pool bits covers `2^n` pools.
#[derive(Clone, Copy)]
pub struct TrieShape {
    pub encoding: Encoding,
    pub max: i32,
    root_pool_bits: u32,
    branch_pool_bits: u32,
    twig_pool_bits: u32,
    leaf_pool_bits: u32,
}

impl TrieShape {
    /// Selects the node sizes that give the smallest tables at m = 20 and at m = 24. For distances at
    /// m = 24, the larger nodes cost 0.1% in size and halve the number of twigs to intern.
    pub fn new(encoding: Encoding, max: i32) -> Self {
        let (twig_pool_bits, branch_pool_bits) = match (encoding, max) {
            (Encoding::Outcomes, ..=21) => (8, 13),
            (Encoding::Outcomes, _) => (9, 15),
            (Encoding::Distances, ..=22) => (7, 12),
            (Encoding::Distances, _) => (8, 14),
        };
        Self {
            encoding,
            max,
            root_pool_bits: branch_pool_bits.max(max as u32),
            branch_pool_bits,
            twig_pool_bits,
            leaf_pool_bits: encoding.pools_per_leaf().ilog2(),
        }
    }

    /// For each level from the root, the number of bits of the pool mask that select an entry.
    pub fn index_bits(&self) -> [u32; 4] {
        [
            self.root_pool_bits - self.branch_pool_bits,
            self.branch_pool_bits - self.twig_pool_bits,
            self.twig_pool_bits - self.leaf_pool_bits,
            self.leaf_pool_bits,
        ]
    }

    pub fn slack_count(&self) -> u64 {
        reach(self.max) as u64
    }

    pub fn branches_per_slack(&self) -> u64 {
        1 << (self.root_pool_bits - self.branch_pool_bits)
    }

    pub fn twigs_per_slack(&self) -> u64 {
        1 << (self.root_pool_bits - self.twig_pool_bits)
    }

    /// The size of a branch before it is packed: one `u32` for each twig index.
    pub fn words_per_branch(&self) -> usize {
        (1 << (self.branch_pool_bits - self.twig_pool_bits)) / 2
    }

    /// The size of a twig while it holds bit-sliced entries.
    pub fn words_per_twig(&self) -> usize {
        (1 << self.twig_pool_bits) / POOLS_PER_WORD * self.encoding.entry_bits()
    }

    /// The size of a packed leaf.
    pub fn bytes_per_leaf(&self) -> usize {
        self.encoding.pools_per_leaf() * self.encoding.entry_bits() / 8
    }

    pub fn max_branch_count(&self) -> u64 {
        self.bound_distinct_nodes(self.branches_per_slack(), MAX_DISTINCT_BRANCH_PERCENTAGE)
    }

    pub fn max_twig_count(&self) -> u64 {
        self.bound_distinct_nodes(self.twigs_per_slack(), MAX_DISTINCT_TWIG_PERCENTAGE)
    }

    fn bound_distinct_nodes(&self, nodes_per_slack: u64, max_distinct_percentage: u64) -> u64 {
        let node_count = self.slack_count() * nodes_per_slack;
        if self.max < MIN_M_FOR_SHARING_BOUNDS {
            node_count
        } else {
            node_count * max_distinct_percentage / 100
        }
    }

    /// An upper bound on the number of distinct leaves. It is a power of two.
    pub fn max_leaf_count(&self) -> u64 {
        let base_count = match self.encoding {
            Encoding::Outcomes => 64,
            Encoding::Distances => 256,
        };
        base_count << (self.max as u32).div_ceil(2)
    }

    /// An upper bound on the length of the packed table.
    pub fn max_table_bytes(&self) -> u64 {
        let node_counts = [
            self.slack_count(),
            self.max_branch_count(),
            self.max_twig_count(),
            self.max_leaf_count(),
        ];
        let index_level_bytes = (0..3).map(|level| {
            let entry_count = node_counts[level] << self.index_bits()[level];
            entry_count.div_ceil(8) * u64::from(node_counts[level + 1].bit_width())
        });
        let leaf_bytes = self.max_leaf_count() * self.bytes_per_leaf() as u64;
        HEADER_LEN as u64 + index_level_bytes.sum::<u64>() + leaf_bytes
    }
}
