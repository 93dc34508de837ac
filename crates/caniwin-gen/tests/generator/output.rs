//! Saving tables, and the paths that `Output` refuses before any work is done.

use std::assert_matches;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use caniwin::Kind;
use caniwin_gen::{Error, Job, Output};

use crate::generate_bytes;

fn assert_refused_as_invalid(path: &Path) {
    for result in [Output::new(path), Output::forced(path)] {
        assert_eq!(result.unwrap_err().kind(), ErrorKind::InvalidInput, "{}", path.display());
    }
}

/// The last of these is large enough to be written in several segments.
const SAVED_TABLES: [(Kind, i32); 3] =
    [(Kind::Openings, 10), (Kind::Positions, 10), (Kind::Distances, 21)];

#[test]
fn run_and_save_writes_the_bytes_that_run_returns() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("table.ciw");
    for (kind, max) in SAVED_TABLES {
        Job::new(kind, max).unwrap().run_and_save(&Output::new(&path).unwrap(), drop).unwrap();
        assert!(fs::read(&path).unwrap() == generate_bytes(kind, max), "{kind} to m = {max}");
        assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
    }
}

#[test]
fn run_and_save_keeps_a_file_that_appeared_after_validation() {
    for (kind, max) in SAVED_TABLES {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("table.ciw");
        let output = Output::new(&path).unwrap();
        fs::write(&path, "notes").unwrap();

        let result = Job::new(kind, max).unwrap().run_and_save(&output, drop);
        assert_matches!(result, Err(Error::Save(error)) if error.kind() == ErrorKind::AlreadyExists);
        assert_eq!(fs::read_to_string(&path).unwrap(), "notes");
        assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
    }
}

#[test]
fn path_that_does_not_end_in_a_file_name_is_refused() {
    let directory = tempfile::tempdir().unwrap();
    let table = generate_bytes(Kind::Openings, 5);
    let existing_path = directory.path().join("existing.ciw");
    Output::new(&existing_path).unwrap().save(&table).unwrap();

    for name in ["new.ciw", "existing.ciw"] {
        for suffix in ["/", "//", "/.", "/./", "/.."] {
            assert_refused_as_invalid(&directory.path().join(format!("{name}{suffix}")));
        }
    }
    assert_refused_as_invalid(directory.path());
    assert_refused_as_invalid(Path::new(""));

    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
    assert_eq!(fs::read(existing_path).unwrap(), table);
}

#[cfg(unix)]
#[test]
fn symlink_whose_target_ends_in_a_separator_is_refused() {
    let directory = tempfile::tempdir().unwrap();
    let link_path = directory.path().join("link.ciw");
    std::os::unix::fs::symlink("missing.ciw/", &link_path).unwrap();
    assert_refused_as_invalid(&link_path);
}

#[cfg(unix)]
#[test]
fn file_name_that_the_file_system_rejects_is_refused() {
    let directory = tempfile::tempdir().unwrap();
    let long_path = directory.path().join("x".repeat(300));
    assert_eq!(Output::new(long_path).unwrap_err().kind(), ErrorKind::InvalidFilename);
    assert_refused_as_invalid(&directory.path().join("x\0.ciw"));
}
