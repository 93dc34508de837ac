//! Go. The file and the driver are compiled as one package.

use super::language::{
    BuildPlan, CompileCommand, Language, PlanInput, build_command_line, include_driver,
};
use crate::build::selection::Candidate;
use crate::build::source::{Source, Supplement, compile_regex};

pub const GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    install_hint: "Go 1.18 or later, from go.dev or the package golang",
    function_name: "canIWin",
    signature: "func NAME(int, int) bool",
    sample_source: "func canIWin(m, total int) bool { return true }",
    source_file_name: "caniwin_solution.go",
    driver_files: &[include_driver!("caniwin_driver.go")],
    driver_output_pattern: concat!(
        r"^# command-line-arguments|^\S*caniwin_driver\S* |\bcaniwin(M|Total) ",
        // The driver's frame in a stack trace.
        r"|^main\.main\(.*|^\s+\S*caniwin_driver.*",
    ),
    call_error_pattern: Some(r"caniwin_driver\.go:\d+"),
    missing_dependency_pattern: Some(concat!(
        r"no required module provides|cannot find (package|module)|is not in (GOROOT|std)",
        // Features of a newer Go.
        r"|requires go1\.\d+|undefined: (min|max|clear)$|cannot range over .*(int\d*|constant( \d+)?)\)",
    )),
    sanitizer_flags: None,
    create_plan,
};

/// The packages that LeetCode imports on first use.
const IMPLICIT_IMPORTS: &str = "bytes cmp container/heap container/list errors fmt maps math \
    math/big math/bits math/rand os slices sort strconv strings sync time unicode";

fn create_plan(&PlanInput { text, selector, workspace, .. }: &PlanInput) -> Option<BuildPlan> {
    let mut source = Source::new(text);
    source
        .remove_main_and_tests(r"(?m)^func\s+(?:(?:main|Example\w*)\s*\(\)|\w+\(\w+ \*testing\.)");
    for package_clause in source.find_matches(r"(?m)^[ \t]*package\s+\w+;?") {
        source.erase_range(package_clause);
    }
    source.prefix = "package main".to_owned();
    mark_imports_optional(&mut source, text);
    source.supplements.extend(IMPLICIT_IMPORTS.split(' ').map(create_import_supplement));
    source.supplements.push(create_extremum_supplement("min", '<'));
    source.supplements.push(create_extremum_supplement("max", '>'));

    let candidates = find_candidates(&source, selector.name_pattern());
    let callee = selector.select_callee(candidates, &mut source.notes)?;

    let executable = workspace.executable_path();
    let command_line = build_command_line(
        "go build -o",
        &[&executable, &workspace.driver_path(), &workspace.source_path()],
    );
    Some(BuildPlan {
        source,
        callee: Some(callee),
        compile_commands: vec![CompileCommand::new(command_line)],
        run_command: vec![executable.into()],
    })
}

/// An import is an error if its package is missing, and also if only the removed tests used it.
fn mark_imports_optional(source: &mut Source, text: &str) {
    let import_regex = compile_regex(r#"(?:import\s+)?(?:[\w.]+[ \t]+)?"[^"]+""#);
    for declaration in source.find_matches(r"(?m)^[ \t]*import\b(?:[ \t]*\([^)]*\)|.*)") {
        // The import paths are string literals, so they must be found in the unmasked `text`.
        for import in import_regex.find_iter(&text[declaration.clone()]) {
            let range = declaration.start + import.start()..declaration.start + import.end();
            source.optional_ranges.push(range);
        }
    }
}

fn create_import_supplement(import_path: &str) -> Supplement {
    let package_name = import_path.rsplit('/').next().unwrap_or(import_path);
    Supplement {
        error_pattern: format!("(?m)undefined: {package_name}$"),
        prefix: format!("; import \"{import_path}\""),
        suffix: String::new(),
    }
}

/// Defines `min` or `max`, which are built in from Go 1.21 on.
fn create_extremum_supplement(name: &str, comparison: char) -> Supplement {
    let definition = format!(
        "func {name}[T caniwinOrdered](best T, others ...T) T {{
            for _, other := range others {{
                if other {comparison} best {{
                    best = other
                }}
            }}
            return best
        }}\n"
    );
    Supplement {
        error_pattern: format!("(?m)undefined: {name}$"),
        prefix: String::new(),
        suffix: definition,
    }
}

fn find_candidates(source: &Source, name_pattern: &str) -> Vec<Candidate> {
    let receiver_pattern = r"\((?:\w+\s+)?\*?(?<receiver_type>\w+)\)";
    let definition_regex = compile_regex(&format!(
        r"\bfunc\b\s*(?:{receiver_pattern}\s*)?(?<name>{name_pattern})\s*\([^,()]*,[^,()]*,?\s*\)"
    ));
    let mut candidates = Vec::new();
    for definition in definition_regex.captures_iter(source.masked_text()) {
        let name = definition["name"].to_owned();
        let receiver_type = definition.name("receiver_type").map(|found| found.as_str().to_owned());
        let callee = match &receiver_type {
            Some(receiver_type) => format!("new({receiver_type}).{name}"),
            None => name.clone(),
        };
        let is_method = receiver_type.is_some();
        candidates.push(Candidate {
            name,
            scope: Vec::from_iter(receiver_type),
            is_method,
            callee,
        });
    }
    candidates
}
