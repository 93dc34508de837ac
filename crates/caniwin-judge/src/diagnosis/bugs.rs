//! The names and descriptions of the bugs that the judge can identify.

/// A bug that produces exactly the answers that a solution gave.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bug {
    /// A stable identifier for scripts, such as `memo-by-total`.
    pub name: &'static str,
    /// An explanation for people. It says "as if", because the judge compares only answers, and
    /// the solution's code may have a different bug with the same effect.
    pub advice: &'static str,
}

pub const ALWAYS_TRUE: Bug =
    Bug { name: "always-true", advice: "Wherever a search is needed, it always answers true." };

pub const ALWAYS_FALSE: Bug =
    Bug { name: "always-false", advice: "Wherever a search is needed, it always answers false." };

pub const BY_M_ALONE: Bug = Bug {
    name: "by-m-alone",
    advice: "Wherever a search is needed, its answer depends on m alone, and not on the total.",
};

pub const DRAW_IS_WIN: Bug = Bug {
    name: "draw-is-win",
    advice: "Where nobody can reach the total, it answers true. The correct answer is false.",
};

pub const TOTAL_ZERO: Bug = Bug {
    name: "total-zero",
    advice: "It answers false for a total of 0. That total is reached before any pick, and the \
             correct answer is true.",
};

pub const SUM_UNCHECKED: Bug = Bug {
    name: "sum-unchecked",
    advice: "It answers as if the total were never compared with the sum of the numbers. If the \
             total is larger, nobody wins, and the correct answer is false.",
};

pub const SUM_NOT_HALVED: Bug = Bug {
    name: "sum-not-halved",
    advice: "It answers as if the sum of the numbers were m * (m + 1). The sum is m * (m + 1) / 2.",
};

pub const SUM_ROUNDED: Bug = Bug {
    name: "sum-rounded",
    advice: "It answers as if the sum of the numbers were rounded down, by halving before \
             multiplying. The sum is m * (m + 1) / 2.",
};

pub const SUM_UNREACHABLE: Bug = Bug {
    name: "sum-off-by-one",
    advice: "It answers as if a total equal to the sum of the numbers were unreachable. Only a \
             larger total is.",
};

pub const SUM_WITHOUT_M: Bug = Bug {
    name: "sum-off-by-one",
    advice: "It answers as if the sum of the numbers left out m itself. The sum is m * (m + 1) / 2.",
};

pub const GREATER_THAN: Bug = Bug {
    name: "greater-than",
    advice: "It answers as if a pick had to exceed the total. Reaching the total is enough.",
};

pub const MODULO_RULE: Bug = Bug {
    name: "modulo-rule",
    advice: "It answers as if numbers could be picked again. Each can be picked once, so a search \
             must track which are used.",
};

pub const LOOP_STOPS_SHORT: Bug = Bug {
    name: "loop-stops-short",
    advice: "It answers as if its loop ended one iteration early, and never picked m itself.",
};

pub const MEMO_BY_TOTAL: Bug = Bug {
    name: "memo-by-total",
    advice: "It answers as if its memo were keyed by the running total. Different picks can have \
             the same total, so the key must be the set of used numbers.",
};

pub const MEMO_BY_TOTAL_AND_TURN: Bug = Bug {
    name: "memo-by-total",
    advice: "It answers as if its memo were keyed by the running total and the turn. Different \
             picks can have the same total, so the key must be the set of used numbers.",
};

pub const REACHED_IS_WIN: Bug = Bug {
    name: "reached-is-win",
    advice: "It answers as if a reached total counted as a win for the player to move. That player \
             has lost, because the opponent reached the total.",
};

pub const USED_NOT_UNDONE: Bug = Bug {
    name: "used-not-undone",
    advice: "It answers as if a number stayed marked as used after it was tried. Clear the mark on \
             every path out of the loop, including a winning return.",
};

pub const GREEDY: Bug = Bug {
    name: "greedy",
    advice: "It answers as if both players always took the largest number. A smaller number is \
             often the only winning pick, so a search must try them all.",
};
