//! Python. The driver loads the file and finds the solution.

use super::language::{
    BuildPlan, Language, PlanInput, build_command_line, find_installed_tool, include_driver,
};
use crate::build::source::Source;

pub const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py", "py3", "python3"],
    install_hint: "Python 3.9 or later, from python.org or the package python3",
    function_name: "canIWin",
    signature: "def NAME(self, m, total)",
    sample_source: "def canIWin(m, total): return True",
    source_file_name: "caniwin_solution.py",
    driver_files: &[include_driver!("caniwin_driver.py"), include_driver!("caniwin_python2.py")],
    driver_output_pattern: r".*caniwin_(driver|python2).*",
    call_error_pattern: None,
    missing_dependency_pattern: None,
    sanitizer_flags: None,
    create_plan,
};

/// On Windows, `python3` is usually a stub that opens the Microsoft Store.
const INTERPRETER_NAMES: [&str; 3] =
    if cfg!(windows) { ["py", "python", "python3"] } else { ["python3", "python", "py"] };

fn create_plan(&PlanInput { text, selector, workspace, .. }: &PlanInput) -> Option<BuildPlan> {
    let interpreter = find_installed_tool(&INTERPRETER_NAMES);
    let run_command = build_command_line(
        // `-B` prevents a `__pycache__` directory next to the modules that the file imports.
        &format!("{interpreter} -B -u -X utf8"),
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
