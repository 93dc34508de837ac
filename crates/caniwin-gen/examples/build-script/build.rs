//! Solves the game to m = 12, which takes 7.5 KB where the built-in table takes 2.9 MB.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let table = caniwin_gen::Job::new(caniwin::Kind::Positions, 12)?.run(|_progress| {})?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("positions-12.ciw"), table)?)
}
