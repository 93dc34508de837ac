//! Full analyses: by lookup on a table of distances, and by search on a table of positions.

use alloc::vec::Vec;

use crate::evaluation::{self, Score};
use crate::{Analysis, Error, Game, Kind, Outcome, Position, Table};

impl<B: AsRef<[u8]>> Table<B> {
    /// Ranks every legal pick, and finds the best line. If the total is already reached, the result
    /// is a loss at distance 0.
    ///
    /// On a table of distances this is a few lookups for each pick.
    ///
    /// On a table of positions it **searches**, and takes at least as long as
    /// [`best_pick`](Self::best_pick): about 5 s for the hardest opening at m = 26, and several
    /// times as long in a debug build.
    ///
    /// ```
    /// use caniwin::{Outcome, POSITIONS, Position};
    ///
    /// let analysis = POSITIONS.analyze(Position::opening(4, 6)?)?;
    /// assert_eq!((analysis.outcome, analysis.distance), (Outcome::Win, Some(3)));
    /// assert!(analysis.line.into_iter().map(i32::from).eq([1, 2, 3]));
    /// # Ok::<(), caniwin::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The errors of [`probe`](Self::probe), and [`Error::Damaged`] if the table's values are
    /// inconsistent.
    pub fn analyze(&self, position: Position) -> Result<Analysis, Error> {
        let table = self.as_borrowed();
        match self.kind {
            Kind::Openings | Kind::Positions => table.search_analysis(position),
            Kind::Distances => table.look_up_analysis(position),
        }
    }

    /// Analyses the [`Game`] `(m, total)` after `picks`, in order of play, as
    /// [`analyze`](Self::analyze) does.
    ///
    /// It agrees with [`can_i_win`](Self::can_i_win), so `total <= 0` is a win at distance 0.
    ///
    /// # Errors
    ///
    /// The errors of [`Game::new`], [`Game::after`] and [`analyze`](Self::analyze), and
    /// [`Error::TooManyNumbers`] if a free number does not fit in a [`Pool`](crate::Pool).
    pub fn analyze_game(&self, m: i32, total: i32, picks: &[i32]) -> Result<Analysis, Error> {
        let state = Game::new(m, total)?.after(picks)?;
        match state.result() {
            Some(outcome) => Ok(Analysis::new(Score::new(outcome, 0), &[], Vec::new())),
            None => self.analyze(state.position().ok_or(Error::TooManyNumbers(m))?),
        }
    }
}

impl Table<&[u8]> {
    /// [`analyze`](Self::analyze) for a table of distances only, so that a caller does not link the
    /// search. It serves `caniwin-solve`, and is not part of the stable API.
    #[doc(hidden)]
    pub fn look_up_analysis(&self, position: Position) -> Result<Analysis, Error> {
        let score = Score::from_distance(self.probe_distance(position)?);

        let mut ranked_picks = Vec::with_capacity(position.picks().len());
        for (pick, child) in position.children() {
            let child_score = Score::from_distance(self.probe_distance(child)?);
            evaluation::insert_by_score(&mut ranked_picks, pick, child_score.negate_and_add_ply());
        }

        let mut best_line = Vec::new();
        if score.outcome() != Outcome::Draw {
            best_line.reserve_exact(score.distance() as usize);
            let mut line_end = position;
            let mut next_pick = ranked_picks.first().map(|&(pick, _)| pick);
            while let Some(pick) = next_pick {
                best_line.push(pick);
                line_end = line_end.play_unchecked(pick);
                next_pick = self.label_position(line_end)?.best_pick;
            }
            if best_line.len() != score.distance() as usize {
                return Err(Error::Damaged);
            }
        }
        Ok(Analysis::new(score, &ranked_picks, best_line))
    }
}
