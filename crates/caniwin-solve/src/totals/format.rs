//! Formats [`Totals`] as a summary, and as a strategy sheet that fits one screen.

use std::fmt;

use caniwin::{Outcome, Pick};

use super::runs::{Run, format_list, format_runs, group_into_runs};
use super::{Rows, Totals};
use crate::Period;

const SCREEN_WIDTH: usize = 80;
/// The most lines that the table of picks may take.
const MAX_TABLE_LINES: usize = 24;
/// More cells than fit in the table, because a cell is at least 5 characters wide.
const MAX_CELLS: usize = MAX_TABLE_LINES * SCREEN_WIDTH / 5;
const COLUMN_GAP: &str = "  ";

/// An entry of the table: consecutive totals that show the same text.
struct Cell {
    totals: Run,
    text: String,
}

impl Totals {
    /// Describes the losing totals and the draws in one or two sentences. For a game with reuse, it
    /// describes their repeating pattern.
    pub fn summary(&self) -> String {
        if let Some(period) = self.period() {
            return self.describe_period(period);
        }
        let last_total = self.last_total;
        let mut summary = match format_list(&mut self.iter_runs(Outcome::Loss), "and") {
            Some(losses) => format!("Up to {last_total}, the first player loses at {losses}."),
            None => format!("Up to {last_total}, the first player never loses."),
        };
        if matches!(self.rows, Rows::Listed(_))
            && let Some(Run { first, .. }) = self.iter_runs(Outcome::Draw).next()
        {
            summary += &format!(" From {first} on, nobody can reach the total: a draw.");
        }
        summary
    }

    /// Returns the last total that has its own row. Larger totals have an equal row.
    fn get_last_distinct_total(&self) -> i32 {
        match &self.rows {
            Rows::Listed(rows) => rows.len() as i32,
            Rows::Subtraction(_) => self.last_total,
        }
    }

    /// Returns the largest total that the row of `total` stands for.
    fn get_row_end(&self, total: i32) -> i32 {
        if total == self.get_last_distinct_total() { self.last_total } else { total }
    }

    /// Iterates over the runs of totals that have `outcome`.
    fn iter_runs(&self, outcome: Outcome) -> impl Iterator<Item = Run> {
        let totals = 1..=self.get_last_distinct_total();
        group_into_runs(totals.filter(move |&total| self.get_outcome(total) == outcome))
            .map(|run| Run { last: self.get_row_end(run.last), ..run })
    }

    fn describe_period(&self, Period { start, length }: Period) -> String {
        let is_lost = |total: i32| self.get_outcome(total) == Outcome::Loss;
        let is_losing_remainder =
            |&remainder: &i32| is_lost(start + (remainder - start).rem_euclid(length));
        let mut losing_remainders = group_into_runs((0..length).filter(is_losing_remainder));
        let pattern = match format_list(&mut losing_remainders, "or").unwrap_or_default().as_str() {
            "0" => format!("every multiple of {length}"),
            remainders => format!("every total that leaves {remainders} when divided by {length}"),
        };
        let mut early_losses = group_into_runs((1..start).filter(|&total| is_lost(total)));
        match format_list(&mut early_losses, "and") {
            Some(losses) => {
                format!("The first player loses at {losses}, and from {start} on at {pattern}.")
            }
            None if start > 1 => format!("From {start} on, the first player loses at {pattern}."),
            None => format!("The first player loses at {pattern}."),
        }
    }

    /// Returns the period of the winning picks. They depend on the outcomes one pick lower, so they
    /// can start to repeat later than the outcomes, by up to the largest number.
    fn find_period_of_picks(&self) -> Option<Period> {
        let Rows::Subtraction(outcomes) = &self.rows else { return None };
        let Period { start, length } = outcomes.period?;
        let is_aperiodic = |&total: &i32| {
            self.create_row(total).winning_picks != self.create_row(total + length).winning_picks
        };
        let last_aperiodic = (start..start + outcomes.get_largest_number()).rfind(is_aperiodic);
        Some(Period { start: last_aperiodic.map_or(start, |total| total + 1), length })
    }

