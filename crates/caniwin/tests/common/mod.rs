//! A memoised minimax that uses no table and no code of the crate, as the source of expected values.

use std::cmp::Reverse;
use std::collections::HashMap;

use caniwin::{Outcome, Pool, Position};

/// A position as plain integers. Bit `n - 1` of `pool_mask` represents the number `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub pool_mask: u32,
    pub remaining: i32,
}

impl Node {
    /// Returns the nodes with `pool_mask` whose remaining amount is from 1 to the pool's sum.
    pub fn list_undecided(pool_mask: u32) -> impl Iterator<Item = Self> {
        let pool_sum = list_numbers(pool_mask).sum();
        (1..=pool_sum).map(move |remaining| Self { pool_mask, remaining })
    }

    /// Returns a random undecided node with numbers up to `max`, of which 5 in 8 are free on average.
    pub fn sample(rng: &mut fastrand::Rng, max: i32) -> Self {
        let pool_mask = rng.u32(1..1 << max) | (rng.u32(..1 << max) & rng.u32(..1 << max));
        Self { pool_mask, remaining: rng.i32(1..=list_numbers(pool_mask).sum()) }
    }

    pub fn play(self, pick: i32) -> Self {
        Self { pool_mask: self.pool_mask ^ (1 << (pick - 1)), remaining: self.remaining - pick }
    }

    pub fn to_position(self) -> Position {
        Position::new(Pool::from_bits(self.pool_mask.into()), self.remaining)
    }
}

fn list_numbers(pool_mask: u32) -> impl Iterator<Item = i32> {
    (1..=32).filter(move |number| (pool_mask >> (number - 1)) & 1 == 1)
}

/// An outcome with the number of picks left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub outcome: Outcome,
    pub distance: u32,
}

#[derive(Default)]
pub struct Minimax {
    cache: HashMap<Node, Value>,
}

impl Minimax {
    /// Returns the value of `node` for the player to move. The total must be reachable.
    pub fn evaluate(&mut self, node: Node) -> Value {
        if node.remaining <= 0 {
            return Value { outcome: Outcome::Loss, distance: 0 };
        }
        if let Some(&value) = self.cache.get(&node) {
            return value;
        }
        let (_, best_value) = self.rank_picks(node)[0];
        self.cache.insert(node, best_value);
        best_value
    }

    /// Returns each pick with its value: quickest win, then slowest loss, then smallest pick.
    pub fn rank_picks(&mut self, node: Node) -> Vec<(i32, Value)> {
        let mut picks = Vec::new();
        for pick in list_numbers(node.pool_mask) {
            let child = self.evaluate(node.play(pick));
            let outcome = if child.outcome == Outcome::Loss { Outcome::Win } else { Outcome::Loss };
            picks.push((pick, Value { outcome, distance: child.distance + 1 }));
        }
        // The sort is stable, so equal values stay in ascending order of pick.
        picks.sort_by_key(|(_, value)| match value.outcome {
            Outcome::Win => Reverse(100 - value.distance),
            _ => Reverse(value.distance),
        });
        picks
    }

    pub fn find_winning_picks(&mut self, node: Node) -> Pool {
        let picks = self.rank_picks(node).into_iter();
        let winning_picks = picks.filter(|(_, value)| value.outcome == Outcome::Win);
        Pool::from_bits(winning_picks.map(|(pick, _)| 1 << (pick - 1)).sum())
    }
}
