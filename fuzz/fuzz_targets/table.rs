//! Opens arbitrary bytes as a table and runs every query on it. No input may cause a panic.

#![no_main]

use caniwin::format::{HEADER_LEN, Layout, TrieLevel};
use caniwin::{Kind, Label, Outcome, Pool, Position, Table, reach};

/// `analyze` and `best_pick` search on a table of positions, which is too slow for larger pools.
const MAX_POOL_LEN_FOR_SEARCH: usize = 12;
/// The fuzzer skips a layout with a longer body, in bytes, to keep each run fast.
const MAX_BODY_LEN: u64 = 100_000;

/// The raw `(pool_mask, remaining)` of each query, before they are reduced to the table's range.
type RawQueries = [(u32, u16); 4];
/// The raw `(index_bits, entry_bits, node_count)` of each trie level.
type RawLevels = [(u8, u8, u8); 4];
/// `(queries, kind_selector, max, levels, bytes)`.
type Input<'a> = (RawQueries, u8, u8, RawLevels, &'a [u8]);

fn call_all_queries(table: &Table<&[u8]>, queries: RawQueries) {
    for (raw_mask, raw_remaining) in queries {
        // The ranges include one number beyond the table, and one amount beyond the pool's sum.
        let pool = Pool::from_bits(u64::from(raw_mask) % (2 << table.max()));
        let position = Position::new(pool, i32::from(raw_remaining) % (pool.sum() + 2));
        let _ = table.can_i_win((raw_mask % 50) as i32, raw_remaining.into());
        let _ = table.probe(position);
        let _ = table.probe_distance(position);
        let _ = table.probe_many(&[position], &mut [Outcome::Draw]);
        let _ = table.label_positions(&[position], &mut [Label::default()]);
        let _ = table.sound_pick(position);
        let _ = table.read_leaf_bits(raw_mask, raw_remaining.into());
        let _ = table.read_distance_entries(raw_mask, raw_remaining.into(), &mut [0; 40]);
        if table.kind() == Kind::Distances || pool.len() <= MAX_POOL_LEN_FOR_SEARCH {
            let _ = table.best_pick(position);
            let _ = table.analyze(position);
        }
    }
}

/// Builds a layout from raw values. It may still be invalid.
fn build_layout(kind_selector: u8, max: u8, raw_levels: RawLevels) -> Layout {
    let kind = match kind_selector % 3 {
        0 => return Layout { kind: Kind::Openings, max, levels: Default::default() },
        1 => Kind::Positions,
        _ => Kind::Distances,
    };
    let mut levels = raw_levels.map(|(index_bits, entry_bits, node_count)| TrieLevel {
        index_bits,
        entry_bits,
        node_count: node_count.into(),
    });
    levels[0].node_count = reach(max.into()) as u32;
    Layout { kind, max, levels }
}

libfuzzer_sys::fuzz_target!(|input: Input<'_>| {
    let (queries, kind_selector, max, raw_levels, bytes) = input;
    for table in [Table::new(bytes), Table::new_header_only(bytes)].iter().flatten() {
        call_all_queries(table, queries);
    }

    // Mutation rarely produces a valid header, so also use `bytes` as the body under a valid one.
    let layout = build_layout(kind_selector, max, raw_levels);
    if let Some(body_len @ ..MAX_BODY_LEN) = layout.body_len() {
        let mut table_bytes = [&[0; HEADER_LEN], bytes].concat();
        table_bytes.resize(HEADER_LEN + body_len as usize, 0);
        layout.write_header(&mut table_bytes).unwrap();
        call_all_queries(&Table::new(&table_bytes[..]).unwrap(), queries);
    }
});
