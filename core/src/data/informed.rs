//! Giving back to what a person wrote the types that its spelling lost.
//!
//! Mostly the reader does this, from what a type asks for. But under `flatten` and in tagged or
//! untagged enums serde copies the data before any type has asked, and then only the data that is
//! being replaced can tell that the key `"1"` was a number.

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
                let inform = |entry: &Entry| {
                    let stem = || keys.find(entry.key.strip_suffix('+')?);
                    let (same, key) = (keys.find(&entry.key), entry.key.clone());
                    let Some(old) = same.or_else(stem).map(|at| &olds[at]) else {
                        return entry.clone();
                    };
                    let typed_key = same.and(old.typed_key.clone());
                    Entry { key, typed_key, value: entry.value.informed_by(&old.value, dialect) }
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
