//! Formats a verdict as text and as JSON.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use caniwin::{Analysis, Outcome};
use caniwin_judge::{Bug, Case, Diagnosis, Failure, FailureKind, Note, Verdict};
use serde_json::json;

use super::answer_map::write_answer_map;
use super::{Args, hints};
use crate::output::BOLD;
use crate::output::analysis::{describe_outcome, write_best_line};

const SLOWEST_CASE_COUNT: usize = 3;
/// The text lists the slowest cases only if one of them took longer than this.
const SLOW_CASE_THRESHOLD: Duration = Duration::from_millis(100);

pub struct Report<'a> {
    pub verdict: &'a Verdict,
    /// The analysis of the wrongly answered case, unless there was not enough memory for it.
    pub analysis: Option<&'a Analysis>,
    pub args: &'a Args,
}

impl Report<'_> {
    /// Returns the verdict as text with ANSI styles.
    pub fn format_text(&self) -> Result<String> {
        let mut text = Vec::new();
        match &self.verdict.failure {
            Some(failure) => self.write_failure(&mut text, failure)?,
            None => writeln!(text, "All {} cases agree.", self.verdict.case_count)?,
        }
        if let Some(diagnosis) = &self.verdict.diagnosis {
            write_diagnosis(&mut text, diagnosis)?;
        }
        if !self.verdict.notes.is_empty() {
            writeln!(text, "\n{}", self.format_notes().join("\n"))?;
        }
        if let Some(hint) = hints::get_notes_hint(self.verdict) {
            writeln!(text, "{hint}")?;
        }
        Ok(String::from_utf8(text)?)
    }

    /// Returns the verdict as one line of JSON.
    pub fn format_json(&self) -> Result<String> {
        let verdict = self.verdict;
        let failure = verdict.failure.as_ref();
        let failed_case = failure.and_then(|failure| failure.case);
        let bug_names: Vec<&str> = get_bugs(verdict).iter().map(|bug| bug.name).collect();
        let slowest_cases: Vec<_> = self
            .get_slowest_cases()
            .map(|(case, time)| {
                json!({ "m": case.m, "total": case.total, "seconds": time.as_secs_f64() })
            })
            .collect();
        let message = anstream::adapter::strip_str(self.format_text()?.trim_end()).to_string();
        let object = json!({
            "verdict": failure.map_or(json!("accepted"), |failure| json!(failure.kind)),
            "cases": verdict.case_count,
            "case": failed_case,
            "expected": failed_case.map(Case::expected_answer),
            "got": get_wrong_case(verdict).map(|case| !case.expected_answer()),
            "line": self.analysis.map(|analysis| &analysis.line),
            "state_leaks": matches!(verdict.diagnosis, Some(Diagnosis::StateLeak)),
            "mistake": bug_names.first(),
            "mistakes": bug_names,
            "notes": self.format_notes(),
            "output": failure.map_or("", |failure| &failure.output),
            "message": message,
            "seconds": verdict.run_time.as_secs_f64(),
            "slowest": slowest_cases,
        });
        Ok(format!("{object}\n"))
    }

    /// Returns the total time and the slowest cases, if the solution is slow and not otherwise wrong.
    pub fn format_times(&self) -> Option<String> {
        let Verdict { failure, run_time, case_times, .. } = self.verdict;
        let &(_, longest_time) = case_times.first()?;
        let is_wrong = failure.as_ref().is_some_and(|failure| failure.kind != FailureKind::Timeout);
        if longest_time <= SLOW_CASE_THRESHOLD || is_wrong {
            return None;
        }
        let rows: String = self
            .get_slowest_cases()
            .map(|(case, time)| format!("\n  {time:>8.1?}  {case}"))
            .collect();
        Some(format!("Time: {run_time:.2?}. The slowest cases:{rows}"))
    }

    fn get_slowest_cases(&self) -> impl Iterator<Item = &(Case, Duration)> {
        self.verdict.case_times.iter().take(SLOWEST_CASE_COUNT)
    }

    fn format_notes(&self) -> Vec<String> {
        self.verdict.notes.iter().map(Note::to_string).collect()
    }

    fn write_failure(&self, writer: &mut impl Write, failure: &Failure) -> io::Result<()> {
        if let Some(case) = get_wrong_case(self.verdict) {
            writeln!(writer, "{BOLD}{}{BOLD:#}", failure.message)?;
            self.write_perfect_play(writer, case)?;
        } else {
            writeln!(writer, "{}", failure.message)?;
        }
        if let Some(hint) = hints::get_failure_hint(&failure.reason, self.args) {
            writeln!(writer, "{hint}")?;
        }
        write_captured_output(writer, failure)
    }

    /// Writes the line of play that justifies the expected answer to `case`.
    fn write_perfect_play(&self, writer: &mut impl Write, case: Case) -> io::Result<()> {
        let Case { m, total } = case;
        let Some(analysis) = self.analysis else {
            return writeln!(writer, "For the line of play, run `caniwin analyze {m} {total}`.");
        };
        writeln!(writer, "{}", describe_outcome(analysis, 0))?;
        write_best_line(writer, &analysis.line, &[])?;
        if analysis.outcome == Outcome::Draw {
            writeln!(writer, "All the numbers add up to {}.", case.pool_sum())?;
        } else if !analysis.line.is_empty() {
            writeln!(writer, "`caniwin analyze {m} {total}` shows the other picks.")?;
        }
        Ok(())
    }
}

/// Returns the failing case if the failure is a wrong answer.
pub fn get_wrong_case(verdict: &Verdict) -> Option<Case> {
    verdict.failure.as_ref().filter(|failure| failure.kind == FailureKind::WrongAnswer)?.case
}

fn get_bugs(verdict: &Verdict) -> &[Bug] {
    match &verdict.diagnosis {
        Some(Diagnosis::WrongAnswers { bugs, .. }) => bugs,
        _ => &[],
    }
}

fn write_captured_output(writer: &mut impl Write, failure: &Failure) -> io::Result<()> {
    if !failure.output.is_empty() && failure.case.is_some() {
        writeln!(writer, "\nThis case printed:")?;
    }
    failure.output.lines().try_for_each(|line| writeln!(writer, "  {line}"))
}

fn write_diagnosis(writer: &mut impl Write, diagnosis: &Diagnosis) -> io::Result<()> {
    match diagnosis {
        Diagnosis::Nondeterministic => writeln!(
            writer,
            "\nRepeated runs give different results: {BOLD}it answers as if at random{BOLD:#}."
        ),
        Diagnosis::StateLeak => writeln!(
            writer,
            "\nThis case passes on its own, and fails after the others: {BOLD}state leaks between \
             cases{BOLD:#}. Look for a memo that is static, global, a class attribute or a default \
             argument."
        ),
        Diagnosis::WrongAnswers { answers, bugs, second_failure } => {
            write_answer_map(writer, answers)?;
            for bug in bugs {
                writeln!(writer, "\n{BOLD}{}{BOLD:#}", bug.advice)?;
            }
            if let Some(failure) = second_failure {
                writeln!(writer, "\nIt also failed while its other answers were collected.")?;
                writeln!(writer, "{}", failure.message)?;
                write_captured_output(writer, failure)?;
            }
            Ok(())
        }
    }
}
