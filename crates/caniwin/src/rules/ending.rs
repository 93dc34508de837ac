//! The win conditions. This is their only definition: play and every solver read it.

use core::{fmt, str::FromStr};

use crate::{Error, Outcome};

/// The win condition of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Ending {
    /// Reaching or passing the total wins. If the cards cannot reach it, the game is a draw.
    #[default]
    Reach,
    /// Hitting the total wins, and passing it is illegal. A player with no legal pick loses, so
    /// there is no draw.
    Exact,
    /// Reaching or passing the total loses. If the cards cannot reach it, the game is a draw.
    Avoid,
}

/// The properties that distinguish one [`Ending`] from another.
struct EndingDefinition {
    name: &'static str,
    description: &'static str,
    /// Whether a pick may exceed the remaining amount.
    allows_overshoot: bool,
    /// The outcome for the player to move after the opponent has reached the total.
    outcome_at_total: Outcome,
    /// The outcome for the player to move when the total is not reached and no pick is legal.
    outcome_below_total: Outcome,
}

/// Whether a game's cards include a free copy of a requested number.
#[derive(Clone, Copy)]
pub(crate) enum Availability {
    Free,
    Taken,
    /// The game's numbers are `1..=max`, and the requested number is not among them.
    OutOfRange {
        max: i32,
    },
    /// The game's numbers are a list, and the requested number is not in it.
    #[cfg(feature = "alloc")]
    NotListed,
}

impl Ending {
    /// Every ending.
    pub const ALL: &[Self] = &[Self::Reach, Self::Exact, Self::Avoid];

    #[inline]
    const fn definition(self) -> EndingDefinition {
        match self {
            Self::Reach => EndingDefinition {
                name: "reach",
                description: "Reaching or passing the total wins.",
                allows_overshoot: true,
                outcome_at_total: Outcome::Loss,
                outcome_below_total: Outcome::Draw,
            },
            Self::Exact => EndingDefinition {
                name: "exact",
                description: "Hitting the total wins. Nobody may pass it, and who cannot pick loses.",
                allows_overshoot: false,
                outcome_at_total: Outcome::Loss,
                outcome_below_total: Outcome::Loss,
            },
            Self::Avoid => EndingDefinition {
                name: "avoid",
                description: "Reaching or passing the total loses.",
                allows_overshoot: true,
                outcome_at_total: Outcome::Win,
                outcome_below_total: Outcome::Draw,
            },
        }
    }

    /// Returns `"reach"`, `"exact"` or `"avoid"`.
    pub const fn as_str(self) -> &'static str {
        self.definition().name
    }

    /// Returns the rule in English, for display to a player.
    pub const fn rule(self) -> &'static str {
        self.definition().description
    }

    /// Returns whether a free `number` is a legal pick when the remaining amount is `remaining`.
    #[inline]
    pub const fn allows(self, number: i32, remaining: i32) -> bool {
        remaining > 0 && (self.definition().allows_overshoot || number <= remaining)
    }

    /// Checks that `pick` is legal. The error names the rule that it breaks.
    #[inline]
    pub(crate) const fn validate_pick(
        self,
        pick: i32,
        availability: Availability,
        remaining: i32,
        is_game_over: bool,
    ) -> Result<(), Error> {
        if is_game_over {
            return Err(Error::GameOver(pick));
        }
        match availability {
            Availability::Free if self.allows(pick, remaining) => Ok(()),
            Availability::Free => Err(Error::PassesTotal { pick, remaining }),
            Availability::Taken => Err(Error::Taken(pick)),
            Availability::OutOfRange { max } => Err(Error::OutOfRange { pick, max }),
            #[cfg(feature = "alloc")]
            Availability::NotListed => Err(Error::NotListed(pick)),
        }
    }

    /// Returns the outcome for a player who has no legal pick when the remaining amount is
    /// `remaining`.
    #[inline]
    pub const fn result(self, remaining: i32) -> Outcome {
        let definition = self.definition();
        if remaining <= 0 { definition.outcome_at_total } else { definition.outcome_below_total }
    }
}

// The endings as the solvers model them. A solver treats every free card as a legal pick, and stops
// at *terminal* positions: those that the player to move is known to win without search. Any other
// position is a win if and only if some pick leads to a loss for the opponent.
impl Ending {
    /// Returns the distance of a terminal position.
    ///
    /// - 1 under `Reach`: the player to move has a pick that reaches the total.
    /// - 0 under `Avoid`: the opponent has just reached the total.
    /// - -1 under `Exact`: the opponent has just passed the total, and this illegal pick is not
    ///   counted.
    #[doc(hidden)]
    #[inline]
    pub const fn terminal_distance(self) -> i32 {
        match self.definition() {
            EndingDefinition { allows_overshoot: false, .. } => -1,
            EndingDefinition { outcome_at_total: Outcome::Win, .. } => 0,
            _ => 1,
        }
    }

    /// Returns the greatest remaining amount at which a position is terminal, given the largest
    /// free number in the position.
    #[doc(hidden)]
    #[inline]
    pub const fn terminal_margin(self, largest_free: i32) -> i32 {
        match self.terminal_distance() {
            1 => largest_free,
            0 => 0,
            _ => -1,
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Ending {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let mut endings = Self::ALL.iter().copied();
        endings
            .find(|ending| ending.as_str().eq_ignore_ascii_case(name))
            .ok_or(Error::UnknownEnding)
    }
}
