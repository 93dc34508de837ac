//! Benchmarks of `caniwin batch` and `caniwin export`.

use std::hint::black_box;
use std::path::Path;

use anyhow::Result;
use caniwin::{DISTANCES, Game};
use caniwin_solve::Solver;
use tempfile::NamedTempFile;

use crate::comparison::Comparison;
use crate::inputs::{QUERY_FORMATS, create_rng, sample_games, write_games_file, write_lines_file};
use crate::report::Target;
use crate::timer::{
    Timer, create_caniwin_command, create_command, time_caniwin, time_empty_program, time_function,
    time_process,
};

pub const EXPORT_COMMANDS: [&str; 3] =
    ["export --format csv", "export --format jsonl --max 32", "export --format csv --strong 50"];

pub fn run_benchmarks() -> Result<()> {
    compare_formats_with_word_count()?;
    compare_positions_with_library()?;
    compare_all_totals_with_one_query()?;
    compare_alternating_with_distinct_rows()?;

    let mut comparison = Comparison::new("empty Rust program", time_empty_program()?);
    for arguments in EXPORT_COMMANDS {
        comparison.add_row(format!("`{arguments}`"), Target::None, time_caniwin(arguments)?);
    }
    comparison.run(11)
}

fn time_batch(options: &str, file: &NamedTempFile) -> Result<Timer<'static>> {
    let mut command = create_caniwin_command(&format!("batch {options}"))?;
    command.arg(file.path());
    Ok(time_process(command, 0))
}

fn compare_formats_with_word_count() -> Result<()> {
    for format in QUERY_FORMATS {
        let file = format.write_file()?;
        let mut word_count = create_command(Path::new("wc"), "-w");
        word_count.env("LC_ALL", "C").arg(file.path());

        let mut comparison = Comparison::new("`LC_ALL=C wc -w`", time_process(word_count, 0));
        let name = format!("`batch`, {} million {} queries", format.million_queries, format.name);
        comparison.add_row(name, Target::MaxRatio(format.max_ratio), time_batch("", &file)?);
        comparison.run(5)?;
    }
    Ok(())
}

fn compare_positions_with_library() -> Result<()> {
    let games = sample_games(100_000);
    let file = write_games_file(&games)?;
    let library_timer = time_function(1, || {
        let mut solver = Solver::new().with_table(DISTANCES);
        for game in &games {
            black_box(solver.analyze(&Game::new(game.m, game.total)?, &game.picks)?);
        }
        Ok(())
    });

    let mut comparison = Comparison::new("the library's analyses", library_timer);
    let name = "`batch`, 100,000 random positions to m = 20";
    comparison.add_row(name, Target::None, time_batch("", &file)?);
    let name = "`batch --json`, 100,000 random positions to m = 20";
    comparison.add_row(name, Target::MaxRatio(1.2), time_batch("--json", &file)?);
    comparison.run(5)
}

fn compare_all_totals_with_one_query() -> Result<()> {
    let mut totals = Vec::from_iter(1..=100_000);
    create_rng().shuffle(&mut totals);
    let file = write_lines_file(totals.iter().map(|total| format!("3 {total}")))?;

    let query_timer = time_caniwin("query 3 100000 --reuse --ending exact")?;
    let mut comparison = Comparison::new("`query` of the largest", query_timer);
    let name = "`batch --reuse --ending exact`, m = 3, totals 1 to 100,000 shuffled";
    comparison.add_row(name, Target::None, time_batch("--reuse --ending exact", &file)?);
    comparison.run(5)
}

/// Measures the solver's cache: repeating two rows in alternation should add no solve.
fn compare_alternating_with_distinct_rows() -> Result<()> {
    for (description, rows) in [
        ("positions of one game", ["3,500,150,1", "3,500,150,2"]),
        ("games", ["3,500,150,1", "4,300,40,2"]),
    ] {
        let write_file = |row_count: usize| {
            let repeated_rows = rows.into_iter().cycle().take(row_count);
            let lines = ["m,total,copies,picks"].into_iter().chain(repeated_rows);
            write_lines_file(lines.map(str::to_owned))
        };
        let distinct_file = write_file(2)?;
        let alternating_file = write_file(100)?;
        let mut comparison = Comparison::new("the two rows once", time_batch("", &distinct_file)?);
        let name = format!("`batch`, 100 rows that alternate two {description}");
        comparison.add_row(name, Target::MaxRatio(2.0), time_batch("", &alternating_file)?);
        comparison.run(5)?;
    }
    Ok(())
}
