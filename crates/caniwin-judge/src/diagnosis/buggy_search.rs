//! The typical memoised search with one bug, for the bugs whose answers have no closed form.

use crate::case::Case;

#[derive(Clone, Copy, PartialEq)]
pub enum SearchBug {
    /// The memo key is the remaining amount.
    MemoByTotal,
    /// The memo key is the remaining amount and the player to move.
    MemoByTotalAndTurn,
    /// The base case returns true instead of false.
    ReachedIsWin,
    /// A number stays marked as used after it was tried.
    NeverUnmarks,
    /// A number stays marked as used after it was found to win.
    NoUnmarkAfterWin,
}

impl SearchBug {
    /// Returns the answer of a search with this bug. `case.m` must be small.
    pub fn solve(self, case: Case, style: SearchStyle) -> bool {
        let key_count = match self {
            Self::MemoByTotal | Self::MemoByTotalAndTurn => 2 * (case.total as usize + 1),
            _ => 2 << case.m,
        };
        let memo = vec![None; key_count];
        Search { bug: self, style, m: case.m, used_mask: 0, memo }.can_win(case.total)
    }
}

/// Implementation choices that do not affect a correct search, but change the answers of a buggy one.
#[derive(Clone, Copy)]
pub struct SearchStyle {
    tries_largest_first: bool,
    win_check: WinCheck,
}

/// Where a search checks whether a pick reaches the total.
#[derive(Clone, Copy, PartialEq)]
enum WinCheck {
    BeforeMemoLookup,
    BeforeLoop,
    BeforeRecursion,
    InBaseCase,
}

impl SearchStyle {
    pub fn all() -> impl Iterator<Item = Self> {
        let win_checks = [
            WinCheck::BeforeMemoLookup,
            WinCheck::BeforeLoop,
            WinCheck::BeforeRecursion,
            WinCheck::InBaseCase,
        ];
        win_checks.into_iter().flat_map(|win_check| {
            [false, true].map(|tries_largest_first| Self { tries_largest_first, win_check })
        })
    }
}

struct Search {
    bug: SearchBug,
    style: SearchStyle,
    m: i32,
    /// Bit `n` is set if the number `n` is used.
    used_mask: usize,
    memo: Vec<Option<bool>>,
}

impl Search {
    fn can_win(&mut self, remaining: i32) -> bool {
        if remaining <= 0 {
            return self.bug == SearchBug::ReachedIsWin;
        }
        let SearchStyle { tries_largest_first, win_check } = self.style;
        let m = self.m;
        let has_immediate_win = (remaining..=m).any(|number| self.is_unused(number));
        if win_check == WinCheck::BeforeMemoLookup && has_immediate_win {
            return true;
        }
        let key = self.compute_memo_key(remaining);
        if let Some(cached_result) = self.memo[key] {
            return cached_result;
        }
        let mut picks = (1..=m).map(|rank| if tries_largest_first { m + 1 - rank } else { rank });
        let is_win = (win_check == WinCheck::BeforeLoop && has_immediate_win)
            || picks.any(|pick| self.is_unused(pick) && self.is_winning_pick(pick, remaining));
        self.memo[key] = Some(is_win);
        is_win
    }

    fn compute_memo_key(&self, remaining: i32) -> usize {
        match self.bug {
            SearchBug::MemoByTotal => remaining as usize,
            SearchBug::MemoByTotalAndTurn => {
                let player = self.used_mask.count_ones() as usize % 2;
                2 * remaining as usize + player
            }
            _ => self.used_mask,
        }
    }

    fn is_winning_pick(&mut self, pick: i32, remaining: i32) -> bool {
        if self.style.win_check == WinCheck::BeforeRecursion && pick >= remaining {
            return true;
        }
        self.used_mask |= 1 << pick;
        let is_win = !self.can_win(remaining - pick);
        let stays_marked = self.bug == SearchBug::NeverUnmarks
            || (self.bug == SearchBug::NoUnmarkAfterWin && is_win);
        if !stays_marked {
            self.used_mask &= !(1 << pick);
        }
        is_win
    }

    fn is_unused(&self, number: i32) -> bool {
        self.used_mask & (1 << number) == 0
    }
}
