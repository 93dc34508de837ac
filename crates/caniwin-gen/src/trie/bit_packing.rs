//! Writes the trie's levels in the table format, with each entry in as few bits as it needs.

use caniwin::format::{HEADER_LEN, Layout, TrieLevel};
use rayon::prelude::*;

use super::shape::TrieShape;
use crate::Error;
use crate::resources::allocate_zeroed_vec;

/// The number of entries in one parallel task. At any entry width, they fill whole bytes.
pub const ENTRIES_PER_CHUNK: usize = 1 << 12;
/// The number of chunks that are packed between two calls of the [`PrefixCallback`]: about 4 MiB.
const CHUNKS_PER_SEGMENT: usize = 512;

/// Receives ever longer prefixes of a large table while it is packed. In each prefix, all bytes but the
/// header's are final.
pub type PrefixCallback<'a> = &'a mut (dyn FnMut(&[u8]) -> Result<(), Error> + Send);

/// Returns the bytes of the table.
///
/// `entry_chunks` holds the entries of the roots, the branches and the twigs. In each level, every
/// chunk but the last has [`ENTRIES_PER_CHUNK`] entries.
pub fn pack_table(
    shape: &TrieShape,
    entry_chunks: &[Vec<&[u32]>; 3],
    packed_leaves: &[u8],
    on_prefix: PrefixCallback<'_>,
) -> Result<Vec<u8>, Error> {
    let layout = compute_layout(shape, entry_chunks, packed_leaves);
    let body_len = layout.body_len().expect("the generator's trie has a valid layout");
    let mut table = allocate_zeroed_vec(HEADER_LEN + body_len as usize)?;

    let mut packed_len = HEADER_LEN;
    for (chunks, level) in entry_chunks.iter().zip(layout.levels) {
        let entry_bits = usize::from(level.entry_bits);
        if entry_bits == 0 {
            // The next level has only one node.
            continue;
        }
        let bytes_per_chunk = ENTRIES_PER_CHUNK / 8 * entry_bits;
        let level_end = packed_len + level.byte_len() as usize;
        for segment in chunks.chunks(CHUNKS_PER_SEGMENT) {
            let segment_end = level_end.min(packed_len + segment.len() * bytes_per_chunk);
            table[packed_len..segment_end]
                .par_chunks_mut(bytes_per_chunk)
                .zip(segment)
                .for_each(|(bytes, entries)| pack_entries(entries, entry_bits, bytes));
            packed_len = segment_end;
            if packed_len < level_end {
                on_prefix(&table[..packed_len])?;
            }
        }
    }
    table[packed_len..][..packed_leaves.len()].copy_from_slice(packed_leaves);
    layout.write_header(&mut table)?;
    Ok(table)
}

fn compute_layout(
    shape: &TrieShape,
    entry_chunks: &[Vec<&[u32]>; 3],
    packed_leaves: &[u8],
) -> Layout {
    let index_bits = shape.index_bits();
    let mut levels = [TrieLevel::default(); 4];
    levels[3] = TrieLevel {
        index_bits: index_bits[3] as u8,
        entry_bits: shape.encoding.entry_bits() as u8,
        node_count: (packed_leaves.len() / shape.bytes_per_leaf()) as u32,
    };
    for depth in (0..3).rev() {
        let entry_count: usize = entry_chunks[depth].iter().map(|chunk| chunk.len()).sum();
        let max_entry = levels[depth + 1].node_count - 1;
        levels[depth] = TrieLevel {
            index_bits: index_bits[depth] as u8,
            entry_bits: max_entry.bit_width() as u8,
            node_count: (entry_count >> index_bits[depth]) as u32,
        };
    }
    Layout { kind: shape.encoding.kind(), max: shape.max as u8, levels }
}

/// Writes `entries` to `bytes`, in `entry_bits` bits each and least significant bit first.
/// `entry_bits` must be at most 28.
fn pack_entries(entries: &[u32], entry_bits: usize, bytes: &mut [u8]) {
    let mut pending_bits = 0u64;
    let mut pending_bit_count = 0;
    let mut byte_index = 0;
    let mut append_bits = |bits: u64, bit_count: usize| {
        pending_bits |= bits << pending_bit_count;
        pending_bit_count += bit_count;
        // Store a whole word where it fits. The next call overwrites its incomplete bytes.
        let unwritten_bytes = &mut bytes[byte_index..];
        match unwritten_bytes.first_chunk_mut() {
            Some(word) => *word = pending_bits.to_le_bytes(),
            None => {
                unwritten_bytes
                    .copy_from_slice(&pending_bits.to_le_bytes()[..unwritten_bytes.len()]);
            }
        }
        let complete_byte_count = pending_bit_count / 8;
        byte_index += complete_byte_count;
        pending_bits >>= complete_byte_count * 8;
        pending_bit_count %= 8;
    };

    let (entry_pairs, last_entry) = entries.as_chunks::<2>();
    for &[first, second] in entry_pairs {
        append_bits(u64::from(first) | u64::from(second) << entry_bits, 2 * entry_bits);
    }
    if let &[entry] = last_entry {
        append_bits(entry.into(), entry_bits);
    }
}

/// Converts a leaf from `ENTRY_BITS` consecutive bit slices of `POOLS_PER_LEAF` bits each, to
/// `POOLS_PER_LEAF` consecutive entries of `ENTRY_BITS` bits each.
pub fn interleave_bit_slices<const ENTRY_BITS: usize, const POOLS_PER_LEAF: usize>(
    bit_slices: u128,
) -> u128 {
    if ENTRY_BITS == 1 {
        return bit_slices;
    }
    let spread_bytes = &const { build_spread_table(ENTRY_BITS) };
    let bytes = bit_slices.to_le_bytes();
    let mut entries = 0;
    for (bit_index, bit_slice) in bytes.chunks(POOLS_PER_LEAF / 8).take(ENTRY_BITS).enumerate() {
        for (byte_index, &byte) in bit_slice.iter().enumerate() {
            let shift = byte_index * 8 * ENTRY_BITS + bit_index;
            entries |= u128::from(spread_bytes[usize::from(byte)]) << shift;
        }
    }
    entries
}

/// Returns, for each byte, the value that has the byte's bit i at bit `i * stride`.
const fn build_spread_table(stride: usize) -> [u64; 256] {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < table.len() {
        table[byte] = table[byte >> 1] << stride | byte as u64 & 1;
        byte += 1;
    }
    table
}
