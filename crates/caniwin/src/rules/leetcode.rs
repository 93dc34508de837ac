//! The range of inputs that LeetCode tests.

use crate::reach;

/// The largest m in LeetCode's range.
pub const LEETCODE_MAX: i32 = 20;

/// The largest total in LeetCode's range.
const LEETCODE_MAX_TOTAL: i32 = 300;

/// Returns the test cases `(m, total)` for a solution, in ascending order.
///
/// m goes from 1 to `max`. The total goes from 0 to 300 or to `reach(m) + 1`, whichever is greater.
///
/// ```
/// assert_eq!(caniwin::cases(caniwin::LEETCODE_MAX).count(), 6020);
/// assert_eq!(caniwin::cases(25).last(), Some((25, 326)));
/// ```
pub fn cases(max: i32) -> impl Iterator<Item = (i32, i32)> + Clone {
    (1..=max).flat_map(|m| {
        let max_total = reach(m).saturating_add(1).max(LEETCODE_MAX_TOTAL);
        (0..=max_total).map(move |total| (m, total))
    })
}
