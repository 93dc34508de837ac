//! Benchmarks of table lookups, against uncompressed arrays.

use std::hint::black_box;

use anyhow::Result;
use caniwin::{Kind, Label, Outcome, POSITIONS, Pool, Position, Table, can_i_win, cases, reach};
use caniwin_gen::{Job, Output};

use crate::comparison::Comparison;
use crate::inputs::{create_position, create_rng, sample_positions};
use crate::report::{Target, compute_quartiles};
use crate::timer::{
    Timer, create_caniwin_command, time_caniwin, time_empty_program, time_function, time_process,
};

const QUERY_COUNT: usize = 1 << 21;
const ROUND_COUNT: usize = 11;

pub fn run_benchmarks() -> Result<()> {
    compare_openings_with_array()?;
    let is_builtin_loss = |position| POSITIONS.probe(position) == Ok(Outcome::Loss);
    compare_probes_with_bitset(Storage::BuiltIn, POSITIONS, is_builtin_loss)?;

    // The table to 12 fits the L1 cache, so it shows the cost of the instructions alone.
    for max in [12, 20, 24] {
        let positions = generate_table(Kind::Positions, max)?;
        let table = positions.as_borrowed();
        let is_loss = |position| table.probe(position) == Ok(Outcome::Loss);
        compare_probes_with_bitset(Storage::Loaded, table, is_loss)?;
        if max >= 20 {
            let distances = generate_table(Kind::Distances, max)?;
            compare_distances_with_positions(distances.as_borrowed(), table)?;
            compare_slowest_opening(distances.as_borrowed(), table)?;
        }
    }
    compare_query_with_empty_program()
}

fn generate_table(kind: Kind, max: i32) -> Result<Table<Vec<u8>>> {
    Ok(Table::new(Job::new(kind, max)?.run(drop)?)?)
}

/// Times independent queries, which the processor can overlap.
fn time_throughput<'a, Q: Copy>(queries: &'a [Q], answer: impl Fn(Q) -> bool + 'a) -> Timer<'a> {
    time_function(queries.len(), move || {
        Ok(black_box(queries).iter().filter(|&&query| answer(query)).count())
    })
}

/// Times dependent queries: each answer selects one of the next two queries.
fn time_latency<'a, Q: Copy>(queries: &'a [Q], answer: impl Fn(Q) -> bool + 'a) -> Timer<'a> {
    let (pairs, _) = queries.as_chunks::<2>();
    let answer_next = move |previous: bool, pair: &[Q; 2]| answer(pair[usize::from(previous)]);
    time_function(pairs.len(), move || Ok(black_box(pairs).iter().fold(false, &answer_next)))
}

/// Times `probe_masks` on `count` random positions.
pub fn time_probe_masks(table: Table<&[u8]>, count: usize) -> Timer<'_> {
    let positions = sample_positions(table.max(), count);
    let masks = Vec::from_iter(positions.iter().map(|position| position.pool().bits()));
    let remaining = Vec::from_iter(positions.iter().map(|position| position.remaining()));
    let mut outcomes = vec![Outcome::Win; count];
    time_function(count, move || {
        Ok(table.probe_masks(&masks, &remaining, black_box(&mut outcomes))?)
    })
}

fn time_winning_picks<'a>(table: Table<&'a [u8]>, queries: &'a [Position]) -> Timer<'a> {
    time_throughput(queries, move |position| {
        table.winning_picks(position).is_ok_and(Pool::is_empty)
    })
}

fn time_best_pick<'a>(table: Table<&'a [u8]>, queries: &'a [Position]) -> Timer<'a> {
    time_throughput(queries, move |position| black_box(table.best_pick(position)).is_ok())
}

fn compare_openings_with_array() -> Result<()> {
    let mut array = [[false; 301]; 21];
    for (m, total) in cases(20) {
        array[m as usize][total as usize] = can_i_win(m, total)?;
    }
    let array = black_box(&array);
    let mut rng = create_rng();
    let queries = Vec::from_iter((0..QUERY_COUNT).map(|_| (rng.i32(1..=20), rng.i32(0..=300))));

    let array_timer = time_throughput(&queries, |(m, total)| array[m as usize][total as usize]);
    let mut comparison = Comparison::new("`[[bool; 301]; 21]`", array_timer);
    let timer = time_throughput(&queries, |(m, total)| can_i_win(m, total) == Ok(true));
    comparison.add_row("`can_i_win`, throughput", Target::MaxRatio(1.5), timer);
    comparison.run(ROUND_COUNT)
}

#[derive(Clone, Copy, PartialEq)]
enum Storage {
    BuiltIn,
    Loaded,
}

