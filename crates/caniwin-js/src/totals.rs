//! The class that `js/totals.js` reads. Rows are encoded on demand, so that the complete list exists
//! only once, in JavaScript.

use caniwin::Game;
use caniwin_solve::{Error, Solver};
use wasm_bindgen::prelude::*;

use crate::encode::append_picks;
use crate::error::Exception;

/// The maximum length of the list, as in [`caniwin_solve::Totals::to_vec`]. It is checked before
/// the solve, which can be long for a larger total.
const MAX_ROW_COUNT: i32 = 1_000_000;

#[wasm_bindgen]
pub struct Totals {
    totals: caniwin_solve::Totals,
    row_count: i32,
}

impl Totals {
    pub fn solve(solver: &mut Solver, game: &Game) -> Result<Self, Exception> {
        let row_count = game.total().max(0);
        if row_count > MAX_ROW_COUNT {
            return Err(Error::TotalTooLarge(row_count).into());
        }
        Ok(Self { totals: solver.totals(game)?, row_count })
    }
}

#[wasm_bindgen]
impl Totals {
    pub fn row_count(&self) -> i32 {
        self.row_count
    }

    /// Returns the size of the list in JavaScript, or fails if it exceeds the memory limit.
    pub fn measure_list(&self, bytes_per_row: u32, bytes_per_pick: u32) -> Result<f64, Exception> {
        let list_bytes = self.totals.ensure_rows_fit(|row| {
            u64::from(bytes_per_row + bytes_per_pick * row.winning_picks.len() as u32)
        })?;
        Ok(list_bytes as f64)
    }

    /// Encodes the outcome and the list of winning picks of each total in `first_total..=last_total`.
    pub fn encode_rows(&self, first_total: i32, last_total: i32) -> Vec<i32> {
        let mut fields = Vec::new();
        for row in (first_total..=last_total).filter_map(|total| self.totals.get(total)) {
            fields.push(row.outcome as i32);
            append_picks(&mut fields, &row.winning_picks);
        }
        fields
    }

    /// Encodes the start and the length of the period, if there is one.
    pub fn encode_period(&self) -> Option<Vec<i32>> {
        self.totals.period().map(|period| vec![period.start, period.length])
    }

    pub fn summary(&self) -> String {
        self.totals.summary()
    }
}
