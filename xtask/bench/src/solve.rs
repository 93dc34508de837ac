//! Benchmarks of the on-demand solver, against a search of every opening to m = 20.

use anyhow::Result;
use caniwin::{DISTANCES, Game, POSITIONS, Table, reach};
use caniwin_solve::{Opponent, Solver};

use crate::comparison::Comparison;
use crate::generate::time_search;
use crate::report::{Target, compute_quartiles};
use crate::timer::{Timer, time_caniwin, time_function};

const CLASSIC_GAME_TARGET: Target = Target::MinSpeedup(80.0);
const LARGE_GAME_TARGET: Target = Target::MaxRatio(1.0);

/// Commands that solve one game, each with its target against the search.
pub const SOLVE_COMMANDS: [(&str, Target); 17] = [
    ("analyze 6 31 --copies 4 --ending exact", CLASSIC_GAME_TARGET),
    ("analyze 4 22 --copies 4 --ending exact", CLASSIC_GAME_TARGET),
    ("analyze 3 21 --reuse --ending avoid", CLASSIC_GAME_TARGET),
    ("analyze 10 100 --reuse", CLASSIC_GAME_TARGET),
    ("analyze 1,3,8 22 --reuse --ending exact", CLASSIC_GAME_TARGET),
    ("analyze 40 100", LARGE_GAME_TARGET),
    ("analyze 64 130", LARGE_GAME_TARGET),
    ("analyze 13 31 --copies 4", LARGE_GAME_TARGET),
    ("analyze 9 90 --copies 4", LARGE_GAME_TARGET),
    ("analyze 1000 1000000 --reuse", Target::None),
    ("analyze 13 170 --copies 2 --ending avoid", Target::None),
    ("query 40 200", Target::None),
    ("query 100 250", Target::None),
    ("query 60 200", Target::None),
    ("analyze 36 180", Target::None),
    ("totals 24 300 --ending avoid", Target::None),
    ("totals 1000 1000000 --reuse --ending exact", Target::None),
];

/// Games with too many positions to enumerate, each with its time limit in seconds. They end within
/// a few picks, or have a total near the sum of the cards.
const MANY_CARD_COMMANDS: [(&str, f64); 8] = [
    ("query 1000 1500", 0.05),
    ("query 1000 2500", 0.05),
    ("query 200 203 --ending exact", 0.05),
    ("query 99 300", 1.0),
    ("analyze 1000 1500", 1.0),
    ("analyze 182 169 --ending exact", 1.0),
    ("query 50 1274", 1.0),
    ("query 200 20085", 1.0),
];

pub fn run_benchmarks() -> Result<()> {
    let mut comparison = Comparison::new("search to 20", time_search(20));
    add_library_rows(&mut comparison)?;

    let slowest_at_28 = format!("analyze 28 {}", find_slowest_total(28, 1, 1)?);
    let slowest_at_32 = format!("analyze 32 {}", find_slowest_total(32, 13, 1)?);
    let slowest_commands = [
        (slowest_at_28.as_str(), Target::MinSpeedup(3.0)),
        (slowest_at_32.as_str(), Target::MaxRatio(5.0)),
    ];
    for (arguments, target) in slowest_commands.into_iter().chain(SOLVE_COMMANDS) {
        comparison.add_row(format!("`{arguments}`"), target, time_caniwin(arguments)?);
    }
    comparison.run(7)?;

    let mut comparison = Comparison::new("one second", Box::new(|| Ok(1.0)));
    for (arguments, time_limit) in MANY_CARD_COMMANDS {
        let target = Target::MaxRatio(time_limit);
        comparison.add_row(format!("`{arguments}`"), target, time_caniwin(arguments)?);
    }
    comparison.run(7)
}

fn add_library_rows(comparison: &mut Comparison<'_>) -> Result<()> {
    for (m, min_speedup) in [(20, 1500.0), (24, 100.0)] {
        let total = find_slowest_total(m, 1, 5)?;
        let name = format!("analysis at m = {m}, worst total ({total}), one thread");
        comparison.add_row(name, Target::MinSpeedup(min_speedup), time_analysis(m, total));
    }

    let find_winning_picks = |total| Ok(Solver::new().winning_picks(&Game::new(20, total)?, &[])?);
    let find_reply =
        |total| Ok(Solver::new().reply(&Game::new(20, total)?, &[], Opponent::default())?);
    for (operation, timer) in [
        ("analysis", time_solver_analyses()),
        ("`Table::analyze`", time_table_analyses(POSITIONS)),
        ("`Table::analyze` on distances", time_table_analyses(DISTANCES)),
        ("winning picks", time_all_totals(find_winning_picks)),
        ("opponent", time_all_totals(find_reply)),
    ] {
        comparison.add_row(format!("{operation} at m = 20, mean"), Target::None, timer);
    }
    Ok(())
}

fn time_analysis(m: i32, total: i32) -> Timer<'static> {
    time_function(1, move || Ok(Solver::new().analyze(&Game::new(m, total)?, &[])?))
}

/// Returns the total with the slowest analysis, among every `step`-th total, by the median of
/// `run_count` runs.
fn find_slowest_total(m: i32, step: usize, run_count: usize) -> Result<i32> {
    let mut slowest_total = 1;
    let mut slowest_seconds = 0.0;
    for total in (1..=reach(m)).step_by(step) {
        let mut timer = time_analysis(m, total);
        let samples = (0..run_count).map(|_| timer()).collect::<Result<Vec<_>>>()?;
        let seconds = compute_quartiles(&samples).median;
        if seconds > slowest_seconds {
            slowest_total = total;
            slowest_seconds = seconds;
        }
    }
    Ok(slowest_total)
}

/// Times the mean of `query` over every reachable total at m = 20.
fn time_all_totals<'a, T>(query: impl Fn(i32) -> Result<T> + 'a) -> Timer<'a> {
    let max_total = reach(20);
    time_function(max_total as usize, move || {
        (1..=max_total).map(&query).collect::<Result<Vec<_>>>()
    })
}

pub fn time_solver_analyses() -> Timer<'static> {
    time_all_totals(|total| Ok(Solver::new().analyze(&Game::new(20, total)?, &[])?))
}

pub fn time_table_analyses(table: Table<&[u8]>) -> Timer<'_> {
    time_all_totals(move |total| Ok(table.analyze_game(20, total, &[])?))
}
