//! A typical solution into which bugs can be injected. It shares no code with the judge's models.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize, Debug, Clone, Copy, PartialEq)]
pub enum Bug {
    FalseForTotalZero,
    SumUnchecked,
    SumNotHalved,
    MHalvedFirst,
    MPlusOneHalvedFirst,
    SumIsUnreachable,
    SumOmitsM,
    TrueForSum,
    TrueForMPlusOne,
    TrueForDraw,
    FalseInsteadOfSearch,
    ParityOfMInsteadOfSearch,
    ModuloInsteadOfSearch,
    MustExceedTotal,
    ReachedTotalIsWin,
    ResultNotNegated,
    ReusesNumbers,
    NoUnmarkAfterWin,
    NeverPicksM,
    NeverPicksOne,
    PicksZero,
    PicksMPlusOne,
    PicksOnlyLargest,
    PicksOnlyThreeLargest,
    DepthLimitOfEight,
    KeyIsTotal,
    KeyIsTotalAndTurn,
    KeyIsPickCount,
    KeyIsPickCountAndTotal,
    KeyIsXorOfPicks,
    KeyHasSixteenBits,
    MemoStoresNegation,
    /// Harmless on its own, but it changes the answers that other bugs produce.
    TriesLargestFirst,
}

use Bug::*;

/// The bugs that the judge identifies, and its names for them.
pub const IDENTIFIED_BUGS: &[(&[Bug], &str)] = &[
    (&[FalseForTotalZero], "total-zero"),
    (&[SumUnchecked], "sum-unchecked"),
    (&[SumNotHalved], "sum-not-halved"),
    (&[MHalvedFirst], "sum-rounded"),
    (&[MPlusOneHalvedFirst], "sum-rounded"),
    (&[SumIsUnreachable], "sum-off-by-one"),
    (&[SumOmitsM], "sum-off-by-one"),
    (&[MustExceedTotal], "greater-than"),
    (&[ModuloInsteadOfSearch], "modulo-rule"),
    (&[ReusesNumbers], "modulo-rule"),
    (&[KeyIsTotal], "memo-by-total"),
    (&[KeyIsTotal, TriesLargestFirst], "memo-by-total"),
    (&[KeyIsTotalAndTurn], "memo-by-total"),
    (&[KeyIsTotalAndTurn, TriesLargestFirst], "memo-by-total"),
    (&[NeverPicksM], "loop-stops-short"),
    (&[ReachedTotalIsWin], "reached-is-win"),
    (&[NoUnmarkAfterWin], "used-not-undone"),
    (&[PicksOnlyLargest], "greedy"),
    (&[TrueForDraw], "draw-is-win"),
    (&[ResultNotNegated], "always-true"),
    (&[FalseInsteadOfSearch], "always-false"),
    (&[ParityOfMInsteadOfSearch], "by-m-alone"),
];

/// The bugs for which the judge has no model.
pub const UNMODELLED_BUGS: &[Bug] = &[
    NeverPicksOne,
    PicksZero,
    PicksMPlusOne,
    PicksOnlyThreeLargest,
    TrueForSum,
    TrueForMPlusOne,
    KeyIsPickCount,
    KeyIsXorOfPicks,
    KeyHasSixteenBits,
    KeyIsPickCountAndTotal,
    DepthLimitOfEight,
    MemoStoresNegation,
];

/// Returns the answer of a solution that has all of `bugs`.
pub fn can_i_win(bugs: &[Bug], m: i32, total: i32) -> bool {
    let has_bug = |bug| bugs.contains(&bug);
    let sum = compute_sum(bugs, m);
    if total == 0 {
        !has_bug(FalseForTotalZero)
    } else if total <= m || (has_bug(TrueForMPlusOne) && total == m + 1) {
        true
    } else if total > sum {
        has_bug(TrueForDraw)
    } else if total == sum && has_bug(TrueForSum) {
        true
    } else if has_bug(ParityOfMInsteadOfSearch) || (total == sum && has_bug(MPlusOneHalvedFirst)) {
        m % 2 == 1
    } else if has_bug(ModuloInsteadOfSearch) {
        total % (m + 1) != 0
    } else if has_bug(FalseInsteadOfSearch) {
        false
    } else if has_bug(NoUnmarkAfterWin) {
        search_without_unmarking(&mut vec![false; m as usize + 1], total)
    } else {
        Search::new(bugs, m).can_win(0, total)
    }
}

/// Returns the number of positions that the search visits.
pub fn count_visited_positions(bugs: &[Bug], m: i32, total: i32) -> usize {
    let mut search = Search::new(bugs, m);
    search.can_win(0, total);
    search.memo.iter().flatten().count()
}

