//! Test vectors for table readers in other languages. `docs/format.md` describes the columns.

use std::fmt::{Display, Write};

use anyhow::Result;
use caniwin::{Error, Kind, Pool, Position, Table, reach};

/// The number of masks that are sampled from the whole table, besides the edge cases.
const SAMPLED_MASK_COUNT: u64 = 200;
/// 2^64 divided by the golden ratio. The top bits of its multiples are evenly distributed.
const SAMPLING_MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

/// Returns CSV rows of queries to `table` with their answers.
pub fn render_test_vectors(table: &Table<Vec<u8>>) -> Result<String> {
    let mut csv = String::from("query,m_or_mask,total_or_remaining,expected\n");
    for (m, total) in list_openings(table.max()) {
        let outcome = table.probe_opening(m, total).map(Some);
        writeln!(csv, "opening,{m},{total},{}", format_answer(outcome))?;
    }

    let mut positions = list_uncovered_positions(table.max());
    if table.kind() == Kind::Openings {
        // A table of openings refuses positions even if their masks are in range.
        positions.push(Position::after(10, 40, &[3])?);
    } else {
        positions.extend(list_edge_positions(table.max()));
        positions.extend(sample_positions(table.max()));
    }
    for position in positions {
        let arguments = format!("{},{}", position.pool().bits(), position.remaining());
        let outcome = table.probe(position).map(Some);
        writeln!(csv, "outcome,{arguments},{}", format_answer(outcome))?;
        let pick = table.winning_picks(position).map(|picks| picks.iter().next());
        writeln!(csv, "winning_pick,{arguments},{}", format_answer(pick))?;
        if table.kind() == Kind::Distances {
            let distance = table.probe_distance(position);
            writeln!(csv, "distance,{arguments},{}", format_answer(distance))?;
        }
    }
    Ok(csv)
}

fn format_answer(answer: Result<Option<impl Display>, Error>) -> String {
    match answer {
        Ok(Some(value)) => value.to_string(),
        Ok(None) => "none".to_owned(),
        Err(_) => "refuse".to_owned(),
    }
}

/// Lists the boundary totals of each m, every total of `max`, and openings outside the table.
fn list_openings(max: i32) -> Vec<(i32, i32)> {
    let mut openings = vec![(-1, 5), (0, 0), (0, 1)];
    for m in 1..max {
        let mut totals = vec![-1, 0, 1, m, m + 1, m + 2, reach(m) / 2, reach(m), reach(m) + 1];
        totals.sort_unstable();
        totals.dedup();
        openings.extend(totals.into_iter().map(|total| (m, total)));
    }
    openings.extend((0..=reach(max) + 1).map(|total| (max, total)));
    openings.push((max, i32::MAX));
    // Neither the rules nor a proof answers these totals, so every reader must refuse them.
    for m in [max + 1, 32, 33, 64, 65] {
        openings.push((m, 3 * m));
    }
    openings
}

/// Lists positions with a number above `max`, which no rule answers without a table.
///
/// A reader that drops the high bits of a mask, or keeps it in 32 bits, answers them by mistake.
fn list_uncovered_positions(max: i32) -> Vec<Position> {
    let covered_mask = (1 << max) - 1;
    let create_position = |number: i32| {
        let pool = Pool::from_bits(covered_mask | 1 << (number - 1));
        Position::new(pool, pool.sum() - max)
    };
    [max + 1, 27, 32, 33, 53].map(create_position).to_vec()
}

/// Lists the boundary amounts for the empty pool, the full pool and other extreme masks.
fn list_edge_positions(max: i32) -> Vec<Position> {
    let full_mask = (1 << max) - 1;
    let mut positions = Vec::new();
    for mask in [0, 1, 0b11, 1 << (max - 1), full_mask >> 1, full_mask - 1, full_mask] {
        let pool = Pool::from_bits(mask);
        let sum = pool.sum();
        let mut amounts = vec![0, 1, pool.largest(), pool.largest() + 1, sum, sum + 1, i32::MAX];
        amounts.sort_unstable();
        amounts.dedup();
        positions.extend(amounts.into_iter().map(|remaining| Position::new(pool, remaining)));
    }
    positions
}

/// Samples masks evenly, with amounts remaining that are spread from 1 to the pool's sum.
fn sample_positions(max: i32) -> impl Iterator<Item = Position> {
    (1..=SAMPLED_MASK_COUNT).map(move |index| {
        let pool = Pool::from_bits(index.wrapping_mul(SAMPLING_MULTIPLIER) >> (64 - max));
        let remaining = (pool.sum() as u64 * index).div_ceil(SAMPLED_MASK_COUNT);
        Position::new(pool, remaining as i32)
    })
}
