//! One parser for each input format. The parsers work on text in memory and do no I/O.

pub mod comment;
pub mod json;
pub mod list;
pub mod markdown;
mod nested_json;
pub mod plain;
mod row;
pub mod table;
pub mod text;
