//! Answers from the table that `build.rs` made.
//!
//! ```sh
//! cargo run --package build-script-example
//! ```

use caniwin::{Position, Table};

static BYTES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/positions-12.ciw"));

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let picks = Table::new(BYTES)?.winning_picks(Position::opening(12, 40)?)?;
    println!("{} bytes say that these picks win: {picks:?}", BYTES.len());
    Ok(())
}
