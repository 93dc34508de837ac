//! The functions and classes that `js/solver.js` and `js/query.js` call.

use std::ops::ControlFlow;

use caniwin::{Ending, Numbers, Pick, Rules};
use caniwin_solve::{Level, Opponent, Progress, Solver};
use wasm_bindgen::prelude::*;

use crate::encode::{append_picks, encode_analysis};
use crate::error::Exception;
use crate::totals::Totals;

#[wasm_bindgen]
extern "C" {
    /// Receives the completed and the total units of work, and returns whether to continue.
    #[wasm_bindgen(typescript_type = "(done: number, total: number) => boolean")]
    pub type ProgressCallback;
    #[wasm_bindgen(method)]
    fn call(callback: &ProgressCallback, this: JsValue, done: f64, total: f64) -> bool;
}

#[wasm_bindgen]
pub fn list_endings() -> Vec<String> {
    Ending::ALL.iter().map(|ending| ending.as_str().into()).collect()
}

#[wasm_bindgen]
pub fn describe_ending(name: &str) -> Result<String, Exception> {
    Ok(name.parse::<Ending>()?.rule().into())
}

#[wasm_bindgen]
pub fn list_levels() -> Vec<String> {
    Level::ALL.iter().map(|level| level.as_str().into()).collect()
}

#[wasm_bindgen]
pub struct Game(caniwin::Game);

#[wasm_bindgen]
impl Game {
    /// The numbers are `1..=m`, or `listed_numbers` if `m` is `None`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        m: Option<i32>,
        listed_numbers: Vec<i32>,
        total: i32,
        copies: i32,
        reuse: bool,
        ending: &str,
    ) -> Result<Self, Exception> {
        let numbers = m.map_or(Numbers::Listed(listed_numbers), Numbers::UpTo);
        let rules = Rules { copies, reuse, ending: ending.parse()? };
        Ok(Self(caniwin::Game::from_parts(&numbers, total, rules)?))
    }
}

/// A game, the picks made so far and a solver. Every method consumes `self`, so JavaScript does not
/// have to free it.
#[wasm_bindgen]
pub struct Query {
    game: caniwin::Game,
    picks: Vec<i32>,
    solver: Solver<'static>,
}

#[wasm_bindgen]
impl Query {
    #[wasm_bindgen(constructor)]
    pub fn new(
        game: Game,
        picks: Vec<i32>,
        memory_limit: Option<f64>,
        callback: ProgressCallback,
    ) -> Self {
        let report_progress = move |Progress { done, total }| {
            let should_continue = callback.call(JsValue::UNDEFINED, done as f64, total as f64);
            if should_continue { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let memory_limit = memory_limit.map_or(u64::MAX, |bytes| bytes as u64);
        let solver = Solver::shared().with_memory(memory_limit).with_progress(report_progress);
        Self { game: game.0, picks, solver }
    }

    /// Encodes the list of (number, copies), the list of legal picks, the remaining amount, whether
    /// the game is over and, if it is, its result. With reuse, the copies are -1.
    pub fn state(self) -> Result<Vec<i32>, Exception> {
        let state = self.game.after(&self.picks)?;
        let cards = state.cards();
        let mut fields = vec![cards.len() as i32];
        for card in cards {
            fields.extend([card.number.get(), card.copies.unwrap_or(-1)]);
        }
        append_picks(&mut fields, &Vec::from_iter(state.picks()));
        fields.push(state.remaining());
        fields.push(state.is_over().into());
        if let Some(result) = state.result() {
            fields.push(result as i32);
        }
        Ok(fields)
    }

    pub fn outcome(mut self) -> Result<i32, Exception> {
        Ok(self.solver.outcome(&self.game, &self.picks)? as i32)
    }

    pub fn winning_picks(mut self) -> Result<Vec<i32>, Exception> {
        let picks = self.solver.winning_picks(&self.game, &self.picks)?;
        Ok(picks.into_iter().map(Pick::get).collect())
    }

    pub fn best_pick(mut self) -> Result<Option<i32>, Exception> {
        Ok(self.solver.best_pick(&self.game, &self.picks)?.map(Pick::get))
    }

    pub fn analyze(mut self) -> Result<Vec<i32>, Exception> {
        Ok(encode_analysis(&self.solver.analyze(&self.game, &self.picks)?))
    }

    pub fn reply(mut self, level: &str, seed: u64) -> Result<Option<i32>, Exception> {
        let opponent = Opponent { level: level.parse()?, seed };
        Ok(self.solver.reply(&self.game, &self.picks, opponent)?.map(Pick::get))
    }

    pub fn mistakes(mut self) -> Result<Vec<usize>, Exception> {
        Ok(self.solver.mistakes(&self.game, &self.picks)?)
    }

    pub fn totals(mut self) -> Result<Totals, Exception> {
        Totals::solve(&mut self.solver, &self.game)
    }
}
