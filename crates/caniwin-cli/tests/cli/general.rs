//! Behaviour that all subcommands share.

use crate::{build_command, run_caniwin, run_with_input};

#[test]
fn broken_pipe_exits_successfully_without_a_message() {
    for arguments in [
        "batch",
        "batch --scan",
        "batch --json",
        "analyze 10 40",
        "totals 3 99999 --reuse --json",
        "export --format csv",
        "export --format jsonl",
        "completions zsh",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            run_with_input(build_command(arguments).stdout(writer), "m = 10, total = 11\n");
        assert_eq!(output.assert_quiet_success(), "");
    }
}

#[test]
fn help_of_every_subcommand_has_an_example() {
    for subcommand in
        ["", "query", "analyze", "totals", "play", "batch", "export", "check", "generate", "verify"]
    {
        run_caniwin(&format!("{subcommand} --help")).assert_success_with("Example");
    }
}

#[test]
fn completion_script_lists_the_options() {
    run_caniwin("completions bash").assert_success_with("--reachable");
}
