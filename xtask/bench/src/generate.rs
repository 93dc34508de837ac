//! Benchmarks of generating and verifying tables.

use anyhow::Result;
use caniwin::{Kind, reach};
use caniwin_gen::{Job, Search};
use tempfile::TempDir;

use crate::comparison::Comparison;
use crate::report::Target;
use crate::timer::{Timer, create_caniwin_command, time_function, time_process};

/// The main baseline: a search of every reachable opening to m = `max`, on one thread.
pub fn time_search(max: i32) -> Timer<'static> {
    let mut search = Search::default();
    time_function(1, move || {
        let openings = (1..=max).flat_map(|m| (1..=reach(m)).map(move |total| (m, total)));
        Ok(openings.filter(|&(m, total)| search.can_i_win(m, total)).count())
    })
}

pub fn run_benchmarks() -> Result<()> {
    let directory = TableDirectory(tempfile::tempdir()?);
    compare_with_search(&directory)?;
    compare_thread_counts(&directory)?;
    compare_distances_with_positions(&directory)
}

pub fn run_large_benchmarks() -> Result<()> {
    let directory = TableDirectory(tempfile::tempdir()?);
    let mut comparison = Comparison::new("search to 22", time_search(22));
    directory.add_generate_row(&mut comparison, "openings --max 32 --threads 2", Target::None)?;
    comparison.run(3)
}

fn compare_with_search(directory: &TableDirectory) -> Result<()> {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let job = one_thread.install(|| Job::new(Kind::Openings, 20))?;
    // The timer runs inside the pool, so that it excludes the switch between threads.
    let job_timer = Box::new(|| one_thread.install(|| time_function(1, || Ok(job.run(drop)?))()));

    let mut comparison = Comparison::new("search to 20", time_search(20));
    comparison.add_row("solve openings to 20, one thread", Target::MinSpeedup(400.0), job_timer);
    for (max, generate_target, verify_target) in [
        (20, Target::MinSpeedup(15.0), Target::MaxRatio(0.2)),
        (24, Target::None, Target::MaxRatio(4.0)),
    ] {
        let options = format!("positions --max {max} --threads 2");
        directory.add_generate_row(&mut comparison, &options, generate_target)?;
        let name = format!("`verify of positions to {max}`");
        comparison.add_row(name, verify_target, directory.time_verify()?);
    }
    comparison.run(9)?;

    let mut comparison = Comparison::new("search to 22", time_search(22));
    let target = Target::MinSpeedup(250.0);
    directory.add_generate_row(&mut comparison, "openings --max 22 --threads 1", target)?;
    comparison.run(3)
}

fn compare_thread_counts(directory: &TableDirectory) -> Result<()> {
    for (kind, min_speedup, round_count) in [("openings", 1.6, 51), ("positions", 1.5, 9)] {
        let one_thread_timer = directory.time_generate(&format!("{kind} --max 24 --threads 1"))?;
        let mut comparison = Comparison::new("one thread", one_thread_timer);
        let options = format!("{kind} --max 24 --threads 2");
        directory.add_generate_row(&mut comparison, &options, Target::MinSpeedup(min_speedup))?;
        comparison.run(round_count)?;
    }
    Ok(())
}

fn compare_distances_with_positions(directory: &TableDirectory) -> Result<()> {
    for (max, round_count) in [(20, 15), (24, 5)] {
        let positions_timer =
            directory.time_generate(&format!("positions --max {max} --threads 2"))?;
        let mut comparison = Comparison::new("`generate positions`", positions_timer);
        let options = format!("distances --max {max} --threads 2");
        directory.add_generate_row(&mut comparison, &options, Target::MaxRatio(10.0))?;
        let name = format!("`verify of distances to {max}`");
        comparison.add_row(name, Target::None, directory.time_verify()?);
        comparison.run(round_count)?;
    }
    Ok(())
}

/// A temporary directory with one table file, which `generate` writes and `verify` reads.
struct TableDirectory(TempDir);

impl TableDirectory {
    fn add_generate_row(
        &self,
        comparison: &mut Comparison<'_>,
        options: &str,
        target: Target,
    ) -> Result<()> {
        comparison.add_row(format!("`generate {options}`"), target, self.time_generate(options)?);
        Ok(())
    }

    fn time_generate(&self, options: &str) -> Result<Timer<'static>> {
        self.time_command(&format!("generate {options} --out table.ciw"))
    }

    /// Times `verify` on the table that was generated last.
    fn time_verify(&self) -> Result<Timer<'static>> {
        self.time_command("verify table.ciw")
    }

    fn time_command(&self, arguments: &str) -> Result<Timer<'static>> {
        let mut command = create_caniwin_command(arguments)?;
        command.current_dir(&self.0);
        Ok(time_process(command, 0))
    }
}
