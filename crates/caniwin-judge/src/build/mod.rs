//! Turns a source file into a program that speaks the driver protocol.

mod compiler;
mod diagnostics;
mod languages;
mod program;
mod selection;
mod source;
mod source_file;
mod workspace;

pub use self::languages::{is_source_file, list_extensions};
pub use self::program::Program;
pub use self::selection::FunctionSelector;
pub use self::source::compile_regex;
