//! Labels: the outcome, distance, best pick and winning picks of a position, by lookup on a table
//! of distances.

use core::hint::select_unpredictable;

use super::batch::{self, BatchQuery};
use super::{get_trivial_distance, trie};
use crate::evaluation::Score;
use crate::{Error, Kind, Outcome, Pick, Pool, Position, ProbeError, Table};

/// The values of one position under perfect play, such as one row of a dataset.
///
/// The default is the label of a drawn position with an empty pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Label {
    /// The outcome for the player to move, as from [`Table::probe`].
    pub outcome: Outcome,
    /// The number of picks left, as from [`Table::probe_distance`]. `None` in a draw.
    pub distance: Option<u32>,
    /// The best pick, as from [`Table::best_pick`]. `None` if the game is over.
    pub best_pick: Option<Pick>,
    /// The picks that lead to a loss for the opponent, as from [`Table::winning_picks`].
    pub winning_picks: Pool,
}

impl Default for Label {
    fn default() -> Self {
        Self { outcome: Outcome::Draw, distance: None, best_pick: None, winning_picks: Pool::EMPTY }
    }
}

impl Label {
    /// Returns the label of `position` if the position is trivial.
    #[inline]
    fn from_trivial_position(position: Position) -> Option<Self> {
        let outcome = position.get_trivial_outcome()?;
        // If one pick reaches the total, any smaller pick leaves that pick to the opponent.
        let winning_picks = position.finishing_picks();
        let best_picks = if outcome == Outcome::Win { winning_picks } else { position.picks() };
        Some(Self {
            outcome,
            distance: get_trivial_distance(outcome),
            best_pick: best_picks.iter().next(),
            winning_picks,
        })
    }

    /// Returns the label of the non-trivial `position`. `get_child_entry` is called for each pick in
    /// ascending order, and returns the leaf entry of the position after that pick.
    #[inline(always)]
    fn from_child_entries(
        position: Position,
        mut get_child_entry: impl FnMut(Pick) -> Option<u32>,
    ) -> Option<Self> {
        let mut winning_mask = 0;
        let mut best_pick = None;
        // The best pick leaves the opponent the lowest score.
        let mut min_child_score = Score::new(Outcome::Win, 0);
        for pick in position.pool() {
            let child_entry = get_child_entry(pick)?;
            let child_score = Score::from_distance(Some(trie::decode_distance(child_entry)));

            // Outcomes are unpredictable, and a mispredicted branch would discard the lookups that
            // the processor has started for the following picks.
            let is_winning_pick = trie::decode_outcome(child_entry) == Outcome::Loss;
            winning_mask |= select_unpredictable(is_winning_pick, pick.to_mask(), 0);
            best_pick = select_unpredictable(child_score < min_child_score, Some(pick), best_pick);
            min_child_score = min_child_score.min(child_score);
        }
        let score = min_child_score.negate_and_add_ply();
        Some(Self {
            outcome: score.outcome(),
            distance: score.checked_distance(),
            best_pick,
            winning_picks: Pool::from_bits(winning_mask),
        })
    }
}

impl<B: AsRef<[u8]>> Table<B> {
    /// Sets `labels[i]` to the label of `positions[i]`, by lookup on a table of distances. It does
    /// not allocate.
    ///
    /// ```
    /// use caniwin::{DISTANCES, Label, Outcome, Pool, Position};
    ///
    /// let mut labels = [Label::default()];
    /// DISTANCES.label_positions(&[Position::after(10, 11, &[3])?], &mut labels)?;
    /// let [label] = labels;
    /// assert_eq!((label.outcome, label.distance), (Outcome::Win, Some(1)));
    /// assert_eq!(label.best_pick.map(i32::from), Some(8));
    /// assert_eq!(label.winning_picks, Pool::of(&[8, 9, 10])?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::UnequalLengths`] if the slices differ in length. Otherwise, the index and the error
    /// of the first position for which [`probe_distance`](Self::probe_distance) fails. The labels
    /// before that index are written.
    pub fn label_positions(
        &self,
        positions: &[Position],
        labels: &mut [Label],
    ) -> Result<(), ProbeError> {
        batch::answer_positions(&LabelQuery(self.as_borrowed()), positions, labels)
    }

