//! Generates the C header. It is committed, so that building the library does not need cbindgen.

use anyhow::{Result, ensure};
use xshell::Shell;

const HEADER_PATH: &str = "crates/caniwin-c/include/caniwin.h";

/// Updates the header. With `check_only`, an outdated header is an error instead.
pub fn run(sh: &Shell, check_only: bool) -> Result<()> {
    let generated = generate_header(sh)?;
    let is_current = sh.read_binary_file(HEADER_PATH).is_ok_and(|committed| committed == generated);
    if !is_current {
        ensure!(!check_only, "{HEADER_PATH} is outdated: run `cargo xtask header`");
        sh.write_file(HEADER_PATH, generated)?;
    }
    Ok(())
}

fn generate_header(sh: &Shell) -> Result<Vec<u8>> {
    let crate_directory = sh.current_dir().join("crates/caniwin-c");
    let bindings = cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_root_or_default(&crate_directory))
        .with_src(crate_directory.join("src/lib.rs"))
        .generate()?;
    let mut header = Vec::new();
    bindings.write(&mut header);
    Ok(header)
}
