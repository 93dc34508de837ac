//! Memory-maps a table, and lists the losing totals for the largest m that it covers.
//!
//! ```sh
//! cargo run --example map -- tables/openings-32.ciw
//! ```

#![expect(unsafe_code, reason = "memory mapping is unsafe")]

use caniwin::{Table, reach};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: map FILE")?;
    // SAFETY: the generator replaces a table by renaming, and never modifies it in place.
    let table = unsafe { Table::map(path) }?;
    let m = table.max();
    for total in 1..=reach(m) {
        if !table.can_i_win(m, total)? {
            println!("m = {m}, total = {total}");
        }
    }
    Ok(())
}
