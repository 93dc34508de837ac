//! The variable-length results of queries about a game, and the functions that free them.

use caniwin::Pick;
use caniwin_solve::Error;

use crate::raw_array::{free_raw_array, into_raw_array, try_allocate};
use crate::types::{Outcome, RankedPick, encode_distance};

/// An array of picks, or of indices of picks.
#[repr(C)]
pub struct List {
    /// The elements; null if `count` is 0.
    pub items: *mut i32,
    /// The length of `items`.
    pub count: usize,
}

impl List {
    /// Copies `values` into a new list.
    pub fn try_from_slice<T: Copy + Into<i32>>(values: &[T]) -> Result<Self, Error> {
        let mut items = try_allocate(values.len())?;
        items.extend(values.iter().map(|&value| value.into()));
        Ok(Self::from(items))
    }
}

impl From<Vec<i32>> for List {
    fn from(items: Vec<i32>) -> Self {
        let (items, count) = into_raw_array(items);
        Self { items, count }
    }
}

impl Drop for List {
    fn drop(&mut self) {
        // SAFETY: the array came from `into_raw_array`, or C has zeroed the list.
        unsafe { free_raw_array(&mut self.items, &mut self.count) }
    }
}

/// One of a game's numbers, and its unused copies.
#[repr(C)]
pub struct Card {
    /// The number.
    pub number: i32,
    /// The number of unused copies; -1 with reuse.
    pub copies: i32,
}

impl From<&caniwin::Card> for Card {
    fn from(card: &caniwin::Card) -> Self {
        Self { number: card.number.get(), copies: card.copies.unwrap_or(-1) }
    }
}

/// The state of any game after a sequence of picks.
#[repr(C)]
pub struct State {
    /// Each distinct number of the game in ascending order, including those with no unused copy.
    pub cards: *mut Card,
    /// The length of `cards`.
    pub card_count: usize,
    /// The legal picks, in ascending order.
    pub picks: List,
    /// The total minus the sum of the picks; 0 once the total is reached.
    pub remaining: i32,
    /// Whether there is no legal pick.
    pub is_over: bool,
    /// The outcome for the player who would move next. Valid only if `is_over` is true.
    pub result: Outcome,
}

impl From<caniwin::State> for State {
    fn from(state: caniwin::State) -> Self {
        let (cards, card_count) = into_raw_array(state.cards().iter().map(Card::from).collect());
        Self {
            cards,
            card_count,
            picks: List::from(Vec::from_iter(state.picks().map(Pick::get))),
            remaining: state.remaining(),
            is_over: state.is_over(),
            result: state.result().map_or(Outcome::Draw, Outcome::from),
        }
    }
}

/// Like `caniwin_analysis`, but with arrays of any length.
#[repr(C)]
pub struct GameAnalysis {
    /// The outcome for the player to move.
    pub outcome: Outcome,
    /// The length of `line`; -1 in a draw.
    pub distance: i32,
    /// Each distinct legal pick, best first.
    pub picks: *mut RankedPick,
    /// The length of `picks`.
    pub pick_count: usize,
    /// Both players' best picks, in order of play, until the game ends.
    pub line: List,
}

impl TryFrom<caniwin::Analysis> for GameAnalysis {
    type Error = Error;

    fn try_from(analysis: caniwin::Analysis) -> Result<Self, Error> {
        // With reuse, the line can have a million picks.
        let line = List::try_from_slice(&analysis.line)?;
        let ranked_picks = analysis.picks.into_iter().map(RankedPick::from).collect();
        let (picks, pick_count) = into_raw_array(ranked_picks);
        Ok(Self {
            outcome: analysis.outcome.into(),
            distance: encode_distance(analysis.distance),
            picks,
            pick_count,
            line,
        })
    }
}

/// The result of the opening for one total.
#[repr(C)]
pub struct Total {
    /// The target total.
    pub total: i32,
    /// The outcome for the first player.
    pub outcome: Outcome,
    /// The first picks that win, in ascending order.
    pub winning_picks: List,
}

