//! The class `Game`.

use caniwin::{Ending, Numbers, Pick, Rules};
use caniwin_solve::Opponent;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::errors::{convert_memory_error, solver_error_to_py, to_py_error};
use crate::iterables::{OptionalIterable, build_from_integers, collect_integers};
use crate::solver::{KeywordArguments, run_solver};
use crate::totals::{estimate_row_bytes, totals_to_py};
use crate::values::{analysis_to_py, picks_to_integers, state_to_py};

/// The rules of a game: its numbers, their copies or reuse, the target total and the win condition.
///
/// `numbers` is either m, for the numbers 1 to m, or an iterable in which each repetition adds a
/// copy. The query methods take the picks so far, in order of play, and answer for the player to
/// move. They use a table where one covers the game, and otherwise the solver, which releases the
/// GIL and stops on Ctrl-C. Their options are:
///
/// - `table`: a table to use instead of solving, where it covers the game.
/// - `memory`: the memory limit in bytes. The available memory is always a limit too.
/// - `on_progress(done, total)`: called during a solve. An exception from it stops the solve.
#[pyclass(module = "caniwin", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Game(caniwin::Game);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (numbers, total, *, copies = 1, reuse = false, ending = "reach"))]
    fn new(
        numbers: &Bound<'_, PyAny>,
        total: i32,
        copies: i32,
        reuse: bool,
        ending: &str,
    ) -> PyResult<Self> {
        let numbers = if numbers.try_iter().is_ok() {
            let validate_prefix = |prefix: &[i32]| caniwin::Game::of(prefix, total);
            Numbers::Listed(collect_integers(Some(numbers), validate_prefix)?)
        } else {
            Numbers::UpTo(numbers.extract()?)
        };
        let rules = Rules { copies, reuse, ending: ending.parse().map_err(to_py_error)? };
        caniwin::Game::from_parts(&numbers, total, rules).map(Self).map_err(to_py_error)
    }

    /// m if the numbers are 1 to m; otherwise the list of the numbers, in ascending order.
    #[getter]
    fn numbers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match self.0.m() {
            Some(m) => m.into_bound_py_any(py),
            None => Vec::from_iter(self.0.numbers()).into_bound_py_any(py),
        }
    }

    /// The target total.
    #[getter]
    fn total(&self) -> i32 {
        self.0.total()
    }

    /// The number of copies of each number; 1 with reuse.
    #[getter]
    fn copies(&self) -> i32 {
        self.0.copies().unwrap_or(1)
    }

    /// Whether each number can be picked any number of times.
    #[getter]
    fn reuse(&self) -> bool {
        self.0.copies().is_none()
    }

    /// The win condition: a key of ENDINGS.
    #[getter]
    fn ending(&self) -> &'static str {
        self.0.ending().as_str()
    }

    /// Returns the cards, the legal picks and the remaining amount. Does not solve the game.
    #[pyo3(signature = (picks = None), text_signature = "($self, picks=())")]
    fn state<'py>(&self, py: Python<'py>, picks: OptionalIterable) -> PyResult<Bound<'py, PyAny>> {
        let state = build_from_integers(picks, |picks| self.0.after(picks))?;
        state_to_py(py, state)
    }

    /// Returns "win", "loss" or "draw".
    #[pyo3(signature = (picks = None, **options), text_signature = "($self, picks=(), **options)")]
    fn outcome(
        &self,
        py: Python<'_>,
        picks: OptionalIterable,
        options: Option<KeywordArguments>,
    ) -> PyResult<&'static str> {
        let game = &self.0;
        let outcome =
            run_solver(py, game, picks, options, |solver, picks| solver.outcome(game, picks))?;
        Ok(outcome.as_str())
    }

    /// Returns the picks that win, in ascending order.
    #[pyo3(signature = (picks = None, **options), text_signature = "($self, picks=(), **options)")]
    fn winning_picks(
        &self,
        py: Python<'_>,
        picks: OptionalIterable,
        options: Option<KeywordArguments>,
    ) -> PyResult<Vec<i32>> {
        let game = &self.0;
        let winning_picks = run_solver(py, game, picks, options, |solver, picks| {
            solver.winning_picks(game, picks)
        })?;
        Ok(picks_to_integers(winning_picks))
    }

    /// Returns the pick that `analyze` ranks first, or None if the game is over.
    #[pyo3(signature = (picks = None, **options), text_signature = "($self, picks=(), **options)")]
    fn best_pick(
        &self,
        py: Python<'_>,
        picks: OptionalIterable,
        options: Option<KeywordArguments>,
    ) -> PyResult<Option<i32>> {
        let game = &self.0;
        let best_pick =
            run_solver(py, game, picks, options, |solver, picks| solver.best_pick(game, picks))?;
        Ok(best_pick.map(Pick::get))
    }

    /// Returns the outcome, the distance, the ranked picks and the best line.
    #[pyo3(signature = (picks = None, **options), text_signature = "($self, picks=(), **options)")]
    fn analyze<'py>(
        &self,
        py: Python<'py>,
        picks: OptionalIterable,
        options: Option<KeywordArguments>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let game = &self.0;
        let analysis =
            run_solver(py, game, picks, options, |solver, picks| solver.analyze(game, picks))?;
        analysis_to_py(py, analysis)
    }

    /// Returns the pick of an opponent whose `level` is one of LEVELS, or None if the game is over.
    ///
    /// `seed`, from 0 to 2**64 - 1, makes the pick reproducible. By default it is drawn from the
    /// module `random`.
    #[pyo3(
        signature = (picks = None, *, level = "perfect", seed = None, **options),
        text_signature = "($self, picks=(), *, level='perfect', seed=None, **options)"
    )]
    fn reply(
        &self,
        py: Python<'_>,
        picks: OptionalIterable,
        level: &str,
        seed: Option<u64>,
        options: Option<KeywordArguments>,
    ) -> PyResult<Option<i32>> {
        let level = level.parse().map_err(|error| solver_error_to_py(py, error))?;
        let seed = match seed {
            Some(seed) => seed,
            None => generate_seed(py)?,
        };
        let opponent = Opponent { level, seed };
        let game = &self.0;
        let reply = run_solver(py, game, picks, options, |solver, picks| {
            solver.reply(game, picks, opponent)
        })?;
        Ok(reply.map(Pick::get))
    }

    /// Returns the indices in `picks` at which a player had a forced win and lost it.
    #[pyo3(signature = (picks, **options))]
    fn mistakes(
        &self,
        py: Python<'_>,
        picks: &Bound<'_, PyAny>,
        options: Option<KeywordArguments>,
    ) -> PyResult<Vec<usize>> {
        let game = &self.0;
        run_solver(py, game, Some(picks), options, |solver, picks| solver.mistakes(game, picks))
    }

    /// Returns the outcome and the winning first picks for every total from 1 to `self.total`, and
    /// the period of the outcomes.
    #[pyo3(signature = (**options))]
    fn totals<'py>(
        &self,
        py: Python<'py>,
        options: Option<KeywordArguments>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let game = &self.0;
        let (totals, required_bytes) = run_solver(py, game, None, options, |solver, _| {
            let totals = solver.totals(game)?;
            let required_bytes = totals.ensure_rows_fit(estimate_row_bytes)?;
            Ok((totals, required_bytes))
        })?;
        totals_to_py(py, &totals).map_err(|error| convert_memory_error(py, error, required_bytes))
    }

    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        let positional_arguments = (self.numbers(py)?, self.total()).into_pyobject(py)?;
        Ok((positional_arguments, self.collect_non_default_rules(py)?))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let mut arguments = vec![self.numbers(py)?.to_string(), self.total().to_string()];
        for (name, value) in self.collect_non_default_rules(py)? {
            arguments.push(format!("{name}={value:?}"));
        }
        Ok(format!("Game({})", arguments.join(", ")))
    }
}

impl Game {
    /// Returns the keyword arguments of the constructor that differ from their defaults.
    fn collect_non_default_rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let rules = PyDict::new(py);
        if self.copies() != 1 {
            rules.set_item("copies", self.copies())?;
        }
        if self.reuse() {
            rules.set_item("reuse", true)?;
        }
        if self.0.ending() != Ending::default() {
            rules.set_item("ending", self.ending())?;
        }
        Ok(rules)
    }
}

/// Draws a seed from Python's global generator, which honours `random.seed` and is reseeded in a
/// forked child.
fn generate_seed(py: Python<'_>) -> PyResult<u64> {
    py.import("random")?.call_method1("getrandbits", (u64::BITS,))?.extract()
}
