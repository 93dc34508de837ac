//! The definition of a game variant.

use alloc::vec::Vec;

use super::closed_form;
use crate::{Card, Ending, Error, Outcome, Pick, State};

/// A game's numbers, before validation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Numbers {
    /// The numbers `1..=m`.
    UpTo(i32),
    /// Any numbers, in any order. Each repetition of a number adds a copy of it.
    Listed(Vec<i32>),
}

/// A game's options, before validation. The default is LeetCode's game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// The count of copies of each number. It must be 1 if `reuse` is set.
    pub copies: i32,
    /// Whether a number stays free after it is picked.
    pub reuse: bool,
    /// The win condition.
    pub ending: Ending,
}

impl Default for Rules {
    fn default() -> Self {
        Self { copies: 1, reuse: false, ending: Ending::Reach }
    }
}

/// A game variant: the numbers, their copies or reuse, the total, and the ending.
///
/// ```
/// use caniwin::{Ending, Game};
///
/// let thirty_one = Game::new(6, 31)?.with_copies(4)?.with_ending(Ending::Exact);
/// let state = thirty_one.after(&[6, 6, 6, 6, 5])?;
/// assert!(state.picks().map(i32::from).eq([1, 2]));
/// # Ok::<(), caniwin::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    /// The largest number.
    max: i32,
    /// The sorted numbers, with repetitions. Empty if the numbers are `1..=max`.
    listed_numbers: Vec<Pick>,
    /// `None` with reuse.
    copies: Option<i32>,
    total: i32,
    ending: Ending,
}

impl Game {
    /// The maximum count of copies of one number in a game.
    pub const MAX_COPIES: i32 = super::MAX_COPIES;

    /// Creates LeetCode's game: one copy of each number in `1..=m`, and reaching `total` wins.
    ///
    /// If `m` is greater than [`Pick::MAX`], the game cannot be played, but
    /// [`proved`](Self::proved) still answers.
    ///
    /// # Errors
    ///
    /// [`Error::NoNumbers`] if `m < 1`.
    pub fn new(m: i32, total: i32) -> Result<Self, Error> {
        if m < 1 {
            return Err(Error::NoNumbers(m));
        }
        Ok(Self {
            max: m,
            listed_numbers: Vec::new(),
            copies: Some(1),
            total,
            ending: Ending::Reach,
        })
    }

    /// Creates the game with `numbers`, in any order, in which reaching `total` wins. Each
    /// repetition of a number adds a copy of it.
    ///
    /// # Errors
    ///
    /// [`Error::EmptyList`] if `numbers` is empty, [`Error::BadNumber`] for a number outside
    /// `1..=`[`Pick::MAX`], and [`Error::TooManyListedCopies`] for a number that occurs more than
    /// [`MAX_COPIES`](Self::MAX_COPIES) times.
    pub fn of(numbers: &[i32], total: i32) -> Result<Self, Error> {
        let mut listed_numbers = numbers
            .iter()
            .map(|&number| Pick::new(number).or(Err(Error::BadNumber(number))))
            .collect::<Result<Vec<_>, _>>()?;
        listed_numbers.sort_unstable();
        let max = listed_numbers.last().ok_or(Error::EmptyList)?.get();
        // `1..=max` has one representation, so that equal games compare equal.
        if listed_numbers.iter().map(|number| number.get()).eq(1..=max) {
            listed_numbers.clear();
        }
        Self { listed_numbers, ..Self::new(max, total)? }.with_copies(1)
    }

    /// Validates `numbers` and `rules`, and creates their game.
    ///
    /// # Errors
    ///
    /// The errors of [`new`](Self::new), [`of`](Self::of) and [`with_copies`](Self::with_copies),
    /// and [`Error::CopiesWithReuse`] if `rules.reuse` is set and `rules.copies` is not 1.
    pub fn from_parts(numbers: &Numbers, total: i32, rules: Rules) -> Result<Self, Error> {
        let game = match numbers {
            Numbers::UpTo(m) => Self::new(*m, total)?,
            Numbers::Listed(numbers) => Self::of(numbers, total)?,
        };
        let game = game.with_copies(rules.copies)?.with_ending(rules.ending);
        match rules {
            Rules { reuse: false, .. } => Ok(game),
            Rules { reuse: true, copies: 1, .. } => Ok(game.with_reuse()),
            Rules { reuse: true, .. } => Err(Error::CopiesWithReuse),
        }
    }

