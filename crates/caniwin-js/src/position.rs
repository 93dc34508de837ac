//! The functions that `js/position.js` calls.

use caniwin::{Pick, Pool, Position};
use wasm_bindgen::prelude::*;

use crate::error::Exception;

/// Decodes a position from the two halves of its pool's mask. JavaScript passes two 32-bit integers
/// faster than one bigint.
pub fn decode_position(low_bits: u32, high_bits: u32, remaining: i32) -> Position {
    let mask = (u64::from(high_bits) << 32) | u64::from(low_bits);
    Position::new(Pool::from_bits(mask), remaining)
}

/// Encodes the remaining amount, followed by the free numbers.
fn encode_position(position: Position) -> Vec<i32> {
    let mut fields = vec![position.remaining()];
    fields.extend(position.pool().iter().map(Pick::get));
    fields
}

/// Fails if `numbers` contains a duplicate, or a number outside `1..=64`.
#[wasm_bindgen]
pub fn check_pool(numbers: &[i32]) -> Result<(), Exception> {
    Pool::of(numbers)?;
    Ok(())
}

#[wasm_bindgen]
pub fn play_picks(m: i32, total: i32, picks: &[i32]) -> Result<Vec<i32>, Exception> {
    Ok(encode_position(Position::after(m, total, picks)?))
}

#[wasm_bindgen]
pub fn is_over(low_bits: u32, high_bits: u32, remaining: i32) -> bool {
    decode_position(low_bits, high_bits, remaining).is_over()
}

#[wasm_bindgen]
pub fn play_pick(
    low_bits: u32,
    high_bits: u32,
    remaining: i32,
    pick: i32,
) -> Result<Vec<i32>, Exception> {
    // This error states the range of a pool, 1 to 64. The error of `Pick::new` would state 1 to 1000.
    check_pool(&[pick])?;
    let position = decode_position(low_bits, high_bits, remaining);
    Ok(encode_position(position.play(Pick::new(pick)?)?))
}
