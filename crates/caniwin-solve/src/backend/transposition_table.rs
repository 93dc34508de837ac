//! The search's memo: a lossy hash table of score bounds, with exact keys.

use crate::context::SolveContext;
use crate::memory_limit::reserve_capacity;

const INITIAL_SLOT_COUNT: usize = 1 << 8;
/// 48 MiB of slots.
const MAX_SLOT_COUNT: usize = 1 << 21;
/// The table grows by this factor.
const GROWTH_FACTOR: usize = 2;

/// Identifies a position by the picks since the root.
///
/// Each pick is a bit field that holds its group's index plus 1. The fields are sorted, with the
/// largest in the lowest bits, so every order of the picks gives one key, and no two positions share
/// a key.
#[derive(Clone, Copy, Default)]
pub struct PositionKey(u128);

impl PositionKey {
    /// Returns the key after a pick from the group `group_index`; `None` if it needs over 128 bits.
    #[inline]
    pub fn add_pick(self, group_index: usize, field_bits: u32) -> Option<Self> {
        if self.0.leading_zeros() < field_bits {
            return None;
        }
        let new_field = group_index as u128 + 1;
        let field_mask = (1 << field_bits) - 1;
        let mut smaller_fields = self.0;
        let mut shift = 0;
        while smaller_fields & field_mask > new_field {
            smaller_fields >>= field_bits;
            shift += field_bits;
        }
        let larger_fields = self.0 ^ smaller_fields << shift;
        Some(Self((smaller_fields << field_bits | new_field) << shift | larger_fields))
    }

    /// Splits the key, so that a slot needs no 16-byte alignment.
    fn to_words(self) -> [u64; 2] {
        [self.0 as u64, (self.0 >> 64) as u64]
    }
}

/// What is known of a position's score. Both bounds are inclusive.
#[derive(Clone, Copy, PartialEq)]
pub struct ScoreBounds {
    pub lower: i32,
    pub upper: i32,
}

impl ScoreBounds {
    const UNKNOWN: Self = Self { lower: i32::MIN, upper: i32::MAX };
}

#[derive(Clone, Copy)]
struct Slot {
    key_words: [u64; 2],
    bounds: ScoreBounds,
}

/// A direct-mapped table: a new entry replaces the entry in its slot.
#[derive(Default)]
pub struct TranspositionTable {
    /// The length is 0 or a power of two.
    slots: Vec<Slot>,
    /// The insertions since the last attempt to grow.
    insertion_count: usize,
}

impl TranspositionTable {
    pub fn memory_usage(&self) -> u64 {
        size_of_val(&self.slots[..]) as u64
    }

    /// Returns the index of the slot for `key_words`, which is out of range if there are no slots.
    #[inline]
    fn get_slot_index(&self, [low_word, high_word]: [u64; 2]) -> usize {
        /// 2^64 divided by the golden ratio, for multiplicative hashing.
        const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
        let hash = (low_word ^ high_word.wrapping_mul(MULTIPLIER)).wrapping_mul(MULTIPLIER);
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    pub fn get_bounds(&self, key: PositionKey) -> ScoreBounds {
        let key_words = key.to_words();
        match self.slots.get(self.get_slot_index(key_words)) {
            Some(slot) if slot.key_words == key_words => slot.bounds,
            _ => ScoreBounds::UNKNOWN,
        }
    }

    #[inline]
    pub fn insert(
        &mut self,
        key: PositionKey,
        bounds: ScoreBounds,
        context: &mut SolveContext<'_>,
    ) {
        self.insertion_count += 1;
        if self.insertion_count > self.slots.len() / 2 && self.slots.len() < MAX_SLOT_COUNT {
            self.grow(context);
        }
        self.store_slot(Slot { key_words: key.to_words(), bounds });
    }

    #[inline]
    fn store_slot(&mut self, slot: Slot) {
        let slot_index = self.get_slot_index(slot.key_words);
        if let Some(target) = self.slots.get_mut(slot_index) {
            *target = slot;
        }
    }

    /// Enlarges the table if memory allows. Otherwise the search continues with the current size.
    #[cold]
    fn grow(&mut self, context: &mut SolveContext<'_>) {
        self.insertion_count = 0;
        let slot_count = (GROWTH_FACTOR * self.slots.len()).max(INITIAL_SLOT_COUNT);
        let peak_bytes = self.memory_usage() + (slot_count * size_of::<Slot>()) as u64;
        let mut new_slots = Vec::new();
        if context.reserve_memory(peak_bytes).is_err()
            || reserve_capacity(&mut new_slots, slot_count as u64).is_err()
        {
            return;
        }
        new_slots.resize(slot_count, Slot { key_words: [0; 2], bounds: ScoreBounds::UNKNOWN });
        for slot in std::mem::replace(&mut self.slots, new_slots) {
            if slot.bounds != ScoreBounds::UNKNOWN {
                self.store_slot(slot);
                self.insertion_count += 1;
            }
        }
    }
}
