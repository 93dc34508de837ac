//! JSON objects. An object is a query if it has a query field, and otherwise a wrapper around the
//! queries nested in it.
//!
//! Values stay unparsed until they are needed, so an ignored field may hold any valid JSON.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::{nested_json, text};
use crate::queries::error::{ErrorKind, Excerpt};
use crate::queries::field::Field;
use crate::queries::record::Record;
use crate::queries::value::is_numeric;

pub struct Object {
    pub byte_length: usize,
    /// The byte offset of each member value that contains queries. Empty unless this is a wrapper.
    pub nested_offsets: Vec<usize>,
}

/// One key and value of an object.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub field: Field,
    /// The key as JSON source text, without its quotes.
    pub name: &'a str,
    /// The value as JSON source text.
    pub json: &'a str,
}

impl Member<'_> {
    fn is_container(&self) -> bool {
        self.json.starts_with(['{', '['])
    }

    /// Returns whether the member makes its object a query. A key such as `positions` does not, if
    /// its value is a collection of queries.
    fn is_query_field(&self) -> bool {
        match self.field {
            Field::Unsupported => !nested_json::contains_query(self.json, 1),
            field => !field.is_ignored(),
        }
    }
}

/// Parses the object that starts `text`. If the object is a query, stores its fields in `record`.
/// Returns `None` if `text` ends before the object does.
pub fn parse_object(text: &str, record: &mut Record) -> Result<Option<Object>, ErrorKind> {
    // Text that ends inside a number, as in `1e`, would give a syntax error instead of an EOF.
    let end = memchr::memrchr2(b'}', b'\n', text.as_bytes()).map_or(0, |index| index + 1);
    let mut deserializer = Deserializer::from_str(&text[..end]);
    let mut members = match deserializer.deserialize_map(MemberListVisitor) {
        Ok(members) => members,
        Err(error) if error.is_eof() => return Ok(None),
        Err(error) => return Err(to_error_kind(&error)),
    };
    let byte_length = deserializer.into_iter::<()>().byte_offset();
    flatten_input_object(&mut members);

    let mut nested_offsets = Vec::new();
    if members.iter().any(Member::is_query_field) {
        check_query_containers(&members)?;
    } else {
        for json in find_wrapped_values(&members)? {
            nested_offsets.push(json.as_ptr().addr() - text.as_ptr().addr());
        }
    }
    if nested_offsets.is_empty() {
        set_fields(&members, record)?;
    }
    Ok(Some(Object { byte_length, nested_offsets }))
}

/// Returns the members of `json`, or `None` if it is not an object.
pub fn parse_members(json: &str) -> Option<Vec<Member<'_>>> {
    if !json.starts_with('{') {
        return None;
    }
    Deserializer::from_str(json).deserialize_map(MemberListVisitor).ok()
}

/// Converts a JSON value to the text that a table cell would hold: a string's contents, a number in
/// decimal notation, or nothing for `null`. Any other value stays as it is.
#[inline]
pub fn to_cell_text(json: &str) -> Cow<'_, str> {
    if json.bytes().all(|byte| byte.is_ascii_digit()) {
        return json.into();
    }
    let converted = match json.as_bytes() {
        b"null" => return "".into(),
        [b'"', contents @ .., b'"'] if !contents.contains(&b'\\') => {
            return json[1..=contents.len()].trim().into();
        }
        [b'"', ..] => serde_json::from_str::<String>(json).ok(),
        [b'[', ..] if json.contains('.') => {
            serde_json::from_str::<Vec<f64>>(json).ok().map(|numbers| format!("{numbers:?}"))
        }
        _ if !is_numeric(json) => None,
        _ => serde_json::from_str::<f64>(json).ok().map(|number| number.to_string()),
    };
    converted.map_or(json.into(), Cow::from)
}