/// `is_loss` probes `table`. It is a separate argument so that the compiler can treat the built-in
/// table as a constant, as it does in an app.
fn compare_probes_with_bitset(
    storage: Storage,
    table: Table<&[u8]>,
    is_loss: impl Fn(Position) -> bool + Copy,
) -> Result<()> {
    let max = table.max();
    let bitset = build_flat_bitset(max, is_loss);
    let is_loss_in_bitset = |position: Position| {
        let bit_index = (position.slack() as u64) << max | position.pool().bits();
        bitset[bit_index as usize / 64] >> (bit_index % 64) & 1 == 1
    };
    let queries = &sample_positions(max, QUERY_COUNT)[..];
    let storage_name = if storage == Storage::BuiltIn { "built-in" } else { "loaded" };
    let format_name =
        |method: &str, metric: &str| format!("`{method}`, {storage_name} table to {max}, {metric}");

    let mut comparison =
        Comparison::new("flat bitset", time_throughput(queries, is_loss_in_bitset));
    let timer = time_throughput(queries, is_loss);
    comparison.add_row(format_name("probe", "throughput"), Target::None, timer);
    if storage == Storage::Loaded && max >= 20 {
        let mut outcomes = vec![Outcome::Win; QUERY_COUNT];
        let timer = time_function(QUERY_COUNT, move || {
            Ok(table.probe_many(queries, black_box(&mut outcomes))?)
        });
        comparison.add_row(format_name("probe_many", "throughput"), Target::MaxRatio(1.5), timer);
        let timer = time_probe_masks(table, QUERY_COUNT);
        comparison.add_row(format_name("probe_masks", "throughput"), Target::None, timer);
        let timer = time_winning_picks(table, &queries[..QUERY_COUNT / 8]);
        comparison.add_row(format_name("winning_picks", "throughput"), Target::None, timer);
    }
    comparison.run(ROUND_COUNT)?;

    let mut comparison = Comparison::new("flat bitset", time_latency(queries, is_loss_in_bitset));
    let timer = time_latency(queries, is_loss);
    comparison.add_row(format_name("probe", "latency"), Target::None, timer);
    comparison.run(ROUND_COUNT)
}

/// Builds a bitset in which bit `slack << max | mask` is set for a loss.
fn build_flat_bitset(max: i32, is_loss: impl Fn(Position) -> bool + Copy) -> Vec<u64> {
    let bit_count = (reach(max) as u64) << max;
    let mut bitset = vec![0; bit_count as usize / 64];
    for bit_index in 0..bit_count {
        let position = create_position(bit_index % (1 << max), (bit_index >> max) as i32);
        let bit = u64::from(position.is_some_and(is_loss));
        bitset[bit_index as usize / 64] |= bit << (bit_index % 64);
    }
    bitset
}

fn compare_distances_with_positions(
    distances: Table<&[u8]>,
    positions: Table<&[u8]>,
) -> Result<()> {
    let max = distances.max();
    let queries = &sample_positions(max, QUERY_COUNT)[..];
    let timer = time_throughput(queries, |position| positions.probe(position) == Ok(Outcome::Loss));
    let mut comparison = Comparison::new("`probe` on positions", timer);
    let timer =
        time_throughput(queries, |position| distances.probe_distance(position) == Ok(Some(3)));
    comparison.add_row(format!("`probe_distance`, table to {max}"), Target::MaxRatio(1.5), timer);
    comparison.run(ROUND_COUNT)?;

    let queries = &queries[..QUERY_COUNT / 8];
    let timer = time_winning_picks(positions, queries);
    let mut comparison = Comparison::new("`winning_picks` on positions", timer);
    let name = format!("`best_pick`, distances to {max}");
    comparison.add_row(name, Target::MaxRatio(2.5), time_best_pick(distances, queries));
    let mut labels = vec![Label::default(); queries.len()];
    let timer = time_function(queries.len(), move || {
        Ok(distances.label_positions(queries, black_box(&mut labels))?)
    });
    comparison.add_row(format!("`label_positions`, distances to {max}"), Target::None, timer);
    comparison.run(ROUND_COUNT)
}

/// Compares `best_pick` with `winning_picks` on the opening for which `best_pick` is slowest.
fn compare_slowest_opening(distances: Table<&[u8]>, positions: Table<&[u8]>) -> Result<()> {
    let max = distances.max();
    let mut slowest_seconds = 0.0;
    let mut slowest_opening = Position::opening(max, 1)?;
    for total in 1..=reach(max) {
        let queries = [Position::opening(max, total)?; 100];
        let mut timer = time_best_pick(distances, &queries);
        let samples = (0..5).map(|_| timer()).collect::<Result<Vec<_>>>()?;
        let seconds = compute_quartiles(&samples).median;
        if seconds > slowest_seconds {
            slowest_seconds = seconds;
            slowest_opening = queries[0];
        }
    }

    let queries = vec![slowest_opening; 10_000];
    let timer = time_winning_picks(positions, &queries);
    let mut comparison = Comparison::new("`winning_picks` on positions", timer);
    let name = format!("`best_pick`, slowest opening ({max}, {})", slowest_opening.remaining());
    comparison.add_row(name, Target::MaxRatio(2.5), time_best_pick(distances, &queries));
    comparison.run(ROUND_COUNT)
}

fn compare_query_with_empty_program() -> Result<()> {
    let directory = tempfile::tempdir()?;
    let mut comparison = Comparison::new("empty Rust program", time_empty_program()?);
    comparison.add_row("`query 10 11`", Target::MaxRatio(1.5), time_caniwin("query 10 11")?);
    for max in [20, 24] {
        let path = directory.path().join(format!("{max}.ciw"));
        Output::new(&path)?.save(&Job::new(Kind::Positions, max)?.run(drop)?)?;
        let mut command = create_caniwin_command("query 10 11 --table")?;
        command.arg(path);
        let name = format!("`query`, mapping positions to {max}");
        comparison.add_row(name, Target::None, time_process(command, 0));
    }
    comparison.run(201)
}
