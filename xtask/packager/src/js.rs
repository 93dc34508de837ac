//! Builds the npm package.

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use xshell::{Shell, cmd};

use crate::modules::{
    JS_SOURCE_DIRECTORY, POSITIONS_TABLE_PATH, build_wasm_module, generate_openings_module,
};
use crate::{copy_files, copy_licences};

/// Writes the package's files to `output_directory/package`, and its tarball to `output_directory`.
pub fn package(sh: &Shell, output_directory: &str) -> Result<()> {
    let package_directory = format!("{output_directory}/package");
    copy_files(sh, JS_SOURCE_DIRECTORY, &package_directory)?;
    copy_licences(sh, &package_directory)?;
    sh.copy_file("docs/javascript.md", format!("{package_directory}/README.md"))?;
    write_positions_table(sh, &package_directory)?;
    sh.write_file(format!("{package_directory}/openings.js"), generate_openings_module(sh)?)?;
    for feature in ["positions", "solver"] {
        let (module, declarations) = build_wasm_module(sh, feature)?;
        sh.write_file(format!("{package_directory}/{feature}-wasm.js"), module)?;
        sh.write_file(format!("{package_directory}/{feature}-wasm.d.ts"), declarations)?;
    }

    cmd!(sh, "npm ci --no-audit --no-fund").run()?;
    // Checks the JSDoc types, and writes them to declaration files.
    cmd!(sh, "npx tsc --project crates/caniwin-js").run()?;
    write_commonjs_entry(sh, &package_directory)?;
    cmd!(sh, "npm pack --loglevel warn --pack-destination {output_directory}")
        .arg(format!("./{package_directory}"))
        .run()?;
    Ok(())
}

/// Writes the table of positions as a file, and as a module for bundlers that do not copy files.
fn write_positions_table(sh: &Shell, package_directory: &str) -> Result<()> {
    sh.copy_file(POSITIONS_TABLE_PATH, package_directory)?;
    let base64 = BASE64_STANDARD.encode(sh.read_binary_file(POSITIONS_TABLE_PATH)?);
    sh.write_file(
        format!("{package_directory}/positions-20.js"),
        format!("export const dataUrl = \"data:application/octet-stream;base64,{base64}\";\n"),
    )?;
    sh.write_file(
        format!("{package_directory}/positions-20.d.ts"),
        "export const dataUrl: string;\n",
    )?;
    Ok(())
}

/// Writes the main entry point as CommonJS, for loaders that cannot `require` an ES module, such as
/// Jest's. Node.js and bundlers resolve `require` to the ES module, so each class exists once.
fn write_commonjs_entry(sh: &Shell, package_directory: &str) -> Result<()> {
    let entry = format!("{package_directory}/index");
    cmd!(sh, "npx esbuild {entry}.js --outfile={entry}.cjs")
        .args(["--bundle", "--platform=node", "--log-level=warning"])
        .run()?;
    sh.copy_file(format!("{entry}.d.ts"), format!("{entry}.d.cts"))?;
    Ok(())
}
