//! The state of any game variant during play.

use alloc::vec::Vec;

use super::ending::Availability;
use crate::{Ending, Error, Outcome, Pick, Pool, Position};

/// One of a game's numbers, with the count of its free copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Card {
    /// The number.
    pub number: Pick,
    /// The count of free copies, or `None` with reuse.
    pub copies: Option<i32>,
}

/// The count and the sum of all free copies in a [`State`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FreeCardTotals {
    pub(crate) count: i32,
    pub(crate) sum: i32,
}

impl FreeCardTotals {
    /// Returns `None` with reuse, where the copies are unlimited.
    fn from_cards(cards: &[Card]) -> Option<Self> {
        let mut totals = Self { count: 0, sum: 0 };
        for card in cards {
            let copies = card.copies?;
            totals.count += copies;
            totals.sum += copies * card.number.get();
        }
        Some(totals)
    }
}

/// The state of any [`Game`](crate::Game) during play: the cards and the remaining amount.
///
/// A [`Position`] is the compact form of the states that tables cover.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// Sorted by number, with no number repeated.
    cards: Vec<Card>,
    /// Never negative.
    remaining: i32,
    ending: Ending,
    /// Cached from `cards`. `None` with reuse.
    pub(crate) free_card_totals: Option<FreeCardTotals>,
    /// `None` until the game is over.
    pub(super) result: Option<Outcome>,
}

impl State {
    pub(super) fn new(cards: Vec<Card>, remaining: i32, ending: Ending) -> Self {
        let free_card_totals = FreeCardTotals::from_cards(&cards);
        let mut state = Self { cards, remaining: 0, ending, free_card_totals, result: None };
        state.set_remaining(remaining);
        state
    }

    /// Sets the remaining amount, clamped at 0, and ends the game if no pick is then legal.
    fn set_remaining(&mut self, remaining: i32) {
        self.remaining = remaining.max(0);
        let has_no_legal_pick = self.picks().next().is_none();
        self.result = has_no_legal_pick.then_some(self.ending.result(self.remaining));
    }

    /// Plays `pick`.
    ///
    /// # Errors
    ///
    /// An error of the kind [`IllegalPick`](crate::ErrorKind::IllegalPick) if `pick` is illegal.
    /// The state is then unchanged.
    pub fn play(&mut self, pick: Pick) -> Result<(), Error> {
        self.play_number(pick.get())
    }

    pub(super) fn play_number(&mut self, number: i32) -> Result<(), Error> {
        let is_game_over = self.is_over();
        let max = self.cards.last().map_or(0, |card| card.number.get());
        let has_consecutive_numbers = self.cards.len() == max as usize;
        let card_index = self.cards.binary_search_by_key(&number, |card| card.number.get()).ok();
        let card = card_index.and_then(|index| self.cards.get_mut(index));
        let availability = match card {
            Some(Card { copies: Some(0), .. }) => Availability::Taken,
            Some(_) => Availability::Free,
            None if has_consecutive_numbers => Availability::OutOfRange { max },
            None => Availability::NotListed,
        };
        self.ending.validate_pick(number, availability, self.remaining, is_game_over)?;

        if let Some(Card { copies: Some(copies), .. }) = card {
            *copies -= 1;
        }
        if let Some(totals) = &mut self.free_card_totals {
            totals.count -= 1;
            totals.sum -= number;
        }
        self.set_remaining(self.remaining - number);
        Ok(())
    }

    /// Returns one card for each of the game's numbers, in ascending order. Cards with no free copy
    /// are included.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// Returns the [`cards`](Self::cards) that have a free copy.
    pub fn free(&self) -> impl DoubleEndedIterator<Item = &Card> {
        self.cards.iter().filter(|card| card.copies != Some(0))
    }

    /// Returns each legal pick once, in ascending order.
    pub fn picks(&self) -> impl Iterator<Item = Pick> {
        let is_allowed = |pick: &Pick| self.ending.allows(pick.get(), self.remaining);
        self.free().map(|card| card.number).take_while(is_allowed)
    }

    /// Returns the amount that remains to reach the total, or 0 once it is reached.
    pub const fn remaining(&self) -> i32 {
        self.remaining
    }

    /// Returns the win condition.
    pub const fn ending(&self) -> Ending {
        self.ending
    }

    /// Returns whether no pick is legal.
    pub const fn is_over(&self) -> bool {
        self.result.is_some()
    }

    /// Returns the outcome for the player who would move next, or `None` until the game is over.
    pub const fn result(&self) -> Option<Outcome> {
        self.result
    }

    /// Converts the state to a [`Position`]. Returns `None` unless the ending is
    /// [`Reach`](Ending::Reach), and each free number has one copy and is at most [`Pool::MAX`].
    pub fn position(&self) -> Option<Position> {
        if self.ending != Ending::Reach {
            return None;
        }
        let mut pool = Pool::EMPTY;
        for card in self.free() {
            if card.copies != Some(1) {
                return None;
            }
            pool = pool.with(card.number).ok()?;
        }
        Some(Position::new(pool, self.remaining))
    }
}

impl From<Position> for State {
    fn from(position: Position) -> Self {
        let cards = position.pool().iter().map(|number| Card { number, copies: Some(1) });
        Self::new(cards.collect(), position.remaining(), Ending::Reach)
    }
}
