//! The class `Table`.

use std::path::{self, PathBuf};

use caniwin::{Error, Game, Kind, Mmap, Pick};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyMemoryView};

use crate::batch;
use crate::errors::{TableError, file_error_to_py, to_py_error};
use crate::iterables::{OptionalIterable, collect_integers};
use crate::position::Position;
use crate::values::{analysis_to_py, picks_to_integers};

/// A table of openings, positions or distances.
///
/// `Table(data)` copies and validates the bytes of any object that supports the buffer protocol.
#[pyclass(module = "caniwin", frozen)]
pub struct Table(pub Storage);

pub enum Storage {
    /// `name` is the table's attribute in the module.
    BuiltIn {
        name: &'static str,
        table: caniwin::Table<&'static [u8]>,
    },
    Owned(caniwin::Table<Vec<u8>>),
    /// `absolute_path` and `verify` are the arguments that map the table again after unpickling.
    Mapped {
        table: caniwin::Table<Mmap>,
        absolute_path: PathBuf,
        verify: bool,
    },
}

impl Table {
    /// Returns a reader of the table's bytes, whatever its storage.
    pub fn as_borrowed(&self) -> caniwin::Table<&[u8]> {
        match &self.0 {
            Storage::BuiltIn { table, .. } => *table,
            Storage::Owned(table) => table.as_borrowed(),
            Storage::Mapped { table, .. } => table.as_borrowed(),
        }
    }

    /// Runs a `query` that needs distances. It releases the GIL unless the table stores them: a
    /// search can take seconds, but a lookup takes less time than reacquiring the GIL.
    fn query_distances<T: Send>(
        &self,
        py: Python<'_>,
        query: impl FnOnce(caniwin::Table<&[u8]>) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let table = self.as_borrowed();
        let result = match table.kind() {
            Kind::Distances => query(table),
            _ => py.detach(|| query(table)),
        };
        result.map_err(to_py_error)
    }
}

#[pymethods]
impl Table {
    #[new]
    fn new(data: &Bound<'_, PyAny>) -> PyResult<Self> {
        let bytes = PyMemoryView::from(data)?.call_method0("tobytes")?;
        let table = caniwin::Table::new(bytes.extract::<&[u8]>()?.to_vec())
            .map_err(|error| TableError::new_err(error.to_string()))?;
        Ok(Self(Storage::Owned(table)))
    }

    /// Reads a file that `caniwin generate` wrote into memory, and validates it.
    #[staticmethod]
    fn read(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let table = py.detach(|| caniwin::Table::read(&path));
        Ok(Self(Storage::Owned(table.map_err(|error| file_error_to_py(&path, error))?)))
    }

    /// Memory-maps a file that `caniwin generate` wrote. All processes that map it share its pages.
    ///
    /// Nothing may write to the file or truncate it while the table exists: lookups could return
    /// wrong results, or the process could crash. Deleting the file, or renaming another file over
    /// it as `caniwin generate` does, is safe.
    ///
    /// By default the whole file is read once to verify its checksum. `verify=False` checks only
    /// the header and the length, in constant time, so a damaged file can give wrong results.
    #[staticmethod]
    #[pyo3(signature = (path, *, verify = true))]
    #[expect(unsafe_code, reason = "the mapping")]
    fn map(py: Python<'_>, path: PathBuf, verify: bool) -> PyResult<Self> {
        // SAFETY: the docstring forbids the caller to change the file while it is mapped.
        let table = py.detach(|| unsafe {
            if verify { caniwin::Table::map(&path) } else { caniwin::Table::map_header_only(&path) }
        });
        let table = table.map_err(|error| file_error_to_py(&path, error))?;
        Ok(Self(Storage::Mapped { table, absolute_path: path::absolute(path)?, verify }))
    }

    /// "openings", "positions" or "distances".
    #[getter]
    fn kind(&self) -> String {
        self.as_borrowed().kind().to_string()
    }

    /// The largest m that the table covers.
    #[getter]
    fn max_m(&self) -> i32 {
        self.as_borrowed().max()
    }

    /// Returns whether the first player can force a win with the numbers 1 to `m`.
    fn can_i_win(&self, m: i32, total: i32) -> PyResult<bool> {
        self.as_borrowed().can_i_win(m, total).map_err(to_py_error)
    }

