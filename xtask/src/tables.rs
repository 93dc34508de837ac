//! `cargo xtask tables`: regenerates the committed tables and the files derived from them.

use std::{fs, path::Path};

use anyhow::{Context, Result, bail};
use caniwin::{Kind, LEETCODE_MAX, Table};
use caniwin_gen::{Job, Output};

use crate::flags;
use crate::openings_chart::render_openings_chart;
use crate::progress::create_progress_bar;
use crate::test_vectors::render_test_vectors;

/// The only committed table that is too slow to solve on every run.
pub const EXTENDED_TABLE_PATH: &str = "tables/openings-32.ciw";
/// The largest m in the extended table.
pub const EXTENDED_TABLE_MAX: i32 = 32;
/// Without `--extended`, only the rows of the extended table up to this m are solved again.
const QUICK_CHECK_MAX: i32 = 24;

/// Brings every generated file up to date or, with `--check`, fails at the first stale file.
pub fn regenerate_tables(workspace_root: &Path, flags: &flags::Tables) -> Result<()> {
    let update = |path: &str, contents: &[u8]| update_file(workspace_root, path, contents, flags);

    for kind in [Kind::Openings, Kind::Positions, Kind::Distances] {
        let bytes = generate_table(kind, LEETCODE_MAX)?;
        update(&format!("tables/{kind}-{LEETCODE_MAX}.ciw"), &bytes)?;
        let vectors = render_test_vectors(&Table::new(bytes)?)?;
        update(&format!("tables/{kind}-{LEETCODE_MAX}-vectors.csv"), vectors.as_bytes())?;
    }

    let bytes = load_or_generate_extended_table(workspace_root, flags)?;
    update(EXTENDED_TABLE_PATH, &bytes)?;
    let chart = render_openings_chart(&Table::new(bytes)?)?;
    update("docs/openings.svg", chart.as_bytes())
}

fn load_or_generate_extended_table(
    workspace_root: &Path,
    flags: &flags::Tables,
) -> Result<Vec<u8>> {
    let stored_bytes = fs::read(workspace_root.join(EXTENDED_TABLE_PATH)).unwrap_or_default();
    let is_valid = passes_quick_check(&stored_bytes)?;
    if flags.check && !is_valid {
        bail!("{EXTENDED_TABLE_PATH} is stale or missing: run `cargo xtask tables`");
    }
    if is_valid && !flags.extended {
        return Ok(stored_bytes);
    }
    generate_table(Kind::Openings, EXTENDED_TABLE_MAX)
}

/// Returns whether `bytes` are an intact extended table whose first rows match a new solve.
fn passes_quick_check(bytes: &[u8]) -> Result<bool> {
    let Ok(stored) = Table::new(bytes) else { return Ok(false) };
    if stored.kind() != Kind::Openings || stored.max() != EXTENDED_TABLE_MAX {
        return Ok(false);
    }
    let solved = Table::new(generate_table(Kind::Openings, QUICK_CHECK_MAX)?)?;
    let mut cases = caniwin::cases(QUICK_CHECK_MAX);
    Ok(cases.all(|(m, total)| stored.can_i_win(m, total) == solved.can_i_win(m, total)))
}

fn generate_table(kind: Kind, max: i32) -> Result<Vec<u8>> {
    let bar = create_progress_bar(format!("{kind} to m = {max}"))?;
    let bytes = Job::new(kind, max)?.run(|progress| {
        bar.set_length(progress.total);
        bar.set_position(progress.done);
    });
    bar.finish_and_clear();
    Ok(bytes?)
}

/// Writes `contents` to `relative_path` if the file differs. With `--check`, fails instead.
fn update_file(
    workspace_root: &Path,
    relative_path: &str,
    contents: &[u8],
    flags: &flags::Tables,
) -> Result<()> {
    let path = workspace_root.join(relative_path);
    let status = if fs::read(&path).is_ok_and(|old_contents| old_contents == contents) {
        "fresh"
    } else if flags.check {
        bail!("{relative_path} is stale or missing: run this command again without --check");
    } else {
        Output::forced(&path)
            .and_then(|output| output.save(contents))
            .with_context(|| format!("cannot write {relative_path}"))?;
        "written"
    };
    println!("{status:>7}  {relative_path} ({} bytes)", contents.len());
    Ok(())
}
