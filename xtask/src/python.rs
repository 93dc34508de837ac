//! Builds the Python source distribution and wheels.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// Must equal the build requirement in `pyproject.toml`.
const MATURIN_REQUIREMENT: &str = "maturin>=1.17.3,<2";

/// Writes the source distribution, and a wheel for each ABI among `interpreters`.
pub fn package(sh: &Shell, output_directory: &str, interpreters: &[String]) -> Result<()> {
    // pip would build no source distribution, and would tag the wheel for this machine alone.
    let python = interpreters.first().context("expected at least one --python interpreter")?;
    cmd!(sh, "{python} -m pip install --quiet --upgrade --target target/pip {MATURIN_REQUIREMENT}")
        .run()?;
    let maturin = sh.current_dir().join("target/pip/bin/maturin");

    let path_args = ["--manifest-path", "crates/caniwin-py/Cargo.toml", "--out", output_directory];
    cmd!(sh, "{maturin} sdist {path_args...}").run()?;
    cmd!(sh, "{maturin} build --release --compatibility pypi {path_args...}")
        .arg("--interpreter")
        .args(interpreters)
        .run()?;
    Ok(())
}