fn compute_sum(bugs: &[Bug], m: i32) -> i32 {
    let buggy_sum = bugs.iter().find_map(|bug| match bug {
        SumUnchecked => Some(i32::MAX),
        SumNotHalved => Some(m * (m + 1)),
        MHalvedFirst => Some(m / 2 * (m + 1)),
        MPlusOneHalvedFirst => Some((m + 1) / 2 * m),
        SumIsUnreachable => Some(m * (m + 1) / 2 - 1),
        SumOmitsM => Some(m * (m - 1) / 2),
        _ => None,
    });
    buggy_sum.unwrap_or(m * (m + 1) / 2)
}

fn search_without_unmarking(is_used: &mut [bool], remaining: i32) -> bool {
    for pick in 1..is_used.len() {
        if !is_used[pick] {
            is_used[pick] = true;
            let next_remaining = remaining - pick as i32;
            if next_remaining <= 0 || !search_without_unmarking(is_used, next_remaining) {
                return true;
            }
            is_used[pick] = false;
        }
    }
    false
}

struct Search<'a> {
    bugs: &'a [Bug],
    m: i32,
    memo: Vec<Option<bool>>,
}

impl<'a> Search<'a> {
    fn new(bugs: &'a [Bug], m: i32) -> Self {
        // Large enough for a set of the numbers `0..=m + 1`, and for the keys based on the total.
        Self { bugs, m, memo: vec![None; 4 << m.max(12)] }
    }

    fn has_bug(&self, bug: Bug) -> bool {
        self.bugs.contains(&bug)
    }

    /// Bit `n` of `used_mask` is set if the number `n` is used.
    fn can_win(&mut self, used_mask: i32, remaining: i32) -> bool {
        let key = self.compute_memo_key(used_mask, remaining);
        if let Some(cached_result) = self.memo[key] {
            return cached_result;
        }
        let picks = self.list_picks(used_mask);
        let is_win = picks.into_iter().any(|pick| self.is_winning_pick(pick, used_mask, remaining));
        self.memo[key] = Some(is_win != self.has_bug(MemoStoresNegation));
        is_win
    }

    fn is_winning_pick(&mut self, pick: i32, used_mask: i32, remaining: i32) -> bool {
        if pick >= remaining + i32::from(self.has_bug(MustExceedTotal)) {
            return !self.has_bug(ReachedTotalIsWin);
        }
        let opponent_wins = self.can_win(used_mask | 1 << pick, remaining - pick);
        if self.has_bug(ResultNotNegated) { opponent_wins } else { !opponent_wins }
    }

    fn compute_memo_key(&self, used_mask: i32, remaining: i32) -> usize {
        let pick_count = used_mask.count_ones() as i32;
        let buggy_key = self.bugs.iter().find_map(|bug| match bug {
            KeyIsTotal | ReusesNumbers => Some(remaining),
            KeyIsTotalAndTurn => Some(remaining * 2 + pick_count % 2),
            KeyIsPickCount => Some(pick_count),
            KeyIsPickCountAndTotal => Some(remaining * 32 + pick_count),
            KeyHasSixteenBits => Some(used_mask & 0xffff),
            KeyIsXorOfPicks => {
                let used_numbers = (1..=self.m).filter(|number| used_mask >> number & 1 == 1);
                Some(used_numbers.fold(0, |key, number| key ^ number))
            }
            _ => None,
        });
        buggy_key.unwrap_or(used_mask) as usize
    }

    fn list_picks(&self, used_mask: i32) -> Vec<i32> {
        let buggy_numbers = self.bugs.iter().find_map(|bug| match bug {
            NeverPicksM => Some(1..=self.m - 1),
            NeverPicksOne => Some(2..=self.m),
            PicksZero => Some(0..=self.m),
            PicksMPlusOne => Some(1..=self.m + 1),
            _ => None,
        });
        let mut picks: Vec<i32> = buggy_numbers
            .unwrap_or(1..=self.m)
            .filter(|pick| self.has_bug(ReusesNumbers) || used_mask >> pick & 1 == 0)
            .collect();
        for bug in self.bugs {
            match bug {
                TriesLargestFirst => picks.reverse(),
                PicksOnlyLargest => picks = picks.into_iter().rev().take(1).collect(),
                PicksOnlyThreeLargest => picks = picks.into_iter().rev().take(3).collect(),
                DepthLimitOfEight if used_mask.count_ones() == 8 => picks.clear(),
                _ => {}
            }
        }
        picks
    }
}
