//! One test case, and the ranges that its total can be in.

use std::fmt;

use serde::Serialize;

/// The arguments of one call to a solution. Cases are ordered by `m`, then by `total`.
#[derive(Serialize, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Case {
    /// The largest number that can be picked. The built-in table of openings must cover it.
    pub m: i32,
    /// The total to reach.
    pub total: i32,
}

impl Case {
    /// Returns the sorted cases for each `m` in `1..=max_m`.
    ///
    /// The totals go up to LeetCode's limit of 300, or just past the sum of `1..=m` if that is
    /// larger.
    pub fn up_to(max_m: i32) -> Vec<Self> {
        caniwin::cases(max_m).map(|(m, total)| Self { m, total }).collect()
    }

    /// Returns the correct answer: whether the first player can force a win.
    pub fn expected_answer(self) -> bool {
        caniwin::can_i_win(self.m, self.total) == Ok(true)
    }

    /// Returns the sum of `1..=m`.
    pub fn pool_sum(self) -> i32 {
        caniwin::reach(self.m)
    }

    /// Returns the range that `total` is in.
    pub fn total_range(self) -> TotalRange {
        if self.total == 0 {
            TotalRange::Zero
        } else if self.total <= self.m {
            TotalRange::UpToM
        } else if self.total <= self.pool_sum() {
            TotalRange::UpToSum
        } else {
            TotalRange::BeyondSum
        }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "m = {}, total = {}", self.m, self.total)
    }
}

/// A range of totals. A typical solution handles each range in a separate branch.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TotalRange {
    /// The total is 0, so it is reached before any pick.
    Zero,
    /// The total is in `1..=m`, so one pick reaches it.
    UpToM,
    /// The total is above `m` and at most the sum of `1..=m`, so the answer needs a search.
    UpToSum,
    /// The total is above the sum of `1..=m`, so neither player can reach it.
    BeyondSum,
}
