//! Runs timers in rounds that alternate with their baseline.

use anyhow::Result;

use crate::report::{Target, print_row};
use crate::timer::Timer;

/// A baseline, and the rows that are measured against it.
pub struct Comparison<'a> {
    baseline_name: &'a str,
    baseline_timer: Timer<'a>,
    rows: Vec<Row<'a>>,
}

struct Row<'a> {
    name: String,
    target: Target,
    timer: Timer<'a>,
    samples: Vec<f64>,
}

impl<'a> Comparison<'a> {
    pub fn new(baseline_name: &'a str, baseline_timer: Timer<'a>) -> Self {
        Self { baseline_name, baseline_timer, rows: Vec::new() }
    }

    pub fn add_row(&mut self, name: impl Into<String>, target: Target, timer: Timer<'a>) {
        self.rows.push(Row { name: name.into(), target, timer, samples: Vec::new() });
    }

    /// Measures and prints the rows.
    ///
    /// Each round runs the baseline and then every row once, so that no timer benefits from a CPU
    /// cache that it has just filled.
    pub fn run(mut self, round_count: usize) -> Result<()> {
        let mut baseline_samples = Vec::new();
        for _ in 0..round_count {
            baseline_samples.push((self.baseline_timer)()?);
            for row in &mut self.rows {
                row.samples.push((row.timer)()?);
            }
        }
        for row in &self.rows {
            print_row(&row.name, &row.samples, self.baseline_name, &baseline_samples, row.target);
        }
        Ok(())
    }
}
