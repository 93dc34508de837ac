//! The class that `js/table.js` wraps.

use caniwin::{Label, Outcome, Pick, ProbeError};
use wasm_bindgen::prelude::*;

use crate::encode::{encode_analysis, encode_distance};
use crate::error::Exception;
use crate::position::decode_position;

/// A table in the memory of the WebAssembly instance.
#[wasm_bindgen]
pub struct Table(caniwin::Table<Vec<u8>>);

impl Table {
    /// Validates `bytes`, and takes ownership of them.
    pub fn new(bytes: Vec<u8>) -> Result<Self, Exception> {
        Ok(Self(caniwin::Table::new(bytes)?))
    }
}

#[wasm_bindgen]
impl Table {
    pub fn max(&self) -> i32 {
        self.0.max()
    }

    pub fn kind(&self) -> String {
        self.0.kind().to_string()
    }

    pub fn probe_opening(&self, m: i32, total: i32) -> Result<i32, Exception> {
        Ok(self.0.probe_opening(m, total)? as i32)
    }

    pub fn probe(&self, low_bits: u32, high_bits: u32, remaining: i32) -> Result<i32, Exception> {
        let position = decode_position(low_bits, high_bits, remaining);
        Ok(self.0.probe(position)? as i32)
    }

    /// Returns the outcomes of one chunk of positions, whose first row has index `start`.
    pub fn probe_masks(
        &self,
        pools: &[u64],
        remaining: &[i32],
        start: usize,
    ) -> Result<Vec<i8>, Exception> {
        let mut outcomes = vec![Outcome::Draw; pools.len()];
        self.0
            .probe_masks(pools, remaining, &mut outcomes)
            .map_err(|error| convert_chunk_error(error, start))?;
        Ok(outcomes.into_iter().map(|outcome| outcome as i8).collect())
    }

    pub fn probe_distance(
        &self,
        low_bits: u32,
        high_bits: u32,
        remaining: i32,
    ) -> Result<i32, Exception> {
        let position = decode_position(low_bits, high_bits, remaining);
        Ok(encode_distance(self.0.probe_distance(position)?))
    }

    /// Returns the labels of one chunk of positions, whose first row has index `start`.
    pub fn label_masks(
        &self,
        pools: &[u64],
        remaining: &[i32],
        start: usize,
    ) -> Result<Labels, Exception> {
        let mut labels = vec![Label::default(); pools.len()];
        self.0
            .label_masks(pools, remaining, &mut labels)
            .map_err(|error| convert_chunk_error(error, start))?;
        Ok(Labels(labels))
    }

    pub fn winning_picks(
        &self,
        low_bits: u32,
        high_bits: u32,
        remaining: i32,
    ) -> Result<u64, Exception> {
        let position = decode_position(low_bits, high_bits, remaining);
        Ok(self.0.winning_picks(position)?.bits())
    }

    pub fn sound_pick(
        &self,
        low_bits: u32,
        high_bits: u32,
        remaining: i32,
    ) -> Result<Option<i32>, Exception> {
        let position = decode_position(low_bits, high_bits, remaining);
        Ok(self.0.sound_pick(position)?.map(Pick::get))
    }

    pub fn best_pick(
        &self,
        low_bits: u32,
        high_bits: u32,
        remaining: i32,
    ) -> Result<Option<i32>, Exception> {
        let position = decode_position(low_bits, high_bits, remaining);
        Ok(self.0.best_pick(position)?.map(Pick::get))
    }

    pub fn analyze(
        &self,
        low_bits: u32,
        high_bits: u32,
        remaining: i32,
    ) -> Result<Vec<i32>, Exception> {
        let position = decode_position(low_bits, high_bits, remaining);
        Ok(encode_analysis(&self.0.analyze(position)?))
    }

    pub fn analyze_game(&self, m: i32, total: i32, picks: &[i32]) -> Result<Vec<i32>, Exception> {
        Ok(encode_analysis(&self.0.analyze_game(m, total, picks)?))
    }
}

/// The labels of one chunk of positions. Each method returns one column.
#[wasm_bindgen]
pub struct Labels(Vec<Label>);

#[wasm_bindgen]
impl Labels {
    pub fn outcomes(&self) -> Vec<i8> {
        self.0.iter().map(|label| label.outcome as i8).collect()
    }

    pub fn distances(&self) -> Vec<i8> {
        self.0.iter().map(|label| encode_distance(label.distance) as i8).collect()
    }

    /// A position without a legal pick has 0.
    pub fn best_picks(&self) -> Vec<i8> {
        self.0.iter().map(|label| label.best_pick.map_or(0, Pick::get) as i8).collect()
    }

    pub fn winning_picks(&self) -> Vec<u64> {
        self.0.iter().map(|label| label.winning_picks.bits()).collect()
    }
}

/// Converts `error`, whose index is relative to a chunk at `start`, to an exception that states the
/// index in the caller's arrays.
fn convert_chunk_error(mut error: ProbeError, start: usize) -> Exception {
    error.index += start;
    Exception::new(error.error.kind(), &error.to_string())
}