/// The results of the openings for every total from 1 to the game's total.
#[repr(C)]
pub struct Totals {
    /// One row for each total: `totals[i].total` is i + 1.
    pub totals: *mut Total,
    /// The length of `totals`.
    pub count: usize,
    /// The total from which the outcomes are periodic; 0 if `period_length` is 0.
    pub period_start: i32,
    /// The period of the outcomes; 0 without reuse, or if no period was found.
    pub period_length: i32,
}

impl TryFrom<caniwin_solve::Totals> for Totals {
    type Error = Error;

    fn try_from(solved: caniwin_solve::Totals) -> Result<Self, Error> {
        solved.ensure_rows_fit(estimate_row_bytes)?;
        let mut rows = try_allocate(solved.iter().count())?;
        for row in solved.iter() {
            rows.push(Total {
                total: row.total,
                outcome: row.outcome.into(),
                winning_picks: List::try_from_slice(&row.winning_picks)?,
            });
        }
        let (totals, count) = into_raw_array(rows);
        let period = solved.period();
        Ok(Self {
            totals,
            count,
            period_start: period.map_or(0, |period| period.start),
            period_length: period.map_or(0, |period| period.length),
        })
    }
}

/// Returns an upper bound on the heap bytes that `row` takes as a [`Total`] with its list.
fn estimate_row_bytes(row: &caniwin_solve::Total) -> u64 {
    /// The header, padding and minimum size that `malloc` adds to an allocation.
    const ALLOCATION_OVERHEAD_BYTES: usize = 32;
    let list_bytes = match row.winning_picks.len() {
        0 => 0,
        pick_count => pick_count * size_of::<i32>() + ALLOCATION_OVERHEAD_BYTES,
    };
    (size_of::<Total>() + list_bytes) as u64
}

/// Frees the array of `list` and leaves it empty. Does nothing if `list` is null.
///
/// # Safety
///
/// `*list` must be zeroed, or unchanged since the library wrote it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn caniwin_list_free(list: Option<&mut List>) {
    let Some(list) = list else { return };
    // SAFETY: the caller guarantees that `items` is null or came from `into_raw_array`.
    unsafe { free_raw_array(&mut list.items, &mut list.count) }
}

/// Frees the arrays of `state` and leaves them empty. Does nothing if `state` is null.
///
/// # Safety
///
/// `*state` must be zeroed, or unchanged since the library wrote it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn caniwin_state_free(state: Option<&mut State>) {
    let Some(state) = state else { return };
    // SAFETY: the caller guarantees that each array is null or came from `into_raw_array`.
    unsafe {
        free_raw_array(&mut state.cards, &mut state.card_count);
        caniwin_list_free(Some(&mut state.picks));
    }
}

/// Frees the arrays of `analysis` and leaves them empty. Does nothing if `analysis` is null.
///
/// # Safety
///
/// `*analysis` must be zeroed, or unchanged since the library wrote it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn caniwin_game_analysis_free(analysis: Option<&mut GameAnalysis>) {
    let Some(analysis) = analysis else { return };
    // SAFETY: the caller guarantees that each array is null or came from `into_raw_array`.
    unsafe {
        free_raw_array(&mut analysis.picks, &mut analysis.pick_count);
        caniwin_list_free(Some(&mut analysis.line));
    }
}

/// Frees the rows of `totals`, with their lists, and leaves it empty. Does nothing if `totals` is
/// null.
///
/// # Safety
///
/// `*totals` must be zeroed, or unchanged since the library wrote it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn caniwin_totals_free(totals: Option<&mut Totals>) {
    let Some(totals) = totals else { return };
    // SAFETY: the caller guarantees that the array is null or came from `into_raw_array`.
    unsafe { free_raw_array(&mut totals.totals, &mut totals.count) }
}
