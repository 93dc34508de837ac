//! C++. The driver includes the file after the standard library.

use super::language::{
    BuildPlan, CompileCommand, Language, PlanInput, build_command_line, find_installed_tool,
    include_driver,
};
use crate::build::selection::Candidate;
use crate::build::source::{Source, compile_regex};

pub const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++", "hpp", "h"],
    install_hint: "GCC 11 or Clang 13 or later, from the package g++ or with `xcode-select --install`",
    function_name: "canIWin",
    signature: "bool NAME(int, int)",
    sample_source: "bool canIWin(int m, int total) { return true; }",
    source_file_name: "caniwin_solution.cpp",
    driver_files: &[include_driver!("caniwin_driver.cpp")],
    driver_output_pattern: concat!(
        r"^(In file included|\s+) from .*|^\s+required from here",
        r"|.*(caniwin_driver|CANIWIN).*|^<judge>\S* ",
        // The frame around a sanitizer's report.
        r"|^SUMMARY: .*|^=+$",
    ),
    call_error_pattern: Some(r"<judge>:\d+:\d+: error"),
    missing_dependency_pattern: Some("fatal error: .*(No such file or directory|file not found)"),
    sanitizer_flags: Some(SANITIZER_FLAGS),
    create_plan,
};

/// A missing return traps instead of running into other code. A trap needs no sanitizer library.
const COMPILER_FLAGS: &str =
    "-std=gnu++2b -O2 -w -pthread -fsanitize=return -fsanitize-undefined-trap-on-error";
/// The checks that LeetCode applies. These flags are appended to [`COMPILER_FLAGS`].
const SANITIZER_FLAGS: &str = "-g1 -fsanitize=address,bounds,shift,signed-integer-overflow \
    -fno-sanitize-undefined-trap-on-error -fno-sanitize-recover=all -DCANIWIN_SANITIZERS";

fn create_plan(&PlanInput { text, selector, workspace, .. }: &PlanInput) -> Option<BuildPlan> {
    let mut source = Source::new(text);
    source.remove_main_and_tests(r"\b(?:int|signed|int32_t|void|auto)\s+main\s*\(");
    source.remove_main_and_tests(r"(?m)^[ \t]*(?:TEST|TEST_F|TEST_CASE|SCENARIO)\s*\(");
    source.optional_ranges = source.find_matches(r"(?m)^[ \t]*#[ \t]*include.*");

    let candidates = find_candidates(&source, selector.name_pattern());
    let callee = selector.select_callee(candidates, &mut source.notes)?;

    let compiler = find_installed_tool(&["c++", "g++", "clang++"]);
    let executable = workspace.executable_path();
    let command_line = build_command_line(
        &format!("{compiler} {COMPILER_FLAGS} -iquote"),
        &[&workspace.original_directory(), &workspace.driver_path(), &"-o", &executable],
    );
    Some(BuildPlan {
        source,
        callee: Some(callee),
        compile_commands: vec![CompileCommand::new(command_line)],
        run_command: vec![executable.into()],
    })
}

fn find_candidates(source: &Source, name_pattern: &str) -> Vec<Candidate> {
    let declaration_regex =
        compile_regex(&format!(r"\b(?:bool|int|auto)\s+({name_pattern})\s*\([^,()]*,[^,()]*\)"));
    let class_regex = compile_regex(r"\b(?:class|struct)\b");
    let mut candidates = Vec::new();
    for declaration in declaration_regex.captures_iter(source.masked_text()) {
        let name = declaration[1].to_owned();
        let offset = declaration.get(0).map_or(0, |found| found.start());
        let scope =
            source.find_enclosing_names(offset, r"\b(?:namespace|class|struct)\s+(\w+(?:::\w+)*)");
        let headers = source.find_enclosing_headers(offset);
        let is_method = headers.last().is_some_and(|header| class_regex.is_match(header));

        let path = scope.join("::");
        let callee = if is_method {
            format!("caniwin_driver::Instance<{path}>()->{name}")
        } else {
            format!("{path}::{name}")
        };
        candidates.push(Candidate { name, scope, is_method, callee });
    }
    candidates
}
