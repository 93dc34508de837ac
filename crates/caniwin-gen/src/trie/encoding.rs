//! The two kinds of leaf entry, and how each is computed from the kernel's planes.
//!
//! Until the leaves are packed, entries are *bit-sliced*: the entries of 64 consecutive pools occupy
//! [`Encoding::entry_bits`] consecutive words, and word i holds bit i of each entry.

use caniwin::Kind;
use caniwin_kernel::{Plane, SolvedBlock, get_row_groups};

use super::distances;

/// The number of pools in one word of a bit slice.
pub const POOLS_PER_WORD: usize = u64::BITS as usize;

/// The contents of a leaf entry. It is 0 for a terminal or finished position.
#[derive(Clone, Copy, Debug)]
pub enum Encoding {
    /// One bit, which is set for a loss.
    Outcomes,
    /// The distance minus 1.
    Distances,
}

impl Encoding {
    /// Returns the encoding of a table of `kind`, or `None` if that kind has no trie.
    pub fn for_kind(kind: Kind) -> Option<Self> {
        match kind {
            Kind::Openings => None,
            Kind::Positions => Some(Self::Outcomes),
            Kind::Distances => Some(Self::Distances),
            _ => unreachable!(
                "this crate depends on the exact version of the crate that defines Kind"
            ),
        }
    }

    pub const fn kind(self) -> Kind {
        match self {
            Self::Outcomes => Kind::Positions,
            Self::Distances => Kind::Distances,
        }
    }

    /// The number of bits in a leaf entry.
    pub const fn entry_bits(self) -> usize {
        match self {
            Self::Outcomes => 1,
            Self::Distances => distances::ENTRY_BITS,
        }
    }

    /// The number of entries in a leaf.
    pub const fn pools_per_leaf(self) -> usize {
        match self {
            Self::Outcomes => 32,
            Self::Distances => 16,
        }
    }

    /// Returns the planes that determine the entries of `slack`, for the numbers `1..=max`.
    pub fn list_planes(self, max: i32, slack: i32) -> Vec<Plane> {
        match self {
            Self::Outcomes => vec![Plane::new(slack)],
            Self::Distances => distances::list_planes(max, slack),
        }
    }
}

/// Copies the losses of `block` to the zeroed `entries`, in mask order.
pub fn encode_outcomes(block: SolvedBlock<'_>, entries: &mut [u64]) {
    for (group_index, group) in get_row_groups().iter().enumerate() {
        let Some(rows) = block.get_group(group_index) else { continue };
        for (&row_mask, &losses) in group.row_masks.iter().zip(rows) {
            entries[usize::from(row_mask)] = losses;
        }
    }
}
