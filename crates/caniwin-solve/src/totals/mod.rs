//! The openings of one set of cards, for every total.

mod format;
mod runs;
#[cfg(feature = "serde")]
mod serialize;
mod solve;

use caniwin::{Outcome, Pick};
pub(crate) use solve::solve_totals;

use crate::backend::period::{OutcomeTable, Period};
use crate::error::{Error, MAX_TOTAL};
use crate::memory_limit::{ensure_memory_available, reserve_capacity};

/// An upper estimate of the allocator's overhead for one list of winning picks.
const ALLOCATION_OVERHEAD_BYTES: usize = 32;

/// The opening of the game with one total.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Total {
    /// The game's total.
    pub total: i32,
    /// The outcome for the first player.
    pub outcome: Outcome,
    /// The first picks that win, in ascending order.
    pub winning_picks: Vec<Pick>,
}

/// The openings of every total from 1 to a game's total.
///
/// `Display` formats them as a strategy sheet. With the feature `serde`, they are serialized as the
/// fields `totals` and `period`.
///
/// ```
/// use caniwin::{Ending, Game};
/// use caniwin_solve::{Period, Solver};
///
/// let got_it = Game::new(4, 23)?.with_reuse().with_ending(Ending::Exact);
/// let totals = Solver::new().totals(&got_it)?;
/// assert_eq!(totals.period(), Some(Period { start: 1, length: 5 }));
/// assert_eq!(totals.get(23).unwrap().winning_picks[0].get(), 3);
/// assert_eq!(totals.summary(), "The first player loses at every multiple of 5.");
/// # Ok::<(), caniwin_solve::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Totals {
    last_total: i32,
    rows: Rows,
    /// The solver's memory limit, which also applies to [`to_vec`](Self::to_vec).
    memory_limit: u64,
}

#[derive(Clone, Debug)]
enum Rows {
    /// One row for each total from 1 on. The first total that the cards cannot reach is the last
    /// row, and stands for all larger totals.
    Listed(Vec<Total>),
    /// A game with reuse, whose rows are computed on demand.
    Subtraction(OutcomeTable),
}

impl Totals {
    /// Returns the period of a game with reuse, if it appears within the 32-bit totals and the
    /// solver's memory. The period is proved, and does not depend on the game's total.
    pub fn period(&self) -> Option<Period> {
        match &self.rows {
            Rows::Listed(_) => None,
            Rows::Subtraction(outcomes) => outcomes.period,
        }
    }

    /// Returns the opening with `total`; `None` unless `total` is from 1 to the game's total.
    pub fn get(&self, total: i32) -> Option<Total> {
        (1..=self.last_total).contains(&total).then(|| self.create_row(total))
    }

    /// Iterates over the openings from the total 1 on. Each is created on demand.
    pub fn iter(&self) -> impl Iterator<Item = Total> {
        (1..=self.last_total).map(|total| self.create_row(total))
    }

    /// Collects all the openings.
    ///
    /// # Errors
    ///
    /// [`Error::TotalTooLarge`] if there are more than 1,000,000, and [`Error::TooLarge`] if they do
    /// not fit in the solver's memory limit.
    pub fn to_vec(&self) -> Result<Vec<Total>, Error> {
        self.ensure_rows_fit(|row| {
            let pick_bytes = match row.winning_picks.capacity() {
                0 => 0,
                capacity => capacity * size_of::<Pick>() + ALLOCATION_OVERHEAD_BYTES,
            };
            (size_of::<Total>() + pick_bytes) as u64
        })?;
        let mut rows = Vec::new();
        reserve_capacity(&mut rows, self.last_total as u64)?;
        rows.extend(self.iter());
        Ok(rows)
    }

    /// Checks that a list of all the openings fits in memory, if each takes `get_row_bytes`. Returns
    /// the list's size. The language bindings call this before they create their own objects.
    ///
    /// # Errors
    ///
    /// Those of [`to_vec`](Self::to_vec).
    #[doc(hidden)]
    pub fn ensure_rows_fit(&self, get_row_bytes: impl Fn(&Total) -> u64) -> Result<u64, Error> {
        if self.last_total > MAX_TOTAL {
            return Err(Error::TotalTooLarge(self.last_total));
        }
        let list_bytes = self.iter().map(|row| get_row_bytes(&row)).sum();
        ensure_memory_available(list_bytes, self.memory_limit, 0)?;
        Ok(list_bytes)
    }

    fn get_outcome(&self, total: i32) -> Outcome {
        match &self.rows {
            Rows::Listed(rows) => get_listed_row(rows, total).outcome,
            Rows::Subtraction(outcomes) => outcomes.get_outcome(total),
        }
    }

    fn create_row(&self, total: i32) -> Total {
        let winning_picks = match &self.rows {
            Rows::Listed(rows) => get_listed_row(rows, total).winning_picks.clone(),
            Rows::Subtraction(outcomes) => {
                outcomes.iter_winning_numbers(total).flat_map(Pick::new).collect()
            }
        };
        Total { total, outcome: self.get_outcome(total), winning_picks }
    }
}

fn get_listed_row(rows: &[Total], total: i32) -> &Total {
    &rows[rows.len().min(total as usize) - 1]
}