    /// Returns the game with `copies` copies of each of its [`numbers`](Self::numbers), and no reuse.
    ///
    /// # Errors
    ///
    /// [`Error::BadCopies`] if `copies` is outside `1..=`[`MAX_COPIES`](Self::MAX_COPIES), and
    /// [`Error::TooManyListedCopies`] if a repeated number would have more copies than that limit.
    pub fn with_copies(self, copies: i32) -> Result<Self, Error> {
        if !(1..=Self::MAX_COPIES).contains(&copies) {
            return Err(Error::BadCopies(copies));
        }
        let longest_run = self.listed_numbers.chunk_by(Pick::eq).max_by_key(|run| run.len());
        if let Some(run @ &[number, ..]) = longest_run {
            let occurrence_count = i32::try_from(run.len()).unwrap_or(i32::MAX);
            if occurrence_count.saturating_mul(copies) > Self::MAX_COPIES {
                return Err(Error::TooManyListedCopies { number, occurrence_count, copies });
            }
        }
        Ok(Self { copies: Some(copies), ..self })
    }

    /// Returns the game in which a number stays free after it is picked.
    #[must_use]
    pub fn with_reuse(self) -> Self {
        Self { copies: None, ..self }
    }

    /// Returns the game with its ending replaced by `ending`.
    #[must_use]
    pub fn with_ending(self, ending: Ending) -> Self {
        Self { ending, ..self }
    }

    /// Returns the game with its total replaced by `total`.
    #[must_use]
    pub fn with_total(self, total: i32) -> Self {
        Self { total, ..self }
    }

    /// Returns the numbers in ascending order. A number that was listed several times is repeated.
    pub fn numbers(&self) -> impl Iterator<Item = i32> {
        // One of the two iterators is empty.
        let consecutive_numbers = 1..=self.m().unwrap_or(0);
        consecutive_numbers.chain(self.listed_numbers.iter().map(|number| number.get()))
    }

    /// Returns m if the numbers are exactly `1..=m`.
    pub fn m(&self) -> Option<i32> {
        self.listed_numbers.is_empty().then_some(self.max)
    }

    /// Returns the count of copies of each of the [`numbers`](Self::numbers), or `None` with reuse.
    pub const fn copies(&self) -> Option<i32> {
        self.copies
    }

    /// Returns the total.
    pub const fn total(&self) -> i32 {
        self.total
    }

    /// Returns the win condition.
    pub const fn ending(&self) -> Ending {
        self.ending
    }

    /// Returns `(m, total)` if this is LeetCode's game, which tables of openings cover.
    pub fn opening(&self) -> Option<(i32, i32)> {
        let m = self.m()?;
        let has_leetcode_rules = self.copies == Some(1) && self.ending == Ending::Reach;
        has_leetcode_rules.then_some((m, self.total))
    }

    /// Returns the first player's outcome, if a formula that is proved for every m gives it.
    pub fn proved(&self) -> Option<Outcome> {
        let (m, total) = self.opening()?;
        closed_form::get_proved_outcome(m, total).ok()?
    }

    /// Returns the state after `picks`, in order of play.
    ///
    /// As on LeetCode, under [`Ending::Reach`] the first player wins a total of 0 or less without a
    /// pick.
    ///
    /// # Errors
    ///
    /// [`Error::BadNumber`] if m is greater than [`Pick::MAX`] and the total is positive, and an
    /// error of the kind [`IllegalPick`](crate::ErrorKind::IllegalPick) for the first illegal pick.
    pub fn after(&self, picks: &[i32]) -> Result<State, Error> {
        let cards = if self.max <= Pick::MAX {
            self.build_cards()?
        } else if self.total <= 0 {
            // The game is over at once, so it needs no cards.
            Vec::new()
        } else {
            return Err(Error::BadNumber(self.max));
        };

        let mut state = State::new(cards, self.total, self.ending);
        if self.total <= 0 && self.ending == Ending::Reach {
            state.result = Some(Outcome::Win);
        }
        for &number in picks {
            state.play_number(number)?;
        }
        Ok(state)
    }

    /// Returns one card for each distinct number, with the copies of its repetitions added up.
    fn build_cards(&self) -> Result<Vec<Card>, Error> {
        if let Some(m) = self.m() {
            let mut cards = Vec::with_capacity(m as usize);
            for number in 1..=m {
                cards.push(Card { number: Pick::new(number)?, copies: self.copies });
            }
            return Ok(cards);
        }
        let cards = self.listed_numbers.chunk_by(Pick::eq).filter_map(|run| {
            let copies = self.copies.map(|copies| copies * run.len() as i32);
            Some(Card { number: *run.first()?, copies })
        });
        Ok(cards.collect())
    }
}
