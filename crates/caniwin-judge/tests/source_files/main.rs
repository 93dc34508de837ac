//! Judges source files in each language, as people write and store them.
//!
//! The tests that need a toolchain other than Rust are ignored. Run them with `--ignored`. The Rust
//! tests are ignored on Windows, because they also run under Wine, which has no `rustc`.

mod cpp;
mod go;
mod java;
mod javascript;
mod python;
mod runner;
mod rust;

use std::fs;
use std::time::Duration;

use caniwin_judge::{Case, Error, Failure, FailureKind, Options, Submission, Verdict};

/// Long enough for a compiler on a heavily loaded machine.
const TIMEOUT: Duration = Duration::from_secs(600);

/// A source file, and the settings to judge it with.
struct TestFile {
    name: &'static str,
    contents: Vec<u8>,
    /// The names and contents of other files in its directory.
    siblings: Vec<(&'static str, &'static str)>,
    cases: Vec<Case>,
    options: Options,
}

impl TestFile {
    /// Selects the cases of m = 1, for which `total < 2` is a correct solution.
    fn new(name: &'static str, contents: impl Into<Vec<u8>>) -> Self {
        let contents = contents.into();
        let cases = Case::up_to(1);
        let options = Options { timeout: Some(TIMEOUT), ..Options::default() };
        Self { name, contents, siblings: Vec::new(), cases, options }
    }

    fn with_max_m(self, max_m: i32) -> Self {
        Self { cases: Case::up_to(max_m), ..self }
    }

    fn with_options(self, options: Options) -> Self {
        Self { options: Options { timeout: Some(TIMEOUT), ..options }, ..self }
    }

    fn with_function(mut self, name: &str) -> Self {
        self.options.function = Some(name.to_owned());
        self
    }

    fn with_sibling(mut self, name: &'static str, contents: &'static str) -> Self {
        self.siblings.push((name, contents));
        self
    }

    /// Judges the file, and asserts that nothing is written to its directory.
    fn judge(&self) -> Result<Verdict, Error> {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join(self.name);
        fs::write(&path, &self.contents).unwrap();
        for (name, contents) in &self.siblings {
            fs::write(directory.path().join(name), contents).unwrap();
        }
        let submission = Submission::File(path);
        let result = caniwin_judge::judge(&submission, &self.cases, &self.options, &|_| ());
        assert_eq!(fs::read_dir(&directory).unwrap().count(), 1 + self.siblings.len());
        result
    }

    /// Asserts that the file is accepted, and returns the verdict's notes, one on each line.
    #[track_caller]
    fn assert_accepted(&self) -> String {
        let verdict = self.judge().unwrap_or_else(|error| panic!("{error}"));
        assert!(verdict.failure.is_none(), "{:#?} {:#?}", verdict.failure, verdict.notes);
        verdict.notes.iter().map(|note| format!("{note}\n")).collect()
    }

    /// Asserts that the file is accepted, with exactly one note for each of `expected_notes`.
    #[track_caller]
    fn assert_accepted_with_notes(&self, expected_notes: &[&str]) {
        let notes = self.assert_accepted();
        assert_eq!(notes.lines().count(), expected_notes.len(), "{notes}");
        assert_contains_all(&notes, expected_notes);
    }

    /// Asserts a failure of `expected_kind` whose text has `expected_texts` and none of the driver.
    #[track_caller]
    fn assert_rejected(&self, expected_kind: FailureKind, expected_texts: &[&str]) -> Verdict {
        let verdict = self.judge().unwrap_or_else(|error| panic!("{error}"));
        let Failure { kind, message, output, .. } = verdict.failure.as_ref().expect("a failure");
        let text = format!("{message}\n{output}");
        assert_eq!(*kind, expected_kind, "{text}");
        assert_contains_all(&text, expected_texts);
        assert_driver_is_hidden(&text);
        verdict
    }

    /// Asserts that there is no verdict, and that the error message has `expected_texts`.
    #[track_caller]
    fn assert_no_verdict(&self, expected_texts: &[&str]) {
        let message = match self.judge() {
            Ok(verdict) => panic!("expected an error, got {:#?}", verdict.failure),
            Err(error) => error.to_string(),
        };
        assert_contains_all(&message, expected_texts);
        assert_driver_is_hidden(&message);
    }
}

#[track_caller]
fn assert_contains_all(text: &str, expected_texts: &[&str]) {
    for expected_text in expected_texts {
        assert!(text.contains(expected_text), "expected {expected_text:?} in:\n{text}");
    }
}

#[track_caller]
fn assert_driver_is_hidden(text: &str) {
    let lowercase = text.replace("canIWin", "").to_lowercase();
    assert!(!lowercase.contains("caniwin") && !lowercase.contains("<judge>"), "{text}");
}

/// Checks that a crash and a compile error are reported at their position in the user's file.
struct ErrorPositionTest {
    file_name: &'static str,
    /// A correct solution for m = 1 that prints `seen TOTAL`, and runs `STATEMENT` for a total of 5.
    template: &'static str,
    /// How the toolchain prints the position of `STATEMENT`.
    expected_position: &'static str,
    crashing_statement: &'static str,
    invalid_statement: &'static str,
}

impl ErrorPositionTest {
    #[track_caller]
    fn run(&self) {
        let create_file = |statement| {
            TestFile::new(self.file_name, self.template.replace("STATEMENT", statement))
        };
        let crash_texts = ["Crash for m = 1, total = 5", "seen 5", self.expected_position];
        create_file(self.crashing_statement).assert_rejected(FailureKind::Crash, &crash_texts);
        create_file(self.invalid_statement)
            .assert_rejected(FailureKind::CompileError, &[self.expected_position]);
    }
}
