//! A solver's configuration, and the selection of a table to look up.

use caniwin::{Error, Game, Kind, Outcome, Position, State, Table};

/// A method of solving a game without reuse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The kernel that generates the tables, run on the blocks of pools that play can reach.
    Kernel,
    /// One pass over the reachable multisets of picks.
    Counts,
    /// A depth-first search, which suits games that last few picks. When it is forced, it has no node
    /// limit, and gives up only on a line of more than 200 picks.
    Search,
}

/// The built-in tables, fastest first.
const BUILT_IN_TABLES: &[Table<&[u8]>] = &[
    #[cfg(feature = "openings")]
    caniwin::OPENINGS,
    #[cfg(feature = "positions")]
    caniwin::POSITIONS,
    #[cfg(feature = "distances")]
    caniwin::DISTANCES,
];

/// The options of a [`Solver`](crate::Solver), apart from its callbacks.
#[derive(Clone, Copy, Debug)]
pub struct SolverConfig<'a> {
    pub table: Option<Table<&'a [u8]>>,
    /// In bytes; [`u64::MAX`] for no limit.
    pub memory_limit: u64,
    /// Overrides the planner, and disables tables and closed forms.
    pub forced_method: Option<Method>,
}

impl<'a> SolverConfig<'a> {
    /// Returns a table that answers the queries of `kind` for numbers up to `largest_number`. The
    /// caller's table has priority over the built-in ones.
    pub fn find_table(&self, kind: Kind, largest_number: i32) -> Option<Table<&'a [u8]>> {
        if self.forced_method.is_some() {
            return None;
        }
        // Each kind of table answers the queries of all the kinds declared before it.
        let is_sufficient =
            |table: &&Table<_>| table.kind() as u8 >= kind as u8 && table.max() >= largest_number;
        self.table.iter().chain(BUILT_IN_TABLES).find(is_sufficient).copied()
    }

    /// Returns a table of distances that covers `state`, and the position to look up in it.
    pub fn find_distance_table(&self, state: &State) -> Option<(Table<&'a [u8]>, Position)> {
        // A position cannot express that an opening with no total to reach is won.
        if state.is_over() {
            return None;
        }
        let largest_number = state.free().next_back()?.number.get();
        Some((self.find_table(Kind::Distances, largest_number)?, state.position()?))
    }

    /// Returns the outcome after `picks` if `game` is LeetCode's game, and a table or a closed form
    /// covers it. This fast path allocates nothing.
    pub fn look_up_outcome(&self, game: &Game, picks: &[i32]) -> Result<Option<Outcome>, Error> {
        let Some((m, total)) = game.opening() else { return Ok(None) };
        if picks.is_empty() {
            return match self.find_table(Kind::Openings, m) {
                Some(table) => table.probe_opening(m, total).map(Some),
                None => Ok(game.proved()),
            };
        }
        match self.find_table(Kind::Positions, m) {
            Some(table) => table.probe(Position::after(m, total, picks)?).map(Some),
            None => Ok(None),
        }
    }
}
