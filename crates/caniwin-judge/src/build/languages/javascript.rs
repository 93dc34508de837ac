//! JavaScript. The driver loads the file, as a script or as an ES module, and finds the solution.

use super::language::{BuildPlan, Language, PlanInput, build_command_line, include_driver};
use crate::build::source::Source;

pub const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    install_hint: "Node.js 26 or later, from nodejs.org",
    function_name: "canIWin",
    signature: "function NAME(m, total)",
    sample_source: "var canIWin = (m, total) => true;",
    source_file_name: "caniwin_solution.js",
    driver_files: &[
        include_driver!("caniwin_driver.cjs"),
        include_driver!("caniwin_loader.cjs"),
        include_driver!("caniwin_protocol.cjs"),
    ],
    driver_output_pattern: r"^\s+at .*(node:|caniwin_(driver|loader|protocol)).*|^Node\.js v.*",
    call_error_pattern: None,
    missing_dependency_pattern: None,
    sanitizer_flags: None,
    create_plan,
};

fn create_plan(&PlanInput { text, selector, workspace, .. }: &PlanInput) -> Option<BuildPlan> {
    let run_command = build_command_line(
        "node",
        &[
            &workspace.driver_path(),
            &workspace.source_path(),
            &workspace.original_path,
            &selector.name_pattern(),
            &selector.qualifier(),
        ],
    );
    Some(BuildPlan {
        source: Source::new(text),
        callee: None,
        compile_commands: Vec::new(),
        run_command,
    })
}
