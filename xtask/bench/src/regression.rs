//! `--compare-with`: times each command beside another build of `caniwin`, such as a release.

use std::path::Path;

use anyhow::Result;
use tempfile::TempDir;

use crate::batch::EXPORT_COMMANDS;
use crate::comparison::Comparison;
use crate::inputs::{QUERY_FORMATS, sample_games, write_games_file};
use crate::report::Target;
use crate::solve::SOLVE_COMMANDS;
use crate::timer::{create_command, get_program_path, time_process};

/// No command may be more than 5% slower than in the other build.
const TARGET: Target = Target::MaxRatio(1.05);
/// A command gets as many rounds as fit in about this many seconds for each build.
const SECONDS_PER_COMMAND: f64 = 1.5;
const MIN_ROUND_COUNT: usize = 5;
const MAX_ROUND_COUNT: usize = 301;

/// In this order, each table is generated before a command reads it.
const TABLE_COMMANDS: [&str; 11] = [
    "generate openings --max 22 --threads 1 --out openings.ciw",
    "generate openings --max 24 --out openings.ciw",
    "generate openings --max 28 --out openings.ciw",
    "generate positions --max 20 --out 20.ciw",
    "generate positions --max 24 --out 24.ciw",
    "verify 20.ciw",
    "verify 24.ciw",
    "query 10 11",
    "query 10 11 --table 24.ciw",
    "analyze 28 200",
    "analyze 32 300",
];

pub fn run_benchmarks(other_program: &Path) -> Result<()> {
    let runner = Runner { other_program, working_directory: tempfile::tempdir()? };
    let solve_commands = SOLVE_COMMANDS.map(|(arguments, _)| arguments);
    for arguments in TABLE_COMMANDS.into_iter().chain(solve_commands).chain(EXPORT_COMMANDS) {
        runner.compare_command(&format!("`{arguments}`"), arguments, None)?;
    }

    for format in QUERY_FORMATS {
        let file = format.write_file()?;
        let name = format!("`batch`, {} queries", format.name);
        runner.compare_command(&name, "batch", Some(file.path()))?;
    }
    let file = write_games_file(&sample_games(100_000))?;
    for arguments in ["batch", "batch --json"] {
        let name = format!("`{arguments}`, 100,000 random positions to m = 20");
        runner.compare_command(&name, arguments, Some(file.path()))?;
    }
    Ok(())
}

struct Runner<'a> {
    other_program: &'a Path,
    working_directory: TempDir,
}

impl Runner<'_> {
    fn compare_command(&self, name: &str, arguments: &str, input: Option<&Path>) -> Result<()> {
        let create_timer = |program: &Path| {
            let mut command = create_command(program, arguments);
            command.args(input).current_dir(&self.working_directory);
            time_process(command, 0)
        };
        let mut other_timer = create_timer(self.other_program);
        let round_count = (SECONDS_PER_COMMAND / other_timer()?) as usize;

        let mut comparison = Comparison::new("the other build", other_timer);
        comparison.add_row(name, TARGET, create_timer(&get_program_path("caniwin")?));
        comparison.run(round_count.clamp(MIN_ROUND_COUNT, MAX_ROUND_COUNT))
    }
}
