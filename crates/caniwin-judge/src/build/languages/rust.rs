//! Rust. The file is the crate root, and the driver is a module of it.

use super::language::{
    BuildPlan, CompileCommand, Language, PlanInput, build_command_line, include_driver,
};
use crate::build::selection::Candidate;
use crate::build::source::{Source, compile_regex};
use crate::verdict::Note;

pub const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    install_hint: "Rust, from rustup.rs",
    function_name: "can_i_win",
    signature: "fn NAME(i32, i32) -> bool",
    sample_source: "fn can_i_win(m: i32, total: i32) -> bool { true }",
    source_file_name: "caniwin_solution.rs",
    driver_files: &[include_driver!("caniwin_driver.rs")],
    driver_output_pattern: r"\S*caniwin_driver\.rs\S* |caniwin_driver::(prelude::)?|caniwin_solution::",
    call_error_pattern: Some(r"caniwin_driver\.rs:\d+"),
    missing_dependency_pattern: Some(concat!(
        r"(unlinked|undeclared|find) crate",
        // Other modules of the user's crate.
        r"|too many leading `super`|unresolved imports? `crate::|in the crate root|file not found for module",
        // A compiler that predates the edition.
        r"|edition 2024 is unstable|argument for `--edition`",
    )),
    sanitizer_flags: None,
    create_plan,
};

/// The file's own declarations take precedence over the names from these glob imports.
const SUFFIX: &str = "mod caniwin_driver;
use {caniwin_driver::prelude::*, std::collections::*};
fn main() { caniwin_driver::main() }
";
/// Declarations that refer to the user's other modules, or to the crates that LeetCode provides.
const EXTERNAL_ITEM_PATTERN: &str = concat!(
    r"(?:pub\s+)?\b(?:use\s+(?:crate|super|itertools|rand|regex)\b[^;]*",
    r"|mod\s+\w+|extern\s+crate\s+\w+);",
);

fn create_plan(&PlanInput { text, selector, workspace, .. }: &PlanInput) -> Option<BuildPlan> {
    let mut source = Source::new(text);
    source.remove_main_and_tests(r"(?:pub\s+)?\bfn\s+main\s*\(");
    source.suffix = SUFFIX.to_owned();
    source.optional_ranges = source.find_matches(EXTERNAL_ITEM_PATTERN);
    mark_external_traits_optional(&mut source);

    let candidates = find_candidates(&source, selector.name_pattern());
    let callee = selector.select_callee(candidates, &mut source.notes)?;

    let executable = workspace.executable_path();
    let create_command = |edition: u16, note: Option<Note>| {
        // The short error format quotes no source code, so it does not show the driver's.
        let words =
            format!("rustc -O --cap-lints allow --error-format short --edition {edition} -o");
        let command_line = build_command_line(&words, &[&executable, &workspace.source_path()]);
        CompileCommand { command_line, note }
    };
    // LeetCode uses the 2024 edition, which rejects some patterns that are common in older code.
    let compile_commands =
        vec![create_command(2024, None), create_command(2021, Some(Note::OlderRustEdition))];
    let run_command = vec![executable.into()];
    Some(BuildPlan { source, callee: Some(callee), compile_commands, run_command })
}

/// Makes each `impl super::Trait for Type` optional, because the parent module is not compiled.
///
/// Removing only `super::Trait for` turns the trait's methods into inherent methods. If that would
/// duplicate an inherent method, the trait merely forwards to it, and the whole block is removed.
fn mark_external_traits_optional(source: &mut Source) {
    let header_regex = compile_regex(
        r"\bimpl\s+(?<trait_clause>(?:crate|super)::[\w:]+\s+for)\s+(?<type_name>\w+)",
    );
    let method_regex = compile_regex(r"\bfn\s+(\w+)");
    let mut ranges = Vec::new();
    for header in header_regex.captures_iter(source.masked_text()) {
        let (Some(whole_header), Some(trait_clause)) = (header.get(0), header.name("trait_clause"))
        else {
            continue;
        };
        let Some(block_end) = source.find_item_end(whole_header.end()) else { continue };
        let block = whole_header.start()..block_end;
        let has_duplicate = method_regex
            .captures_iter(&source.masked_text()[block.clone()])
            .any(|method| has_inherent_method(source, &header["type_name"], &method[1]));
        ranges.push(if has_duplicate { block } else { trait_clause.range() });
    }
    source.optional_ranges.extend(ranges);
}

fn has_inherent_method(source: &Source, type_name: &str, method_name: &str) -> bool {
    let header_regex = compile_regex(&format!(r"\bimpl\s+{type_name}\s*$"));
    source.find_matches(&format!(r"\bfn\s+{method_name}\b")).iter().any(|method| {
        let headers = source.find_enclosing_headers(method.start);
        headers.last().is_some_and(|header| header_regex.is_match(header))
    })
}

fn find_candidates(source: &Source, name_pattern: &str) -> Vec<Candidate> {
    let definition_regex =
        compile_regex(&format!(r"\bfn\s+({name_pattern})\s*\([^,()]*,[^,()]*,?\s*\)[^;{{]*\{{"));
    let function_regex = compile_regex(r"\bfn\b");
    let impl_regex = compile_regex(r"\bimpl\b");
    let mut candidates = Vec::new();
    for definition in definition_regex.captures_iter(source.masked_text()) {
        let name = definition[1].to_owned();
        let offset = definition.get(0).map_or(0, |found| found.start());
        let headers = source.find_enclosing_headers(offset);
        // A nested function cannot be called from outside.
        if headers.iter().any(|header| function_regex.is_match(header)) {
            continue;
        }
        let is_method = headers.iter().any(|header| impl_regex.is_match(header));
        let scope = source.find_enclosing_names(offset, r"\b(?:mod|impl|for)\s+(?:\w+::)*(\w+)");
        let path_prefix: String = scope.iter().map(|segment| format!("{segment}::")).collect();
        candidates.push(Candidate { callee: path_prefix + &name, name, scope, is_method });
    }
    candidates
}
