//! The fixed-size value types. Their layouts are part of the ABI and must not change.

use caniwin::{Pick, Pool};

/// The maximum number of legal picks in a position, and the maximum length of its best line.
pub const CANIWIN_MAX_PICKS: usize = 64;
const _: () = assert!(CANIWIN_MAX_PICKS == Pool::MAX as usize);

/// Encodes a draw, which has no distance, as -1.
pub fn encode_distance(distance: Option<u32>) -> i32 {
    distance.map_or(-1, u32::cast_signed)
}

/// Encodes the absence of a pick as 0.
pub fn encode_pick(pick: Option<Pick>) -> i32 {
    pick.map_or(0, Pick::get)
}

/// The contents of a table.
#[repr(C)]
pub enum Kind {
    /// The outcome of each game before the first pick.
    Openings,
    /// The outcome of every position.
    Positions,
    /// The outcome and the distance of every position.
    Distances,
}

/// The result of perfect play, for the player to move.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum Outcome {
    /// The other player can force a win, or has won.
    Loss,
    /// The player to move can force a win.
    Win,
    /// Neither player can reach the total.
    Draw,
}

impl From<caniwin::Outcome> for Outcome {
    fn from(outcome: caniwin::Outcome) -> Self {
        match outcome {
            caniwin::Outcome::Loss => Self::Loss,
            caniwin::Outcome::Win => Self::Win,
            caniwin::Outcome::Draw => Self::Draw,
        }
    }
}

/// A position of LeetCode's game. All field values are valid, so you may initialise it directly.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Position {
    /// The unused numbers, as a mask in which bit n - 1 represents the number n.
    pub pool: u64,
    /// The total minus the sum of the picks. At 0 or less, the player to move has lost.
    pub remaining: i32,
}

impl From<caniwin::Position> for Position {
    fn from(position: caniwin::Position) -> Self {
        Self { pool: position.pool().bits(), remaining: position.remaining() }
    }
}

impl From<Position> for caniwin::Position {
    fn from(position: Position) -> Self {
        Self::new(Pool::from_bits(position.pool), position.remaining)
    }
}

/// A legal pick and its result under perfect play.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RankedPick {
    /// The number that is picked.
    pub pick: i32,
    /// The outcome for the player who makes the pick.
    pub outcome: Outcome,
    /// The number of picks until the game ends, including this pick; -1 in a draw.
    pub distance: i32,
}

impl From<caniwin::RankedPick> for RankedPick {
    fn from(ranked: caniwin::RankedPick) -> Self {
        Self {
            pick: ranked.pick.get(),
            outcome: ranked.outcome.into(),
            distance: encode_distance(ranked.distance),
        }
    }
}

/// The values of one position under perfect play, such as one row of a dataset.
#[repr(C)]
pub struct Label {
    /// The outcome for the player to move.
    pub outcome: Outcome,
    /// The number of picks until the game ends; -1 in a draw.
    pub distance: i32,
    /// The result of `caniwin_best_pick`; 0 if the game is over.
    pub best_pick: i32,
    /// The picks that win, as a mask in which bit n - 1 represents the number n.
    pub winning_picks: u64,
}

impl From<caniwin::Label> for Label {
    fn from(label: caniwin::Label) -> Self {
        Self {
            outcome: label.outcome.into(),
            distance: encode_distance(label.distance),
            best_pick: encode_pick(label.best_pick),
            winning_picks: label.winning_picks.bits(),
        }
    }
}

/// The outcome, distance, ranked picks and best line of a position.
#[repr(C)]
pub struct Analysis {
    /// The outcome for the player to move.
    pub outcome: Outcome,
    /// The number of picks until the game ends, which the winner minimises and the loser
    /// maximises; -1 in a draw.
    pub distance: i32,
    /// The number of valid elements in `picks`.
    pub pick_count: i32,
    /// Every legal pick, best first: shortest win, then longest loss, then smallest number.
    pub picks: [RankedPick; CANIWIN_MAX_PICKS],
    /// Both players' best picks, in order of play. The first `distance` elements are valid.
    pub line: [i32; CANIWIN_MAX_PICKS],
}

impl From<caniwin::Analysis> for Analysis {
    fn from(analysis: caniwin::Analysis) -> Self {
        let mut picks = [RankedPick { pick: 0, outcome: Outcome::Draw, distance: -1 }; _];
        for (element, &ranked) in picks.iter_mut().zip(&analysis.picks) {
            *element = ranked.into();
        }
        Self {
            outcome: analysis.outcome.into(),
            distance: encode_distance(analysis.distance),
            pick_count: analysis.picks.len() as i32,
            picks,
            line: std::array::from_fn(|index| encode_pick(analysis.line.get(index).copied())),
        }
    }
}