    /// Returns the first [`MAX_CELLS`] cells for the totals up to `end_total`. `format_picks` gives
    /// the text of a total that is won.
    fn create_cells(&self, end_total: i32, format_picks: fn(&[Pick]) -> String) -> Vec<Cell> {
        let mut cells: Vec<Cell> = Vec::new();
        for total in 1..=end_total {
            let row = self.create_row(total);
            let text = match row.outcome {
                Outcome::Win => format_picks(&row.winning_picks),
                outcome => outcome.to_string(),
            };
            let last = self.get_row_end(total);
            if let Some(cell) = cells.last_mut().filter(|cell| cell.text == text) {
                cell.totals.last = last;
            } else if cells.len() < MAX_CELLS {
                cells.push(Cell { totals: Run { first: total, last }, text });
            } else {
                break;
            }
        }
        cells
    }

    /// Writes the winning picks of the totals up to `end_total`, or as much of them as fits.
    fn write_table(&self, f: &mut fmt::Formatter<'_>, end_total: i32) -> fmt::Result {
        let format_all_picks = |picks: &[Pick]| format_runs(&mut group_picks(picks)).join(" ");
        if let Some(table) = format_columns(&self.create_cells(end_total, format_all_picks)) {
            return write!(f, "\nThe winning first picks at each total:\n{table}");
        }

        writeln!(f, "\nThe smallest winning first pick at each total:")?;
        let cells = self.create_cells(end_total, |picks| picks[0].get().to_string());
        for cell_count in (1..=cells.len()).rev() {
            let Some(table) = format_columns(&cells[..cell_count]) else { continue };
            f.write_str(&table)?;
            if let Some(omitted) = cells.get(cell_count) {
                writeln!(f, "The totals from {} on do not fit here.", omitted.totals.first)?;
            }
            break;
        }
        Ok(())
    }
}

fn group_picks(picks: &[Pick]) -> impl Iterator<Item = Run> {
    group_into_runs(picks.iter().map(|pick| pick.get()))
}

/// Lays out `cells` in column-major order; `None` if they do not fit one screen.
fn format_columns(cells: &[Cell]) -> Option<String> {
    let totals_width = cells.iter().map(|cell| cell.totals.to_string().len()).max()?;
    let text_width = cells.iter().map(|cell| cell.text.len()).max()?;
    let column_width = totals_width + ": ".len() + text_width + COLUMN_GAP.len();
    // The last column needs no gap.
    let column_count = (SCREEN_WIDTH + COLUMN_GAP.len()) / column_width;
    if cells.len() > column_count * MAX_TABLE_LINES {
        return None;
    }

    let line_count = cells.len().div_ceil(column_count);
    let mut table = String::new();
    for line_index in 0..line_count {
        for Cell { totals, text } in cells[line_index..].iter().step_by(line_count) {
            let totals = totals.to_string();
            table += &format!("{totals:>totals_width$}: {text:text_width$}{COLUMN_GAP}");
        }
        table.truncate(table.trim_end().len());
        table.push('\n');
    }
    Some(table)
}

/// Writes `text`, wrapped between words at [`SCREEN_WIDTH`].
fn write_paragraph(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    let mut unwritten = text;
    while let Some(line_end) = unwritten.get(..=SCREEN_WIDTH).and_then(|line| line.rfind(' ')) {
        writeln!(f, "{}", &unwritten[..line_end])?;
        unwritten = &unwritten[line_end + 1..];
    }
    writeln!(f, "{unwritten}")
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_paragraph(f, &self.summary())?;
        let total = self.last_total;
        let Some(row) = self.get(total) else { return Ok(()) };
        match format_list(&mut group_picks(&row.winning_picks), "or") {
            Some(picks) => {
                write_paragraph(f, &format!("The total {total} is won by picking {picks}."))?;
            }
            None => writeln!(f, "The total {total} is a {}.", row.outcome)?,
        }

        match self.find_period_of_picks() {
            Some(Period { start, length }) if length <= total - start => {
                self.write_table(f, start + length - 1)?;
                writeln!(f, "From {start} on, the sheet repeats every {length} totals.")
            }
            _ => self.write_table(f, self.get_last_distinct_total()),
        }
    }
}
