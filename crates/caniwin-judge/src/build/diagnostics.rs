//! Rewrites compiler errors and stack traces so that they refer only to the user's file.

use regex_lite::{Captures, escape};

use super::source::{Source, compile_regex};
use super::workspace::Workspace;

/// Joins `lines`, removes references to the driver, and replaces each position in the judge's copy
/// with the corresponding position in the user's file.
pub fn rewrite_output(lines: &[String], workspace: &Workspace, source: &Source) -> String {
    let language = workspace.language;
    let build_directory = workspace.build_directory().to_string_lossy();
    let driver_regex = compile_regex(language.driver_output_pattern);
    let position_regex =
        compile_regex(&format!(r"[\w./\\-]*{}(?::(\d+))?", escape(language.source_file_name)));
    let map_position = |position: &Captures| {
        let path = workspace.display_path.display();
        let rendered_line_number = position.get(1).and_then(|digits| digits.as_str().parse().ok());
        match rendered_line_number.and_then(|number| source.map_line_number(number)) {
            Some(line_number) => format!("{path}:{line_number}"),
            None => path.to_string(),
        }
    };

    let mut rewritten_lines = Vec::new();
    for line in lines {
        let line = line.replace(&*build_directory, "");
        let line = driver_regex.replace_all(&line, "");
        let line = position_regex.replace_all(&line, map_position);
        if !line.is_empty() {
            rewritten_lines.push(line.into_owned());
        }
    }
    rewritten_lines.join("\n")
}

/// Returns the lines of the user's file that `rewritten_output` refers to.
pub fn find_line_numbers(rewritten_output: &str, workspace: &Workspace) -> Vec<usize> {
    let escaped_path = escape(&workspace.display_path.to_string_lossy());
    compile_regex(&format!(r"{escaped_path}:(\d+)"))
        .captures_iter(rewritten_output)
        .filter_map(|position| position[1].parse().ok())
        .collect()
}
