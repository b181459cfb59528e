//! Finding two keys of a map that are spelt differently but mean the same, like `1` and `01`.
//!
//! Only reading tells whether a key is text or stands for a number, a flag or a tuple.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use foldhash::HashMap;

use super::datum::{Content, Datum, Entry, Place};
use super::notes::{Dialect, Notes, Parsed};
use super::reader::Reader;
use super::scalar::Scalar;
use super::wording::excerpt;

/// The place of each entry that repeats an earlier key, and what to say of it.
pub(super) fn repeats(
    parsed: &[Parsed],
    dialect: &Dialect,
) -> impl Iterator<Item = (Place, String)> {
    let mut first = HashMap::default();
    parsed.iter().filter_map(move |Parsed { map, entry: Entry { key, value, .. } }| {
        let number = Scalar::number(key).map(|_| Datum::made_up(Content::Plain(key.clone())));
        let meaning = meaning(&number.or_else(|| (dialect.parse_key)(key))?);
        let earlier = *first.entry((map, meaning)).or_insert(key);
        (earlier != key).then(|| {
            let (key, earlier) = (excerpt(key), excerpt(earlier));
            (value.at, format!("duplicate key: `{key}` is another spelling of `{earlier}`"))
        })
    })
}

/// A text that all spellings of a value share.
fn meaning(datum: &Datum) -> String {
    let number = Reader::new(datum, &Notes::default()).number();
    match (number, datum.flag(), &datum.shape) {
        (Some(Scalar::Int(number)), ..) => number.to_string(),
        // The largest integers read as floats, which would lose their last digits.
        (Some(Scalar::Float(number)), ..) if number < i128::MAX as f64 => number.to_string(),
        (_, Some(flag), _) => flag.to_string(),
        (.., Content::List(items)) => {
            format!("[{}]", Vec::from_iter(items.iter().map(meaning)).join(", "))
        }
        (.., Content::Map(entries)) => {
            let field = |Entry { key, value, .. }: &Entry| format!("{key:?}: {}", meaning(value));
            let mut fields: Vec<_> = entries.iter().map(field).collect();
            fields.sort();
            format!("{{{}}}", fields.join(", "))
        }
        _ => datum.to_string(),
    }
}
