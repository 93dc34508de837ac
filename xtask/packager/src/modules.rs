//! Generates the JavaScript modules that the npm package and the web page share.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use caniwin::{OPENINGS, Outcome, Table};
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

pub const JS_SOURCE_DIRECTORY: &str = "crates/caniwin-js/js";
pub const POSITIONS_TABLE_PATH: &str = "tables/positions-20.ciw";

const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// Generates `openings.js`: the outcome of every opening, and the largest m of each table.
pub fn generate_openings_module(sh: &Shell) -> Result<String> {
    let openings_max_m = OPENINGS.max();
    ensure!(openings_max_m <= 32, "openings to m = {openings_max_m} do not fit in 32-bit masks");
    let positions_max_m = Table::new(sh.read_binary_file(POSITIONS_TABLE_PATH)?)?.max();
    let win_masks = compute_opening_masks(Outcome::Win)?;
    let draw_masks = compute_opening_masks(Outcome::Draw)?;
    Ok(format!(
        "// Generated. The masks are indexed by total. Bit m - 1 is set if (m, total) has the outcome.
export const WIN_MASKS = {win_masks:?};
export const DRAW_MASKS = {draw_masks:?};
export const OPENINGS_MAX_M = {openings_max_m};
export const POSITIONS_MAX_M = {positions_max_m};
"
    ))
}

/// Returns a mask for each total from 0, with bit `m - 1` set if `(m, total)` has `outcome`.
fn compute_opening_masks(outcome: Outcome) -> Result<Vec<i32>> {
    let mut masks = Vec::new();
    for total in 0..=caniwin::reach(OPENINGS.max()) {
        let mut mask = 0;
        for m in 1..=OPENINGS.max() {
            if OPENINGS.probe_opening(m, total)? == outcome {
                mask |= 1 << (m - 1);
            }
        }
        masks.push(mask);
    }
    Ok(masks)
}

/// Builds `caniwin-js` with `feature`, and returns an ES module and its TypeScript declarations.
///
/// The module embeds the WebAssembly binary as a string, so bundlers have no asset to copy. It
/// exports one function, `instantiate`, whose body is wasm-bindgen's script. Each call therefore
/// creates a new instance with its own memory.
pub fn build_wasm_module(sh: &Shell, feature: &str) -> Result<(String, String)> {
    let mut bindings = Bindgen::new()
        .input_path(compile_wasm(sh, feature)?)
        .no_modules(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    // Hex preserves byte boundaries, so after gzip it is a sixth smaller than base64.
    let wasm_hex = hex::encode(bindings.wasm_mut().emit_wasm());
    let bindgen_script = bindings.js();
    let module = format!(
        r#"// Generated.
import {{ IllegalPickError, NotCoveredError, TableError, TooLargeError }} from "./errors.js";
import {{ decodeHex }} from "./hex.js";
const WASM_HEX = "{wasm_hex}";
let compiledModule;
export function instantiate() {{
compiledModule ??= new WebAssembly.Module(decodeHex(WASM_HEX));
{bindgen_script}
wasm_bindgen.initSync({{ module: compiledModule }});
return wasm_bindgen;
}}
"#
    );
    let bindgen_declarations = bindings.ts().context("wasm-bindgen generated no declarations")?;
    let declarations = format!(
        "{bindgen_declarations}
export type Wasm = typeof wasm_bindgen;
export function instantiate(): Wasm;
"
    );
    Ok((module, declarations))
}

/// Compiles `caniwin-js` with `feature`, and returns the path of the WebAssembly binary.
fn compile_wasm(sh: &Shell, feature: &str) -> Result<PathBuf> {
    // The profile optimises all but the kernel for size, because the web page downloads the solver
    // module. The positions module is small next to its table, so it is optimised for speed.
    let speed_override = (feature == "positions").then_some("--config=profile.wasm.opt-level=3");
    cmd!(sh, "cargo build --profile wasm --target {WASM_TARGET} {speed_override...}")
        .args(["--package", "caniwin-js", "--features", feature])
        .env("RUSTFLAGS", "-C target-feature=+simd128")
        .run()
        .with_context(|| {
            format!("if the target is missing, run `rustup target add {WASM_TARGET}`")
        })?;
    Ok(sh.current_dir().join(format!("target/{WASM_TARGET}/wasm/caniwin_js.wasm")))
}
