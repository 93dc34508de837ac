//! `caniwin check`: judges a solution, given as a source file or as a command.

mod answer_map;
mod hints;
mod report;

use std::env;
use std::ffi::OsString;
use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow};
use bytesize::ByteSize;
use caniwin::{Analysis, Game};
use caniwin_judge::{Case, Error, Options, Progress, Submission, Verdict, signals, strong};
use caniwin_solve::Solver;
use clap::{ArgGroup, ValueHint};

use self::report::Report;
use crate::commands::export::CaseRange;
use crate::exit_status;
use crate::output::{print_to_stderr, progress};

const QUICK_CASE_COUNT: usize = 50;

#[derive(clap::Args)]
#[command(group = ArgGroup::new("solution").required(true))]
#[command(
    override_usage = "caniwin check [OPTIONS] <FILE>\n       caniwin check [OPTIONS] -- <COMMAND>..."
)]
#[command(after_help = "\
FILE is a solution in the form that LeetCode accepts. COMMAND must read lines of `M TOTAL` and print
true, false, 1 or 0 for each. The solution runs with your permissions, without a sandbox.

Examples:
  caniwin check solution.py
  caniwin check Solution.java --quick --case-limit 2
  caniwin check attempts.cpp --function canIWin2
  caniwin check --max 12 -- ruby solution.rb")]
pub struct Args {
    /// Source file in Python, C++, Java, JavaScript, Go or Rust
    #[arg(group = "solution", value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// Function to judge if FILE has several, such as canIWin2 or Memoised.canIWin
    #[arg(long, value_name = "NAME", conflicts_with = "command")]
    function: Option<String>,
    #[command(flatten)]
    case_range: CaseRange,
    /// Run only the 50 cases of `export --strong 50`
    #[arg(long)]
    quick: bool,
    /// Time limit for one case. With this option, a command must flush each answer
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    case_limit: Option<Duration>,
    /// Maximum wait for an answer [default: 900, tripled for each m above 20] or for a compiler
    /// [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// Memory limit for one case, such as 500MB [default: 2GiB for a file, doubled for each m above
    /// 20, and at most 3/4 of the available memory]
    #[arg(long, value_name = "SIZE")]
    memory: Option<ByteSize>,
    /// Number of solution processes to run in parallel [default: the number of cores for a file,
    /// and 1 for a command]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print the verdict as one JSON object
    #[arg(long)]
    json: bool,
    /// Program in any language, and its arguments. It is started without a shell
    #[arg(last = true, group = "solution", value_hint = ValueHint::CommandWithArguments)]
    command: Vec<OsString>,
}

impl Args {
    fn list_cases(&self) -> Vec<Case> {
        let cases = self.case_range.list_cases();
        if self.quick { strong::choose(&cases, QUICK_CASE_COUNT) } else { cases }
    }

    fn to_submission(&self) -> Submission {
        match &self.file {
            Some(path) => Submission::File(path.clone()),
            None => Submission::Command(self.command.clone()),
        }
    }

    fn to_options(&self) -> Options {
        // The variable that limits the threads of the other subcommands also applies to a file.
        let thread_limit = env::var("RAYON_NUM_THREADS").ok().and_then(|text| text.parse().ok());
        Options {
            timeout: self.timeout,
            case_limit: self.case_limit,
            memory: self.memory.map(|size| size.as_u64()),
            jobs: self.jobs.or(thread_limit.filter(|_| self.file.is_some())),
            function: self.function.clone(),
        }
    }
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a positive number of seconds")
}

pub fn run(args: &Args) -> Result<ExitCode> {
    signals::install_handlers()?;
    let (verdict, analysis) = match judge_and_analyze(args) {
        Ok(result) => result,
        Err(Error::Interrupted(signal)) => return Ok(ExitCode::from(signal.exit_status)),
        Err(error) => {
            let hint = hints::get_error_hint(&error, args).map(|hint| format!("\n{hint}"));
            // A new error, so that an I/O error in the chain is never taken for a closed stdout.
            return Err(anyhow!("{:#}{}", anyhow!(error), hint.unwrap_or_default()));
        }
    };

    let report = Report { verdict: &verdict, analysis: analysis.as_ref(), args };
    let output = if args.json { report.format_json()? } else { report.format_text()? };
    let write_result = anstream::stdout().write_all(output.as_bytes());
    // Times go to standard error, so that standard output is the same on every run.
    if !args.json
        && let Some(times) = report.format_times()
    {
        print_to_stderr(times);
    }
    if verdict.failure.is_some() {
        // A closed pipe counts as success, so `write_result` must not replace this status.
        return Ok(ExitCode::from(exit_status::CHECK_FAILED));
    }
    write_result?;
    Ok(ExitCode::SUCCESS)
}

/// Returns the verdict and, after a wrong answer, the analysis of the failing case.
fn judge_and_analyze(args: &Args) -> Result<(Verdict, Option<Analysis>), Error> {
    let verdict = judge_with_progress_bar(args)?;
    let analysis = report::get_wrong_case(&verdict).and_then(analyze_case);
    signals::ensure_not_interrupted()?;
    Ok((verdict, analysis))
}

fn judge_with_progress_bar(args: &Args) -> Result<Verdict, Error> {
    let cases = args.list_cases();
    let bar = progress::create_bar("Checking".to_owned(), "{pos}/{len} cases");
    bar.set_length(cases.len() as u64);
    let observer = |progress| match progress {
        Progress::Answered => bar.inc(1),
        Progress::Waiting(wait) => bar.suspend(|| match hints::get_wait_hint(&wait, args) {
            Some(hint) => print_to_stderr(format_args!("{wait} {hint}")),
            None => print_to_stderr(wait),
        }),
    };
    caniwin_judge::judge(&args.to_submission(), &cases, &args.to_options(), &observer)
}

/// Returns `None` if there is not enough memory to solve `case`, or if a signal arrives.
fn analyze_case(case: Case) -> Option<Analysis> {
    let mut report_progress = progress::create_reporter("Finding the line of play".to_owned());
    let mut solver = Solver::new().with_progress(move |progress| {
        report_progress(progress);
        match signals::ensure_not_interrupted() {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    });
    solver.analyze(&Game::new(case.m, case.total).ok()?, &[]).ok()
}
