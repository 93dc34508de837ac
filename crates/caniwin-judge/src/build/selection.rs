//! Selects the function to judge.
//!
//! The drivers for Python, JavaScript and Java apply the same rules by reflection.

use super::source::compile_regex;
use crate::error::Error;
use crate::verdict::Note;

/// Matches `canIWin` and `can_i_win` in any letter case, with any suffix. The syntax is valid in
/// the regex engines of Rust, Python, JavaScript and Java.
const DEFAULT_NAME_PATTERN: &str = r"(?i:can_?i_?win)\w*";

/// The functions that may be judged. The default is any function that is named like `canIWin`.
#[derive(Default)]
pub struct FunctionSelector {
    name: Option<String>,
    /// The innermost classes or modules around the function, separated by dots. Empty means any.
    qualifier: String,
}

/// A function of two parameters whose name matches [`FunctionSelector::name_pattern`].
pub struct Candidate {
    pub name: String,
    /// The classes and modules that contain the function, outermost first.
    pub scope: Vec<String>,
    pub is_method: bool,
    /// The expression by which the driver refers to the function.
    pub callee: String,
}

impl FunctionSelector {
    /// Parses identifiers that are separated by `.` or `::`. The last one is the function's name.
    pub fn parse(qualified_name: Option<&str>) -> Result<Self, Error> {
        let Some(qualified_name) = qualified_name else { return Ok(Self::default()) };
        let dotted_name = qualified_name.replace("::", ".");
        if !compile_regex(r"^\w+(?:\.\w+)*$").is_match(&dotted_name) {
            return Err(Error::InvalidFunctionName { name: qualified_name.to_owned() });
        }
        let (qualifier, name) = dotted_name.rsplit_once('.').unwrap_or(("", &dotted_name));
        Ok(Self { name: Some(name.to_owned()), qualifier: qualifier.to_owned() })
    }

    /// Returns a regex without capturing groups that matches the function's unqualified name.
    pub fn name_pattern(&self) -> &str {
        self.name.as_deref().unwrap_or(DEFAULT_NAME_PATTERN)
    }

    pub fn qualifier(&self) -> &str {
        &self.qualifier
    }

    /// Returns the requested name with its qualifier, or `None` for the default selector.
    pub fn format_name(&self) -> Option<String> {
        let name = self.name.as_ref()?;
        Some(if self.qualifier.is_empty() {
            name.clone()
        } else {
            format!("{}.{name}", self.qualifier)
        })
    }

    /// Returns the callee of the function to judge, and adds a note if there was a choice.
    ///
    /// The solutions are the candidates with the shortest name, and among them the methods if there
    /// are any. The other candidates are helpers. Of several solutions, the one in the class
    /// `Solution` is judged, or else the first.
    pub fn select_callee(
        &self,
        mut candidates: Vec<Candidate>,
        notes: &mut Vec<Note>,
    ) -> Option<String> {
        candidates.retain(|candidate| self.matches_scope(&candidate.scope));
        let get_rank = |candidate: &Candidate| (candidate.name.len(), !candidate.is_method);
        let best_rank = candidates.iter().map(get_rank).min()?;
        candidates.retain(|candidate| get_rank(candidate) == best_rank);
        // A declaration and its definition are one solution.
        candidates.dedup_by(|left, right| left.callee == right.callee);

        let selected = candidates
            .iter()
            .find(|candidate| candidate.scope.last().is_some_and(|owner| owner == "Solution"))
            .or(candidates.first())?;
        if candidates.len() > 1 {
            let name =
                [&selected.scope[..], std::slice::from_ref(&selected.name)].concat().join("::");
            notes.push(Note::SolutionSelected { solution_count: candidates.len(), name });
        }
        Some(selected.callee.clone())
    }

    fn matches_scope(&self, scope: &[String]) -> bool {
        let dotted_scope = format!(".{}", scope.join(".").replace("::", "."));
        self.qualifier.is_empty() || dotted_scope.ends_with(&format!(".{}", self.qualifier))
    }
}

#[cfg(test)]
mod tests {
    use std::assert_matches;

    use super::*;

    /// Selects among `paths`, where a path with a scope is a method.
    fn select(qualified_name: Option<&str>, paths: &[&str]) -> (Option<String>, Vec<Note>) {
        let candidates = paths.iter().map(|path| {
            let mut scope: Vec<String> = path.split("::").map(str::to_owned).collect();
            let name = scope.pop().unwrap();
            Candidate { name, is_method: !scope.is_empty(), scope, callee: path.to_string() }
        });
        let selector = FunctionSelector::parse(qualified_name).unwrap();
        let mut notes = Vec::new();
        (selector.select_callee(candidates.collect(), &mut notes), notes)
    }

    #[test]
    fn longer_names_and_free_functions_are_helpers() {
        let (callee, notes) = select(None, &["A::canIWinHelper", "canIWin", "A::canIWin"]);
        assert_eq!(callee.as_deref(), Some("A::canIWin"));
        assert_eq!(notes, []);
    }

    #[test]
    fn class_named_solution_is_preferred_and_noted() {
        let (callee, notes) = select(None, &["Slow::canIWin", "Solution::canIWin"]);
        let name = "Solution::canIWin".to_owned();
        assert_eq!(callee.as_ref(), Some(&name));
        assert_eq!(notes, [Note::SolutionSelected { solution_count: 2, name }]);
    }

    #[test]
    fn qualifier_matches_whole_trailing_scopes() {
        let paths = ["v1::NotFast::canIWin", "v1::Fast::canIWin", "v2::Fast::canIWin"];
        assert_eq!(select(Some("Fast.canIWin"), &paths).0.as_deref(), Some(paths[1]));
        assert_eq!(select(Some("v2::Fast::canIWin"), &paths).0.as_deref(), Some(paths[2]));
        assert_eq!(select(Some("v1.canIWin"), &paths).0, None);
    }

    #[test]
    fn name_must_consist_of_identifiers() {
        for name in ["", "canIWin()", "a..b", "a:b", ".*", "a\n"] {
            let error = FunctionSelector::parse(Some(name)).err();
            assert_matches!(error, Some(Error::InvalidFunctionName { .. }), "{name:?}");
        }
    }
}
