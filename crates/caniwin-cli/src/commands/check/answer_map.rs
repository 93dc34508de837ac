//! Shows which of the small cases a solution answers wrongly.

use std::collections::BTreeMap;
use std::io::{self, Write};

use caniwin_judge::{Case, TotalRange};

/// The number of totals in the grid. It exceeds the sum of `1..=m` for every row.
const COLUMN_COUNT: usize = 41;
const COLUMNS_PER_LABEL: usize = 5;
const RANGE_LABELS: [(TotalRange, &str); 4] = [
    (TotalRange::Zero, "total 0"),
    (TotalRange::UpToM, "totals up to m"),
    (TotalRange::UpToSum, "up to the sum"),
    (TotalRange::BeyondSum, "beyond the sum"),
];

/// Writes the number of wrong `answers` in each range of totals, and a grid of them.
pub fn write_answer_map(writer: &mut impl Write, answers: &BTreeMap<Case, bool>) -> io::Result<()> {
    let Some(&Case { m: max_m, total: max_total }) = answers.keys().last() else { return Ok(()) };
    if answers.iter().all(|(case, &answer)| answer == case.expected_answer()) {
        return writeln!(
            writer,
            "\nUp to m = {max_m} and a total of {max_total}, every answer is right."
        );
    }
    writeln!(writer, "\nIts answers up to m = {max_m}:")?;
    write_range_summary(writer, answers)?;
    write_grid(writer, answers, max_m)
}

fn write_range_summary(writer: &mut impl Write, answers: &BTreeMap<Case, bool>) -> io::Result<()> {
    for (total_range, label) in RANGE_LABELS {
        let in_range = answers.iter().filter(|(case, _)| case.total_range() == total_range);
        let case_count = in_range.clone().count();
        match in_range.filter(|&(case, &answer)| answer != case.expected_answer()).count() {
            0 => writeln!(writer, "  {label:<16}all right")?,
            wrong_count => writeln!(writer, "  {label:<16}{wrong_count} of {case_count} wrong")?,
        }
    }
    Ok(())
}

fn write_grid(
    writer: &mut impl Write,
    answers: &BTreeMap<Case, bool>,
    max_m: i32,
) -> io::Result<()> {
    let column_labels: String = (0..COLUMN_COUNT)
        .step_by(COLUMNS_PER_LABEL)
        .map(|total| format!("{total:<COLUMNS_PER_LABEL$}"))
        .collect();
    writeln!(writer, "\n  total  {}", column_labels.trim_end())?;
    for m in 1..=max_m {
        let row: String = answers
            .range(Case { m, total: 0 }..)
            .take(COLUMN_COUNT)
            .map(|(&case, &answer)| get_cell_symbol(case, answer))
            .collect();
        writeln!(writer, "  m = {m}  {row}")?;
    }
    writeln!(writer, "  T: true, but should be false. F: false, but should be true.")
}

fn get_cell_symbol(case: Case, answer: bool) -> char {
    match (answer, case.expected_answer()) {
        (true, false) => 'T',
        (false, true) => 'F',
        _ => '.',
    }
}