    /// Like [`label_positions`](Self::label_positions), for positions in two columns: `pools` holds
    /// masks as in [`Pool::from_bits`], and `remaining` holds the remaining amounts.
    ///
    /// # Errors
    ///
    /// The errors of [`label_positions`](Self::label_positions).
    pub fn label_masks(
        &self,
        pools: &[u64],
        remaining: &[i32],
        labels: &mut [Label],
    ) -> Result<(), ProbeError> {
        batch::answer_masks(&LabelQuery(self.as_borrowed()), pools, remaining, labels)
    }

    /// Returns the label of one position. Unlike [`best_pick`](Self::best_pick), it never searches.
    ///
    /// # Errors
    ///
    /// The errors of [`probe_distance`](Self::probe_distance).
    #[inline(always)]
    pub fn label_position(&self, position: Position) -> Result<Label, Error> {
        if let Some(label) = Label::from_trivial_position(position) {
            return Ok(label);
        }
        if !self.stores_distances(position.pool()) {
            return Err(self.make_missing_distance_error(position.pool()));
        }
        // No pick reaches the total, so every child is in the trie, at the slack of `position`.
        let table_bytes = self.bytes.as_ref();
        let slack = position.slack() as u32;
        let label = Label::from_child_entries(position, |pick| {
            self.trie.read_leaf_bits(table_bytes, get_child_mask(position, pick), slack)
        });
        label.ok_or(Error::Damaged)
    }
}

/// Returns the mask of the pool after `pick`. The pool of `position` must fit in 32 bits.
#[inline(always)]
fn get_child_mask(position: Position, pick: Pick) -> u32 {
    position.pool().without(pick).bits() as u32
}

struct LabelQuery<'a>(Table<&'a [u8]>);

impl LabelQuery<'_> {
    /// The maximum count of children of the positions in a chunk.
    const MAX_CHILD_COUNT: usize = Self::CHUNK_LEN * Kind::Distances.limit() as usize;
}

impl BatchQuery for LabelQuery<'_> {
    type Answer = Label;

    const CHUNK_LEN: usize = 16;

    /// Looks up the children of all non-trivial positions in one batched walk.
    #[inline(always)]
    fn answer_chunk(
        &self,
        positions: impl Iterator<Item = Position> + Clone,
        labels: &mut [Label],
    ) -> Option<()> {
        let Self(table) = self;
        let mut child_masks = [0; LabelQuery::MAX_CHILD_COUNT];
        let mut trie_values = [0; LabelQuery::MAX_CHILD_COUNT];
        let mut child_count = 0;
        for position in positions.clone() {
            if position.get_trivial_outcome().is_some() {
                continue;
            }
            if !table.stores_distances(position.pool()) {
                return None;
            }
            for pick in position.pool() {
                *child_masks.get_mut(child_count)? = get_child_mask(position, pick);
                *trie_values.get_mut(child_count)? = position.slack() as u32;
                child_count += 1;
            }
        }

        let child_masks = child_masks.get(..child_count)?;
        let trie_values = trie_values.get_mut(..child_count)?;
        table.trie.read_leaf_entries(table.bytes, child_masks, trie_values)?;

        let mut child_entries = trie_values.iter().copied();
        for (label, position) in labels.iter_mut().zip(positions) {
            *label = match Label::from_trivial_position(position) {
                Some(trivial_label) => trivial_label,
                None => Label::from_child_entries(position, |_| child_entries.next())?,
            };
        }
        Some(())
    }

    fn answer_position(&self, position: Position) -> Result<Label, Error> {
        self.0.label_position(position)
    }
}
