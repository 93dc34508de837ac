//! Seeded random inputs.

use std::io::{BufWriter, Write};
use std::iter;

use anyhow::Result;
use caniwin::{Pool, Position, reach};
use fastrand::Rng;
use tempfile::NamedTempFile;

pub fn create_rng() -> Rng {
    Rng::with_seed(464)
}

/// Returns the position with that `mask` and `slack`, or `None` if nothing would remain.
pub fn create_position(mask: u64, slack: i32) -> Option<Position> {
    let pool = Pool::from_bits(mask);
    (slack < pool.sum()).then(|| Position::new(pool, pool.sum() - slack))
}

/// Samples uniformly from the positions that a table to m = `max` stores.
pub fn sample_positions(max: i32, count: usize) -> Vec<Position> {
    let mut rng = create_rng();
    let sample_position = || create_position(rng.u64(..1 << max), rng.i32(0..reach(max)));
    iter::repeat_with(sample_position).flatten().take(count).collect()
}

/// An unfinished game of LeetCode's rules.
pub struct GameInProgress {
    pub m: i32,
    pub total: i32,
    pub picks: Vec<i32>,
}

/// Samples games with m up to 20, a reachable total, and picks that add up to less than the total.
pub fn sample_games(count: usize) -> Vec<GameInProgress> {
    let mut rng = create_rng();
    let sample_game = || {
        let m = rng.i32(1..=20);
        let total = rng.i32(1..=reach(m));
        let mut picks = Vec::from_iter(1..=m);
        rng.shuffle(&mut picks);
        picks.truncate(rng.usize(..picks.len()));
        while picks.iter().sum::<i32>() >= total {
            picks.pop();
        }
        GameInProgress { m, total, picks }
    };
    iter::repeat_with(sample_game).take(count).collect()
}

/// Writes `games` to a temporary file as JSON Lines.
pub fn write_games_file(games: &[GameInProgress]) -> Result<NamedTempFile> {
    let format_record = |GameInProgress { m, total, picks }: &GameInProgress| {
        format!(r#"{{"m":{m},"total":{total},"picks":{picks:?}}}"#)
    };
    write_lines_file(games.iter().map(format_record))
}

pub fn write_lines_file(lines: impl IntoIterator<Item = String>) -> Result<NamedTempFile> {
    let mut writer = BufWriter::new(NamedTempFile::new()?);
    for line in lines {
        writeln!(writer, "{line}")?;
    }
    Ok(writer.into_inner()?)
}

/// One of the file formats that `caniwin batch` reads.
pub struct QueryFormat {
    pub name: &'static str,
    header: Option<&'static str>,
    /// The text of one query, with the placeholders `$m` and `$total`.
    template: &'static str,
    pub million_queries: usize,
    /// The target for the time of `batch` divided by the time of `wc -w`.
    pub max_ratio: f64,
}

const PLAIN_FORMAT: QueryFormat = QueryFormat {
    name: "plain",
    header: None,
    template: "$m $total",
    million_queries: 10,
    max_ratio: 1.0,
};

const DEFAULT_FORMAT: QueryFormat =
    QueryFormat { million_queries: 5, max_ratio: 3.0, ..PLAIN_FORMAT };

pub const QUERY_FORMATS: [QueryFormat; 7] = [
    PLAIN_FORMAT,
    QueryFormat { name: "LeetCode", template: "$m\n$total", ..DEFAULT_FORMAT },
    QueryFormat { name: "CSV", header: Some("m,total"), template: "$m,$total", ..DEFAULT_FORMAT },
    QueryFormat {
        name: "wide CSV",
        header: Some("note;target;max;expected\r"),
        template: "\"a; b\";$total;$m;TRUE\r",
        ..DEFAULT_FORMAT
    },
    QueryFormat { name: "`name = value`", template: "m = $m, total = $total", ..DEFAULT_FORMAT },
    QueryFormat {
        name: "statement",
        template: "Input: maxChoosableInteger = $m, desiredTotal = $total\nOutput: true\n",
        million_queries: 2,
        ..DEFAULT_FORMAT
    },
    QueryFormat { name: "JSON Lines", template: r#"{"m":$m,"total":$total}"#, ..DEFAULT_FORMAT },
];

impl QueryFormat {
    /// Writes a temporary file of random openings in LeetCode's range.
    pub fn write_file(&self) -> Result<NamedTempFile> {
        let mut rng = create_rng();
        let format_query = || {
            let m = rng.i32(1..=20).to_string();
            let total = rng.i32(0..=300).to_string();
            self.template.replace("$m", &m).replace("$total", &total)
        };
        let queries = iter::repeat_with(format_query).take(self.million_queries * 1_000_000);
        write_lines_file(self.header.map(str::to_owned).into_iter().chain(queries))
    }
}
