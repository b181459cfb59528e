//! Giving back to what a person wrote the types that its spelling lost.
//!
//! Mostly the reader does this, from what a type asks for. But under `flatten` and in tagged or
//! untagged enums serde copies the data before any type has asked, and then only the data that is
//! being replaced can tell that the key `"1"` was a number.

use alloc::sync::Arc;

use super::datum::{Content, Datum, Entry, Keys, Kind};
use super::notes::Dialect;
use super::scalar::Scalar;

impl Datum {
    /// This data, with keys and quoted numbers typed like those in the same places of `old`.
    pub(crate) fn informed_by(&self, old: &Self, dialect: &Dialect) -> Self {
        let shape = match (&self.shape, &old.shape) {
            (Content::List(items), Content::List(olds)) if !olds.is_empty() => {
                let olds = olds.iter().chain(core::iter::repeat(&olds[0]));
                Content::List(
                    items.iter().zip(olds).map(|(it, old)| it.informed_by(old, dialect)).collect(),
                )
            }
            (Content::Map(entries), Content::Map(olds)) => {
                let keys = Keys::of(olds);
                let has_typed_keys = olds.iter().all(|old| {
                    old.typed_key.as_ref().is_some_and(|key| !matches!(key.shape, Content::Text(_)))
                }) && !olds.is_empty();
                let inform = |entry: &Entry| {
                    let same = keys.find(&entry.key).map(|at| &olds[at]);
                    let added_to = || Some(&olds[keys.find(entry.key.strip_suffix('+')?)?]);
                    let mut entry = entry.clone();
                    if let Some(old) = same.or_else(added_to) {
                        entry.value = entry.value.informed_by(&old.value, dialect);
                    }
                    entry.typed_key = entry.typed_key.or_else(|| match same {
                        Some(old) => old.typed_key.clone(),
                        None if has_typed_keys => (dialect.parse_key)(&entry.key).map(Arc::new),
                        None => None,
                    });
                    entry
                };
                Content::Map(entries.iter().map(inform).collect())
            }
            (Content::List(_), Content::Map(olds))
                if dialect.is_json && olds.iter().any(|old| old.typed_key.is_some()) =>
            {
                let map = self.pairs_as_map();
                return map.map_or_else(|| self.clone(), |map| map.informed_by(old, dialect));
            }
            (Content::Text(text), _) if dialect.is_json => match (old.kind, Scalar::quoted(text)) {
                (Kind::F32 | Kind::F64, Some(Scalar::Float(number))) if !number.is_finite() => {
                    Content::Float(number)
                }
                (Kind::I128, Some(_)) => Content::Plain(text.trim().into()),
                _ => return self.clone(),
            },
            _ => return self.clone(),
        };
        Self::new(self.at, shape)
    }
}
