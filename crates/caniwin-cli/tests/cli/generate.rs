//! `generate`, including failures while it solves or saves.

use std::fs;

use caniwin_tables::{DISTANCES_20, OPENINGS_20, POSITIONS_20};

use crate::spawn_piped;
use crate::table_directory::TableDirectory;

const GENERATE_OPENINGS: &str = "generate openings --max 20 --out table.ciw";

#[test]
fn output_equals_the_committed_tables() {
    let directory = TableDirectory::with_contents(b"");
    for (arguments, expected) in [
        ("openings --threads 1", &OPENINGS_20[..]),
        ("positions --threads 3", &POSITIONS_20[..]),
        ("distances", &DISTANCES_20[..]),
    ] {
        directory
            .run_caniwin(&format!("generate {arguments} --max 20 --out table.ciw"))
            .assert_quiet_success();
        directory.assert_only_table_is(expected);
    }
}

#[test]
fn replacing_a_read_only_or_foreign_file_requires_force() {
    for (contents, is_read_only, expected_message) in [
        (&b"my notes"[..], false, "use `--force` to replace it"),
        (b"can", false, "not a table"),
        (&POSITIONS_20, true, "read-only"),
    ] {
        let directory = TableDirectory::with_contents(contents);
        if is_read_only {
            let mut permissions = fs::metadata(directory.table_path()).unwrap().permissions();
            permissions.set_readonly(true);
            fs::set_permissions(directory.table_path(), permissions).unwrap();
        }
        directory.run_caniwin(GENERATE_OPENINGS).assert_failure(2, expected_message);
        directory.assert_only_table_is(contents);
        directory.run_caniwin(&format!("{GENERATE_OPENINGS} --force")).assert_quiet_success();
        directory.assert_only_table_is(&OPENINGS_20);
    }
}

#[test]
fn truncated_table_is_replaced_without_force() {
    let directory = TableDirectory::with_contents(&OPENINGS_20[..99]);
    directory.run_caniwin(GENERATE_OPENINGS).assert_quiet_success();
    directory.assert_only_table_is(&OPENINGS_20);
}

#[test]
fn impossible_job_is_rejected_and_keeps_the_old_table() {
    let directory = TableDirectory::with_contents(&OPENINGS_20);
    for (arguments, expected_message) in [
        ("openings --max 37 --out table.ciw", "36"),
        ("positions --max 27 --out table.ciw", "from 1 to 26"),
        ("distances --max 25 --out table.ciw", "from 1 to 24"),
        ("openings --max 32 --out table.ciw --memory 64MiB", "64.0 MiB"),
        ("openings --max 30 --out missing/table.ciw", "cannot write missing"),
        ("openings --max 30 --out .", "cannot write ."),
    ] {
        directory.run_caniwin(&format!("generate {arguments}")).assert_failure(2, expected_message);
    }
    directory.assert_only_table_is(&OPENINGS_20);
}

#[test]
fn concurrent_generators_never_expose_a_partial_table() {
    let directory = TableDirectory::with_contents(&OPENINGS_20);
    let read_complete_table = || {
        let bytes = fs::read(directory.table_path()).unwrap();
        assert!(bytes == OPENINGS_20 || bytes == POSITIONS_20, "found {} bytes", bytes.len());
        bytes
    };
    let mut children = ["positions", "openings", "positions", "positions"].map(|kind| {
        let arguments = format!("generate {kind} --max 20 --out table.ciw");
        spawn_piped(&mut directory.build_command(&arguments))
    });
    while children.iter_mut().any(|child| child.try_wait().unwrap().is_none()) {
        read_complete_table();
    }
    for child in children {
        let output = child.wait_with_output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        // Windows may deny access to replace a file while this test has it open.
        let is_access_denied = cfg!(windows) && stderr.contains("(os error 5)");
        assert!(output.status.success() || is_access_denied, "{stderr}");
    }
    directory.assert_only_table_is(&read_complete_table());
}

