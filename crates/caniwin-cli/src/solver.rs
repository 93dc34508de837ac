//! The solver configuration that the subcommands share.

use std::ops::ControlFlow;

use caniwin::Table;
use caniwin_solve::Solver;

use crate::output::progress;

/// Creates a solver that uses `table` where it applies, and reports progress on standard error.
pub fn create_solver(table: Option<&Table<impl AsRef<[u8]>>>) -> Solver<'_> {
    let mut report_progress = progress::create_reporter("Solving".to_owned());
    let solver = Solver::new().with_notice(progress::create_memory_notifier()).with_progress(
        move |progress| {
            report_progress(progress);
            ControlFlow::Continue(())
        },
    );
    match table {
        Some(table) => solver.with_table(table.as_borrowed()),
        None => solver,
    }
}
