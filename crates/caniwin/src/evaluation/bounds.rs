//! Bounds on the distance of a position, computed without search.

use crate::Ending;

/// Inclusive bounds on the distance of a position. Both have the parity of the distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DistanceBounds {
    /// The lower bound.
    pub min: i32,
    /// The upper bound.
    pub max: i32,
}

impl DistanceBounds {
    /// Computes the bounds for a position, assuming that the player to move wins it if `is_win`
    /// and loses it otherwise. `cards` must be ascending, and sum to `remaining` or more.
    #[inline]
    pub fn new(
        ending: Ending,
        cards: impl DoubleEndedIterator<Item = i32> + Clone,
        remaining: i32,
        is_win: bool,
    ) -> Self {
        let min = compute_lower_bound(ending, cards.clone(), remaining, is_win);
        let max = compute_upper_bound(ending, cards, remaining);

        // The winner is to move in the terminal position, which fixes the parity of the distance.
        let parity = ending.terminal_distance() + i32::from(!is_win);
        let get_parity_mismatch = |distance: i32| (distance - parity) & 1;
        Self { min: min + get_parity_mismatch(min), max: max - get_parity_mismatch(max) }
    }
}

/// Returns the length of the game in which the loser always picks the smallest card and the winner
/// the largest. The loser can force at least this length.
#[inline]
fn compute_lower_bound(
    ending: Ending,
    mut cards: impl DoubleEndedIterator<Item = i32>,
    mut remaining: i32,
    mut is_winner_to_move: bool,
) -> i32 {
    // Under `Exact` the count starts at -1, because the pick that passes the total is illegal.
    let mut pick_count = ending.terminal_distance().min(0);
    while remaining > ending.terminal_margin(0) {
        let card = if is_winner_to_move { cards.next_back() } else { cards.next() };
        remaining = subtract_card(remaining, card);
        pick_count += 1;
        is_winner_to_move = !is_winner_to_move;
    }
    pick_count
}

/// Returns the length of the game in which both players pick the smallest card until the position
/// is terminal. No game under perfect play is longer.
#[inline]
fn compute_upper_bound(
    ending: Ending,
    mut cards: impl DoubleEndedIterator<Item = i32> + Clone,
    mut remaining: i32,
) -> i32 {
    let largest_card = cards.clone().next_back().unwrap_or(0);
    let terminal_margin = ending.terminal_margin(largest_card);
    let mut pick_count = ending.terminal_distance();
    while remaining > terminal_margin {
        remaining = subtract_card(remaining, cards.next());
        pick_count += 1;
    }
    pick_count
}

/// Returns the remaining amount after `card`. `None` means that no card is left, which ends the
/// game like a card that passes the total.
#[inline]
fn subtract_card(remaining: i32, card: Option<i32>) -> i32 {
    card.map_or(i32::MIN, |card| remaining - card)
}
