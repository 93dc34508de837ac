//! Converts results to the dataclasses of `_values.py`.

use caniwin::{Analysis, Outcome, Pick, State};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::errors::convert_memory_error;

pub const VALUES_MODULE: &str = "caniwin._values";

pub fn picks_to_integers(picks: impl IntoIterator<Item = Pick>) -> Vec<i32> {
    picks.into_iter().map(Pick::get).collect()
}

pub fn analysis_to_py(py: Python<'_>, analysis: Analysis) -> PyResult<Bound<'_, PyAny>> {
    let module = py.import(VALUES_MODULE)?;
    let ranked_pick_class = module.getattr("RankedPick")?;
    let mut ranked_picks = Vec::with_capacity(analysis.picks.len());
    for ranked in &analysis.picks {
        let fields = (ranked.pick.get(), ranked.outcome.as_str(), ranked.distance);
        ranked_picks.push(ranked_pick_class.call1(fields)?);
    }
    let line = line_to_py(py, &analysis.line)?;
    let fields = (analysis.outcome.as_str(), analysis.distance, ranked_picks, line);
    module.call_method1("Analysis", fields)
}

pub fn state_to_py(py: Python<'_>, state: State) -> PyResult<Bound<'_, PyAny>> {
    let module = py.import(VALUES_MODULE)?;
    let card_class = module.getattr("Card")?;
    let mut cards = Vec::with_capacity(state.cards().len());
    for card in state.cards() {
        cards.push(card_class.call1((card.number.get(), card.copies))?);
    }
    let legal_picks = picks_to_integers(state.picks());
    let result = state.result().map(Outcome::as_str);
    module.call_method1("State", (cards, legal_picks, state.remaining(), state.is_over(), result))
}

/// Converts a best line, which can have a million picks in a game with reuse. pyo3's conversion of
/// a `Vec` would panic if the list's allocation failed.
fn line_to_py<'py>(py: Python<'py>, line: &[Pick]) -> PyResult<Bound<'py, PyList>> {
    let required_bytes = line.len() as u64 * size_of::<usize>() as u64;
    let list = PyList::empty(py);
    for pick in line {
        list.append(pick.get()).map_err(|error| convert_memory_error(py, error, required_bytes))?;
    }
    Ok(list)
}