    /// Like `can_i_win`, but returns "win", "loss" or "draw".
    fn probe_opening(&self, m: i32, total: i32) -> PyResult<&'static str> {
        let outcome = self.as_borrowed().probe_opening(m, total).map_err(to_py_error)?;
        Ok(outcome.as_str())
    }

    /// Returns "win", "loss" or "draw", for the player to move.
    fn probe(&self, position: &Position) -> PyResult<&'static str> {
        let outcome = self.as_borrowed().probe(position.0).map_err(to_py_error)?;
        Ok(outcome.as_str())
    }

    /// Returns the outcomes of many positions as an array of int8: 1 for a win, -1 for a loss and 0
    /// for a draw.
    ///
    /// `pools` holds masks, in which bit n - 1 represents the number n, and `remaining` holds the
    /// remaining amounts. Each is a list or a one-dimensional buffer of integers, such as a NumPy
    /// array. The exception for an invalid row has the attribute `index`.
    fn probe_many<'py>(
        &self,
        pools: &Bound<'py, PyAny>,
        remaining: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        batch::probe_many(self.as_borrowed(), pools, remaining)
    }

    /// Returns the number of picks until the game ends under perfect play, or None in a draw.
    ///
    /// Requires a table of distances.
    fn probe_distance(&self, position: &Position) -> PyResult<Option<u32>> {
        self.as_borrowed().probe_distance(position.0).map_err(to_py_error)
    }

    /// Returns the `Labels` of many positions: the arrays `outcome`, `distance`, `best_pick` and
    /// `winning_picks`.
    ///
    /// Takes the arguments of `probe_many`, and requires a table of distances.
    fn label_positions<'py>(
        &self,
        pools: &Bound<'py, PyAny>,
        remaining: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        batch::label_positions(self.as_borrowed(), pools, remaining)
    }

    /// Returns the picks that win, in ascending order.
    fn winning_picks(&self, position: &Position) -> PyResult<Vec<i32>> {
        let picks = self.as_borrowed().winning_picks(position.0).map_err(to_py_error)?;
        Ok(picks_to_integers(picks))
    }

    /// Returns a pick that preserves the outcome, or None if the game is over. Never searches.
    fn sound_pick(&self, position: &Position) -> PyResult<Option<i32>> {
        let pick = self.as_borrowed().sound_pick(position.0).map_err(to_py_error)?;
        Ok(pick.map(Pick::get))
    }

    /// Returns the pick that `analyze` ranks first, or None if the game is over.
    ///
    /// This is a lookup in a table of distances, and a search in a table of positions.
    fn best_pick(&self, py: Python<'_>, position: &Position) -> PyResult<Option<i32>> {
        let pick = self.query_distances(py, |table| table.best_pick(position.0))?;
        Ok(pick.map(Pick::get))
    }

    /// Returns the outcome, the distance, the ranked picks and the best line.
    ///
    /// These are lookups in a table of distances, and searches in a table of positions. A position
    /// whose `remaining` is 0 is a loss at distance 0.
    fn analyze<'py>(&self, py: Python<'py>, position: &Position) -> PyResult<Bound<'py, PyAny>> {
        let analysis = self.query_distances(py, |table| table.analyze(position.0))?;
        analysis_to_py(py, analysis)
    }

    /// Like `analyze`, for the game of `m` and `total` after `picks`.
    ///
    /// A `total` of 0 or less is a win at distance 0.
    #[pyo3(signature = (m, total, picks = None), text_signature = "($self, m, total, picks=())")]
    fn analyze_game<'py>(
        &self,
        py: Python<'py>,
        m: i32,
        total: i32,
        picks: OptionalIterable,
    ) -> PyResult<Bound<'py, PyAny>> {
        let picks = collect_integers(picks, |prefix| Game::new(m, total)?.after(prefix))?;
        let analysis = self.query_distances(py, |table| table.analyze_game(m, total, &picks))?;
        analysis_to_py(py, analysis)
    }

    /// Pickles a built-in table as its name and a mapped table as its path, so that
    /// `pool.map(table.probe, ...)` does not send the table's bytes.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match &self.0 {
            Storage::BuiltIn { name, .. } => name.into_bound_py_any(py),
            Storage::Mapped { absolute_path, verify, .. } => {
                // Pickle passes only positional arguments, and `verify` is keyword-only.
                let map = py.get_type::<Self>().getattr("map")?;
                let keywords = [("verify", verify)].into_py_dict(py)?;
                let bound_map =
                    py.import("functools")?.call_method("partial", (map,), Some(&keywords))?;
                (bound_map, (absolute_path,)).into_bound_py_any(py)
            }
            Storage::Owned(_) => Err(PyTypeError::new_err(
                "a table from Table.read or Table(data) cannot be pickled: open it with Table.map",
            )),
        }
    }

    fn __copy__(table: Py<Self>) -> Py<Self> {
        table
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(table: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        table
    }

    fn __repr__(&self) -> String {
        format!("<caniwin.Table of {} to m = {}>", self.kind(), self.max_m())
    }
}
