//! The outcomes of many positions in one call.

use super::batch::{self, BatchQuery};
use super::trie;
use crate::{Error, Outcome, Pool, Position, ProbeError, Table};

impl<B: AsRef<[u8]>> Table<B> {
    /// Sets `outcomes[i]` to the outcome of `positions[i]`. It is a few times faster than a loop of
    /// [`probe`](Self::probe).
    ///
    /// ```
    /// use caniwin::{Outcome, POSITIONS, Position};
    ///
    /// let positions = [Position::opening(10, 11)?, Position::opening(4, 6)?];
    /// let mut outcomes = [Outcome::Draw; 2];
    /// POSITIONS.probe_many(&positions, &mut outcomes)?;
    /// assert_eq!(outcomes, [Outcome::Loss, Outcome::Win]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::UnequalLengths`] if the slices differ in length. Otherwise, the index and the error
    /// of the first position for which `probe` fails. The outcomes before that index are written.
    pub fn probe_many(
        &self,
        positions: &[Position],
        outcomes: &mut [Outcome],
    ) -> Result<(), ProbeError> {
        batch::answer_positions(&OutcomeQuery(self.as_borrowed()), positions, outcomes)
    }

    /// Like [`probe_many`](Self::probe_many), for positions in two columns: `pools` holds masks as
    /// in [`Pool::from_bits`], and `remaining` holds the remaining amounts.
    ///
    /// # Errors
    ///
    /// The errors of [`probe_many`](Self::probe_many).
    pub fn probe_masks(
        &self,
        pools: &[u64],
        remaining: &[i32],
        outcomes: &mut [Outcome],
    ) -> Result<(), ProbeError> {
        batch::answer_masks(&OutcomeQuery(self.as_borrowed()), pools, remaining, outcomes)
    }
}

struct OutcomeQuery<'a>(Table<&'a [u8]>);

impl BatchQuery for OutcomeQuery<'_> {
    type Answer = Outcome;

    const CHUNK_LEN: usize = 256;

    /// Has no branch that depends on a position, so that its loops vectorise.
    #[inline(always)]
    fn answer_chunk(
        &self,
        positions: impl Iterator<Item = Position> + Clone,
        outcomes: &mut [Outcome],
    ) -> Option<()> {
        let Self(table) = self;
        let mut pool_masks = [0; OutcomeQuery::CHUNK_LEN];
        let mut trie_values = [0; OutcomeQuery::CHUNK_LEN];
        let mut decided_outcomes = [None; OutcomeQuery::CHUNK_LEN];
        let mut union_mask = 0;
        let slots = pool_masks.iter_mut().zip(&mut trie_values).zip(&mut decided_outcomes);
        for (position, ((pool_mask, slack), decided_outcome)) in positions.zip(slots) {
            union_mask |= position.pool().bits();
            *pool_mask = position.pool().bits() as u32;
            *decided_outcome = position.get_decided_outcome();
            // The trie does not store a decided position. It is looked up at slack 0 to avoid a
            // branch, and the result is ignored.
            *slack = if decided_outcome.is_none() { position.slack() as u32 } else { 0 };
        }
        if !table.stores_outcomes(Pool::from_bits(union_mask)) {
            return None;
        }

        let pool_masks = pool_masks.get(..outcomes.len())?;
        let trie_values = trie_values.get_mut(..outcomes.len())?;
        table.trie.read_leaf_entries(table.bytes, pool_masks, trie_values)?;

        let results = trie_values.iter().zip(&decided_outcomes);
        for (outcome, (&leaf_entry, decided_outcome)) in outcomes.iter_mut().zip(results) {
            *outcome = decided_outcome.unwrap_or(trie::decode_outcome(leaf_entry));
        }
        Some(())
    }

    fn answer_position(&self, position: Position) -> Result<Outcome, Error> {
        self.0.probe(position)
    }
}
