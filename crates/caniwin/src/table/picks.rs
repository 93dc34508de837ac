//! The queries that choose picks.

use crate::{Error, Outcome, Pick, Pool, Position, Table};

impl<B: AsRef<[u8]>> Table<B> {
    /// Returns the picks that lead to a loss for the opponent.
    ///
    /// # Errors
    ///
    /// The errors of [`probe`](Self::probe), for the positions after each pick.
    pub fn winning_picks(&self, position: Position) -> Result<Pool, Error> {
        position.children().try_fold(position.picks(), |picks, (pick, child)| {
            Ok(if self.probe(child)? == Outcome::Loss { picks } else { picks.without(pick) })
        })
    }

    /// Returns a pick that preserves the outcome, or `None` if the game is over. It needs no search
    /// and no allocation.
    ///
    /// It prefers a pick that reaches the total, and then any winning pick. In a lost position it
    /// minimises the count of the opponent's winning replies. Ties go to the smallest pick. A win
    /// may take more picks than with [`best_pick`](Self::best_pick).
    ///
    /// ```
    /// use caniwin::{POSITIONS, Position};
    ///
    /// let pick = POSITIONS.sound_pick(Position::opening(10, 12)?)?;
    /// assert_eq!(pick.map(i32::from), Some(1));
    /// # Ok::<(), caniwin::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The errors of [`probe`](Self::probe).
    pub fn sound_pick(&self, position: Position) -> Result<Option<Pick>, Error> {
        if let Some(pick) = position.finishing_picks().iter().next() {
            return Ok(Some(pick));
        }
        if self.probe(position)? == Outcome::Win {
            return Ok(self.winning_picks(position)?.iter().next());
        }
        let mut sound_pick = None;
        let mut min_reply_count = usize::MAX;
        for (pick, child) in position.children() {
            let reply_count = self.winning_picks(child)?.len();
            if reply_count < min_reply_count {
                sound_pick = Some(pick);
                min_reply_count = reply_count;
            }
        }
        Ok(sound_pick)
    }

    /// Returns the pick that wins soonest or else loses latest, or `None` if the game is over. Ties
    /// go to the smallest pick, so this is the first pick that [`analyze`](Self::analyze) lists.
    ///
    /// On a table of distances this is one lookup for each legal pick, with no allocation.
    ///
    /// On a table of positions it **searches**, and needs the feature `alloc`. The hardest opening
    /// at m = 26 takes about 5 s, and several times as long in a debug build.
    ///
    /// # Errors
    ///
    /// The errors of [`probe`](Self::probe). Without the feature `alloc`, the errors of
    /// [`probe_distance`](Self::probe_distance).
    pub fn best_pick(&self, position: Position) -> Result<Option<Pick>, Error> {
        #[cfg(feature = "alloc")]
        if self.kind != crate::Kind::Distances {
            return self.as_borrowed().search_best_pick(position);
        }
        Ok(self.label_position(position)?.best_pick)
    }
}
