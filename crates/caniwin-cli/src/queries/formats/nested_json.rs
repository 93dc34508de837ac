//! Searches the arrays and objects nested in a JSON value for queries and rule fields.
//!
//! Each function takes the source text of a value that is already known to be valid JSON.

use serde_json::value::RawValue;

use super::json::{Member, parse_members, to_cell_text};
use super::text;
use crate::queries::error::Excerpt;
use crate::queries::field::Field;
use crate::queries::value::is_numeric;

/// The number of levels searched. Each level is parsed again, so this bounds the time.
const MAX_SEARCH_DEPTH: usize = 16;

enum Container<'a> {
    Object(Vec<Member<'a>>),
    /// The source text of each element.
    Array(Vec<&'a str>),
}

/// Returns whether `json` contains a query: an object with an `input` or at least
/// `min_required_fields` required fields, or an array element that is a tuple or a query string.
pub fn contains_query(json: &str, min_required_fields: usize) -> bool {
    let is_input = |member: &Member<'_>| member.field == Field::Input && !is_numeric(member.json);
    let is_query_element = |element: &&str| match element.strip_prefix('[') {
        Some(contents) => is_numeric(contents.trim_start()),
        None => element.starts_with('"') && text::is_query(&to_cell_text(element)),
    };
    let found = search_containers(json, MAX_SEARCH_DEPTH, &|container| {
        let has_query = match container {
            Container::Object(members) => {
                let required = members.iter().filter(|member| member.field.is_required());
                required.count() >= min_required_fields || members.iter().any(is_input)
            }
            Container::Array(elements) => elements.iter().any(is_query_element),
        };
        has_query.then_some(())
    });
    found.is_some()
}

/// Returns the first key in `json` that refers to the rules or the position.
pub fn find_rule_field(json: &str) -> Option<Excerpt> {
    search_containers(json, MAX_SEARCH_DEPTH, &|container| {
        let Container::Object(members) = container else { return None };
        let member = members.iter().find(|member| member.field.is_rule_or_position())?;
        Some(Excerpt::new(member.name))
    })
}

/// Returns whether `json` is an array that names a required field, such as `["total", "m"]`.
pub fn is_column_name_list(json: &str) -> bool {
    let Some(Container::Array(elements)) = parse_container(json) else { return false };
    let mut strings = elements.iter().filter(|element| element.starts_with('"'));
    strings.any(|string| Field::from_name(&to_cell_text(string)).is_required())
}

/// Calls `inspect` on `json` and the containers in it, depth first, until one call returns `Some`.
fn search_containers<T>(
    json: &str,
    max_depth: usize,
    inspect: &impl Fn(&Container<'_>) -> Option<T>,
) -> Option<T> {
    // A flat array of numbers, such as `winning_picks`, is common and has nothing to find.
    let has_nested_values = json.bytes().skip(1).any(|byte| matches!(byte, b'"' | b'[' | b'{'));
    if max_depth == 0 || !has_nested_values {
        return None;
    }
    let container = parse_container(json)?;
    let search_child = |child: &str| search_containers(child, max_depth - 1, inspect);
    inspect(&container).or_else(|| match &container {
        Container::Object(members) => members.iter().find_map(|member| search_child(member.json)),
        Container::Array(elements) => elements.iter().find_map(|element| search_child(element)),
    })
}

fn parse_container(json: &str) -> Option<Container<'_>> {
    if !json.starts_with('[') {
        return parse_members(json).map(Container::Object);
    }
    let elements: Vec<&RawValue> = serde_json::from_str(json).ok()?;
    Some(Container::Array(elements.into_iter().map(RawValue::get).collect()))
}
