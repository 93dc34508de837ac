//! The representations of a position that the tables and the backends read.

use std::cell::OnceCell;
use std::iter;

use caniwin::evaluation::Score;
use caniwin::{Ending, Pick, Position, State};

/// The free copies of one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CardGroup {
    pub number: i32,
    pub copies: i32,
}

impl CardGroup {
    pub fn iter_cards(&self) -> iter::RepeatN<i32> {
        iter::repeat_n(self.number, self.copies as usize)
    }
}

/// A position of a game without reuse, in which every card above the slack is `slack + 1`.
///
/// The total is reached when the pool's sum falls to the slack, which cannot happen while a card
/// above the slack is free. Such cards are therefore interchangeable, and merging them into one
/// number changes no outcome and no distance.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReducedPosition {
    /// In ascending order of number, each with at least one copy. Never empty.
    pub groups: Vec<CardGroup>,
    pub card_count: i32,
    /// The amount remaining, which is the sum of the reduced cards less `slack`.
    pub remaining: i32,
    /// Never negative.
    pub slack: i32,
    pub ending: Ending,
}

impl ReducedPosition {
    /// Reduces `state`, which must have no reuse, and cards that can reach its total.
    pub fn new(state: &State) -> Self {
        let mut groups = Vec::with_capacity(state.cards().len());
        for card in state.free() {
            groups.push(CardGroup { number: card.number.get(), copies: card.copies.unwrap_or(0) });
        }
        let card_count = groups.iter().map(|group| group.copies).sum();
        let slack = sum_cards(&groups) - state.remaining();

        let first_large_index = groups.partition_point(|group| group.number <= slack);
        if first_large_index < groups.len() {
            let copies = groups.drain(first_large_index..).map(|group| group.copies).sum();
            groups.push(CardGroup { number: slack + 1, copies });
        }
        let remaining = sum_cards(&groups) - slack;
        Self { groups, card_count, remaining, slack, ending: state.ending() }
    }

    /// Returns the number that stands for `pick` in this position.
    pub fn reduce_pick(&self, pick: Pick) -> i32 {
        pick.get().min(self.slack + 1)
    }

    /// Iterates over the free cards in ascending order.
    pub fn iter_cards(&self) -> impl DoubleEndedIterator<Item = i32> + Clone {
        self.groups.iter().flat_map(CardGroup::iter_cards)
    }

    /// Returns the free cards in ascending order.
    pub fn collect_cards(&self) -> Vec<i32> {
        let mut cards = Vec::with_capacity(self.card_count as usize);
        self.iter_cards().for_each(|card| cards.push(card));
        cards
    }

    /// Returns how many copies of each of this position's groups must be picked to reach
    /// `descendant`; `None` if no picks lead there.
    pub fn count_picks_to(&self, descendant: &Self) -> Option<Vec<i32>> {
        if (self.slack, self.ending) != (descendant.slack, descendant.ending) {
            return None;
        }
        let mut unmatched_groups = descendant.groups.iter().peekable();
        let mut pick_counts = Vec::with_capacity(self.groups.len());
        for group in &self.groups {
            let matching_group = unmatched_groups.next_if(|other| other.number == group.number);
            let free_copies = matching_group.map_or(0, |other| other.copies);
            if free_copies > group.copies {
                return None;
            }
            pick_counts.push(group.copies - free_copies);
        }
        unmatched_groups.next().is_none().then_some(pick_counts)
    }

    /// Returns the score of `pick` if it leaves more cards above the slack than other cards.
    ///
    /// Either player can then take the other cards first, which gives the game its maximum length.
    /// The parity of that length selects the winner, and the loser can delay the end until then.
    pub fn score_pick_by_parity(&self, pick: Pick) -> Option<Score> {
        let large_group = self.groups.last().filter(|group| group.number > self.slack)?;
        let large_count = large_group.copies - i32::from(pick.get() > self.slack);
        let small_count = self.card_count - 1 - large_count;
        if large_count <= small_count {
            return None;
        }
        // The last card is above the slack, so it passes the total unless the slack is 0.
        let last_card = self.slack + 1;
        let is_last_card_legal = self.ending.allows(last_card, last_card - self.slack);
        let distance = self.card_count - i32::from(!is_last_card_legal);
        let final_outcome = self.ending.result(0);
        let outcome = if distance % 2 == 0 { final_outcome } else { !final_outcome };
        Some(Score::new(outcome, distance))
    }
}

fn sum_cards(groups: &[CardGroup]) -> i32 {
    groups.iter().map(|group| group.number * group.copies).sum()
}

/// The representations of one [`State`], each computed on first use and shared by all its picks.
#[derive(Default)]
pub struct PositionViews {
    table_position: OnceCell<Option<Position>>,
    reduced_position: OnceCell<ReducedPosition>,
}

impl PositionViews {
    /// Returns [`State::position`]. `state` must be the same in every call.
    pub fn get_table_position(&self, state: &State) -> Option<Position> {
        *self.table_position.get_or_init(|| state.position())
    }

    /// Returns [`ReducedPosition::new`]. `state` must be the same in every call.
    pub fn get_reduced_position(&self, state: &State) -> &ReducedPosition {
        self.reduced_position.get_or_init(|| ReducedPosition::new(state))
    }
}
