//! The supported languages. Each is a [`Language`] here, and a driver in `../drivers`.

mod cpp;
mod go;
mod java;
mod javascript;
mod language;
mod python;
mod rust;

use std::path::Path;

pub use self::language::{BuildPlan, CALLEE_PLACEHOLDER, Language, PlanInput};

static LANGUAGES: &[Language] =
    &[python::PYTHON, cpp::CPP, java::JAVA, javascript::JAVASCRIPT, go::GO, rust::RUST];

/// Returns the language that the extension of `path` belongs to, in any letter case.
pub fn detect_language(path: &Path) -> Option<&'static Language> {
    let extension = path.extension()?;
    LANGUAGES.iter().find(|language| {
        language.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
    })
}

/// Returns whether `path` has the extension of a language that the judge can build.
pub fn is_source_file(path: &Path) -> bool {
    detect_language(path).is_some()
}

/// Returns the main extension of each language, as a list for an error message.
pub fn list_extensions() -> String {
    let extensions: Vec<String> =
        LANGUAGES.iter().map(|language| format!(".{}", language.extensions[0])).collect();
    extensions.join(", ")
}