/// Replaces an `input` object with its members, except those that repeat a member of the parent.
fn flatten_input_object(members: &mut Vec<Member<'_>>) {
    let input_object = members.iter().enumerate().find_map(|(index, member)| match member.field {
        Field::Input => Some((index, parse_members(member.json)?)),
        _ => None,
    });
    let Some((index, mut inner_members)) = input_object else { return };
    inner_members.retain(|inner| {
        !members.iter().any(|outer| {
            inner.field.affects_answer() && outer.field == inner.field && outer.json == inner.json
        })
    });
    members.splice(index..=index, inner_members);
}

/// Fails if an array or object in a query holds data that could change the query's meaning.
fn check_query_containers(members: &[Member<'_>]) -> Result<(), ErrorKind> {
    for member in members.iter().filter(|member| member.is_container()) {
        match member.field {
            Field::Total | Field::Remaining => return Err(ErrorKind::ColumnOrientedJson),
            // `Record::set_field` parses or rejects the value.
            field if field.affects_answer() => {}
            // A nested `max` or `total` alone, as in token statistics, is not a query.
            _ if nested_json::contains_query(member.json, 2) => {
                return Err(ErrorKind::NestedQueries(Excerpt::new(member.name)));
            }
            _ => ensure_no_rule_field(member)?,
        }
    }
    Ok(())
}

/// Returns the member values of a wrapper that contain queries.
fn find_wrapped_values<'a>(members: &[Member<'a>]) -> Result<Vec<&'a str>, ErrorKind> {
    let mut values = Vec::new();
    for member in members.iter().filter(|member| member.is_container()) {
        if nested_json::is_column_name_list(member.json) {
            return Err(ErrorKind::ColumnOrientedJson);
        } else if nested_json::contains_query(member.json, 1) {
            values.push(member.json);
        } else {
            ensure_no_rule_field(member)?;
        }
    }
    Ok(values)
}

fn ensure_no_rule_field(member: &Member<'_>) -> Result<(), ErrorKind> {
    match nested_json::find_rule_field(member.json) {
        Some(inner) => Err(ErrorKind::NestedRuleField { outer: Excerpt::new(member.name), inner }),
        None => Ok(()),
    }
}

/// Stores `members` in `record`, which they must complete.
fn set_fields(members: &[Member<'_>], record: &mut Record) -> Result<(), ErrorKind> {
    for member in members.iter().filter(|member| !member.field.is_ignored()) {
        let field = match member.field {
            // JSON writes a list as an array, so a number is always a mask.
            Field::Pool if is_numeric(member.json) => Field::Mask,
            field => field,
        };
        record.set_field(field, member.name, &to_cell_text(member.json))?;
    }
    for member in members.iter().filter(|member| member.field == Field::Input) {
        let input = to_cell_text(member.json);
        if !record.is_complete() {
            text::parse_query(&input, record)?;
            continue;
        }
        // In a complete record, an input is either a prompt or a repetition of the query.
        let mut repeated = Record::default();
        if text::parse_query(&input, &mut repeated).is_ok()
            && !repeated.has_same_m_and_total(record)
        {
            return Err(ErrorKind::InputMismatch(Excerpt::new(&input)));
        }
    }
    record.ensure_complete()
}

/// Converts `error` without its position, which is relative to the object and not to the input.
fn to_error_kind(error: &serde_json::Error) -> ErrorKind {
    let message = error.to_string();
    let position = format!(" at line {} column {}", error.line(), error.column());
    ErrorKind::InvalidJson(message.trim_suffix(position.as_str()).to_owned())
}

/// Collects an object's members in a list, because a map would hide a duplicate key.
struct MemberListVisitor;

impl<'de> Visitor<'de> for MemberListVisitor {
    type Value = Vec<Member<'de>>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            let key = key.get();
            let name = &key[1..key.len() - 1];
            let has_escape = name.bytes().any(|byte| byte == b'\\');
            let field = if has_escape {
                Field::from_name(&to_cell_text(key))
            } else {
                Field::from_name(name)
            };
            members.push(Member { field, name, json: value.get() });
        }
        Ok(members)
    }
}
