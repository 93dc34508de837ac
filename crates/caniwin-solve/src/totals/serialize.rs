//! `Serialize` for [`Totals`].

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::Totals;

/// Serializes the rows one at a time, so that they are never all in memory.
struct RowSequence<'a>(&'a Totals);

impl Serialize for RowSequence<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter())
    }
}

impl Serialize for Totals {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Totals", 2)?;
        fields.serialize_field("totals", &RowSequence(self))?;
        fields.serialize_field("period", &self.period())?;
        fields.end()
    }
}
