//! Java. The file is compiled into the unnamed package, and the driver finds the solution there.

use std::ffi::OsString;

use super::language::{
    BuildPlan, CompileCommand, Language, PlanInput, build_command_line, include_driver,
};
use crate::build::source::Source;

pub const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    install_hint: "a JDK, 11 or later, from adoptium.net or the package default-jdk",
    function_name: "canIWin",
    signature: "boolean NAME(int, int)",
    sample_source: "boolean canIWin(int m, int total) { return true; }",
    source_file_name: "CaniwinSolution.java",
    driver_files: &[include_driver!("CaniwinDriver.java")],
    driver_output_pattern: concat!(
        r".*CaniwinDriver\.(java|\*).*",
        // The frames of the reflective call and of the driver's thread.
        r"|^\s+at .*\.reflect\..*|^\s+at java\.base/java\.lang\.Thread\.run.*",
    ),
    call_error_pattern: None,
    missing_dependency_pattern: Some(
        r"(does not exist|cannot find symbol)\n\s*import\b|preview feature|not supported in -source",
    ),
    sanitizer_flags: None,
    create_plan,
};

const IMPLICIT_IMPORTS: &str = "import caniwin.CaniwinDriver.*; import java.util.*; \
    import java.util.function.*; import java.util.stream.*; import java.util.concurrent.*; \
    import java.util.concurrent.atomic.*; import java.math.*; import java.io.*;";
const IMPORT_PATTERN: &str = r"\bimport\s[\w\s.*]+;";
const ANNOTATION_PATTERN: &str = r"@[\w.]+(?:\s*\((?:[^()]|\([^()]*\))*\))?";
/// The `-J` flags shorten the start-up of the compiler's own JVM.
const COMPILER_COMMAND: &str =
    "javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -encoding UTF-8 -nowarn -proc:none";

fn create_plan(input: &PlanInput) -> Option<BuildPlan> {
    let &PlanInput { text, selector, workspace, .. } = input;
    let mut source = Source::new(text);
    let modifiers_pattern = format!(r"(?:(?:{ANNOTATION_PATTERN}|public|static|final)\s+)*");
    source.remove_main_and_tests(&format!(
        r"{modifiers_pattern}(?:void\s+main\s*\(|@(?:Test|ParameterizedTest|Before\w*|After\w*)\b)"
    ));
    let name_pattern = selector.name_pattern();
    if !source.contains_match(&format!(r"\b{name_pattern}\s*\(")) {
        return None;
    }

    // A package and a public top-level class would dictate the file's directory and name.
    for range in source.find_matches(r"\bpackage\s[\w\s.]+;|\bpublic\b") {
        if source.find_enclosing_headers(range.start).is_empty() {
            source.erase_range(range);
        }
    }
    source.prefix = IMPLICIT_IMPORTS.to_owned();
    let methods = source.find_matches(&format!(r"\b[bB]oolean\s+{name_pattern}\s*\("));
    if methods.iter().any(|method| source.find_enclosing_headers(method.start).is_empty()) {
        wrap_in_class(&mut source);
    }
    source.optional_ranges = source.find_matches(&format!("{IMPORT_PATTERN}|{ANNOTATION_PATTERN}"));

    let directory = workspace.build_directory();
    let command_line = build_command_line(
        COMPILER_COMMAND,
        &[
            &"-cp",
            &directory,
            &"-d",
            &directory,
            &workspace.driver_path(),
            &workspace.source_path(),
        ],
    );
    Some(BuildPlan {
        source,
        callee: None,
        compile_commands: vec![CompileCommand::new(command_line)],
        run_command: build_run_command(input),
    })
}

/// Encloses a file of top-level methods in a class, and moves its imports in front of that class.
fn wrap_in_class(source: &mut Source) {
    for import_range in source.find_matches(r"\bimport\s+(?:static\s+)?java\.[\w.*]+;") {
        let import = source.erase_range(import_range);
        source.prefix += &import.replace('\n', " ");
    }
    source.prefix += " class Solution {";
    source.suffix += "}";
}

fn build_run_command(input: &PlanInput) -> Vec<OsString> {
    // The maximum heap is twice the limit, so that the judge observes the limit being exceeded.
    let limit_mib = (input.memory_limit_bytes >> 20).clamp(16, 1 << 17);
    let heap_flags = format!("-Xms{}m -Xmx{}m", (limit_mib / 4).min(256), 2 * limit_mib);
    let directory = input.workspace.build_directory();
    build_command_line(
        // Every core already runs a solution process, so parallel collector threads would not help.
        &format!("java -XX:+UseSerialGC -XX:-UsePerfData {heap_flags} -cp"),
        &[
            &directory,
            &"caniwin.CaniwinDriver",
            &directory,
            &input.selector.name_pattern(),
            &input.selector.qualifier(),
        ],
    )
}
