//! Plays a game on the built-in table. Only the printing needs `std` or `alloc`.
//!
//! ```sh
//! cargo run --example embed
//! ```

use caniwin::{Error, POSITIONS, Position};

fn main() -> Result<(), Error> {
    let mut position = Position::opening(15, 70)?;
    println!("outcome for the first player: {}", POSITIONS.probe(position)?);
    while let Some(pick) = POSITIONS.sound_pick(position)? {
        position = position.play(pick)?;
        println!("pick {pick}, remaining {}", position.remaining());
    }
    Ok(())
}