#[cfg(target_os = "linux")]
mod linux {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    const GENERATE_TO_LINK: &str = "generate openings --max 20 --out link";

    #[test]
    fn symbolic_link_is_followed_and_permissions_are_kept() {
        let directory = TableDirectory::with_contents(b"");
        for (setup, expected_mode) in [
            ("umask 022; rm table.ciw; ln -s table.ciw link", 0o644),
            ("chmod 600 table.ciw", 0o600),
        ] {
            directory.run_after_shell(setup, GENERATE_TO_LINK).assert_quiet_success();
            assert!(directory.join("link").is_symlink());
            assert_eq!(fs::read(directory.table_path()).unwrap(), OPENINGS_20);
            let mode = fs::metadata(directory.table_path()).unwrap().permissions().mode();
            assert_eq!(mode & 0o777, expected_mode);
        }
    }

    #[test]
    fn link_to_a_stream_or_to_itself_is_rejected() {
        let directory = TableDirectory::with_contents(b"");
        let link_to_stdout = "ln -s /proc/self/fd/1 link; echo kept >log; exec >>log";
        directory
            .run_after_shell(link_to_stdout, &format!("{GENERATE_TO_LINK} --force"))
            .assert_failure(2, "stream");
        assert_eq!(fs::read(directory.join("log")).unwrap(), b"kept\n");
        directory.run_after_shell("ln -sfn link link", GENERATE_TO_LINK).assert_failure(2, "loop");
    }

    #[test]
    fn output_path_with_a_trailing_slash_is_rejected_before_the_solve() {
        let directory = TableDirectory::with_contents(&OPENINGS_20);
        for path in ["new.ciw/", "new.ciw/.", "table.ciw/"] {
            // The solve needs several seconds of CPU time, so it would be killed by the limit.
            directory
                .run_after_shell(
                    "ulimit -c 0; ulimit -t 1",
                    &format!("generate openings --max 32 --out {path}"),
                )
                .assert_failure(2, &format!("cannot write {path}"));
        }
        directory.assert_only_table_is(&OPENINGS_20);
    }

    #[test]
    fn job_above_the_address_space_limit_is_rejected() {
        let directory = TableDirectory::with_contents(&OPENINGS_20);
        for job in ["openings --max 34", "positions --max 26"] {
            let arguments = format!("generate {job} --out table.ciw --threads 2");
            directory
                .run_after_shell("ulimit -v 600000", &arguments)
                .assert_failure(2, "of memory");
        }
        directory.assert_only_table_is(&OPENINGS_20);
    }

    #[test]
    fn data_limit_does_not_count_reserved_address_space() {
        let directory = TableDirectory::with_contents(b"");
        directory
            .run_after_shell("ulimit -d 400000", &format!("{GENERATE_OPENINGS} --threads 8"))
            .assert_quiet_success();
        directory.assert_only_table_is(&OPENINGS_20);
    }

    #[test]
    fn failed_or_killed_write_keeps_the_old_table() {
        let directory = TableDirectory::with_contents(&OPENINGS_20);
        let arguments = "generate positions --max 18 --out table.ciw";
        // With SIGXFSZ ignored, a write past the file size limit fails like one on a full disk.
        directory
            .run_after_shell("trap '' XFSZ; ulimit -f 64", arguments)
            .assert_failure(2, "cannot write table.ciw");
        directory.assert_only_table_is(&OPENINGS_20);

        let killed = directory.run_after_shell("ulimit -c 0; ulimit -f 64", arguments);
        assert_eq!(killed.exit_status, None);
        assert_eq!(fs::read(directory.table_path()).unwrap(), OPENINGS_20);
    }

    #[test]
    fn interrupt_during_the_solve_leaves_no_temporary_file() {
        let directory = TableDirectory::with_contents(&OPENINGS_20);
        let output = directory.run_after_shell(
            "(sleep 0.2; kill -INT $$) & :",
            "generate openings --max 32 --out table.ciw",
        );
        assert_eq!(output.exit_status, None);
        directory.assert_only_table_is(&OPENINGS_20);
    }
}
