//! Runs the solver with the GIL released, and reacquires it periodically to handle signals and
//! report progress.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use caniwin::Game;
use caniwin_solve::{Error, Progress, Solver};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::solver_error_to_py;
use crate::iterables::{OptionalIterable, collect_integers};
use crate::table::Table;

/// The `**options` of a method of `Game`.
pub type KeywordArguments<'a, 'py> = &'a Bound<'py, PyDict>;

/// The minimum time between two acquisitions of the GIL. Each can block for 5 ms, Python's switch
/// interval, if another thread is busy.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

#[derive(Default)]
struct Options {
    table: Option<Py<Table>>,
    memory_limit: Option<u64>,
    on_progress: Option<Py<PyAny>>,
}

impl Options {
    fn parse(arguments: Option<KeywordArguments>) -> PyResult<Self> {
        let mut options = Self::default();
        for (name, value) in arguments.into_iter().flatten() {
            match name.extract()? {
                "table" => options.table = value.extract()?,
                "memory" => options.memory_limit = value.extract()?,
                "on_progress" if value.is_none() => {}
                "on_progress" if value.is_callable() => options.on_progress = Some(value.unbind()),
                "on_progress" => {
                    let message = format!("on_progress must be callable or None, not {value:?}");
                    return Err(PyTypeError::new_err(message));
                }
                _ => {
                    return Err(PyTypeError::new_err(format!(
                        "unexpected keyword argument {name:?}: expected table, memory or on_progress"
                    )));
                }
            }
        }
        Ok(options)
    }
}

/// Runs Python's signal handlers and the `on_progress` callback during a solve.
struct ProgressPoller<'a> {
    on_progress: Option<&'a Py<PyAny>>,
    next_poll: Instant,
    /// The exception from a signal handler or the callback, which stops the solve.
    exception: Option<PyErr>,
}

impl<'a> ProgressPoller<'a> {
    fn new(on_progress: Option<&'a Py<PyAny>>) -> Self {
        // A callback always receives the first report.
        let initial_delay = if on_progress.is_some() { Duration::ZERO } else { POLL_INTERVAL };
        Self { on_progress, next_poll: Instant::now() + initial_delay, exception: None }
    }

    fn poll(&mut self, Progress { done, total }: Progress) -> ControlFlow<()> {
        let is_final_report = self.on_progress.is_some() && done == total;
        if Instant::now() < self.next_poll && !is_final_report {
            return ControlFlow::Continue(());
        }
        let result = Python::try_attach(|py| {
            py.check_signals()?;
            if let Some(on_progress) = self.on_progress {
                on_progress.call1(py, (done, total))?;
            }
            Ok(())
        });
        match result {
            Some(Ok(())) => {
                self.next_poll = Instant::now() + POLL_INTERVAL;
                ControlFlow::Continue(())
            }
            Some(Err(exception)) => {
                self.exception = Some(exception);
                ControlFlow::Break(())
            }
            // This is a daemon thread, and the interpreter is shutting down.
            None => ControlFlow::Break(()),
        }
    }
}

/// Calls `query` with `picks` and a solver that uses the process-wide cache and `options`.
pub fn run_solver<T: Send>(
    py: Python<'_>,
    game: &Game,
    picks: OptionalIterable,
    options: Option<KeywordArguments>,
    query: impl FnOnce(&mut Solver, &[i32]) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let options = Options::parse(options)?;
    let picks = collect_integers(picks, |prefix| game.after(prefix))?;
    let mut poller = ProgressPoller::new(options.on_progress.as_ref());
    let result = py.detach(|| {
        let mut solver = Solver::shared().with_progress(|progress| poller.poll(progress));
        if let Some(table) = &options.table {
            solver = solver.with_table(table.get().as_borrowed());
        }
        if let Some(memory_limit) = options.memory_limit {
            solver = solver.with_memory(memory_limit);
        }
        query(&mut solver, &picks)
    });
    match poller.exception {
        Some(exception) => Err(exception),
        None => result.map_err(|error| solver_error_to_py(py, error)),
    }
}
