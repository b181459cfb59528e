//! The tree that every format is read into, and that values are written to.
//!
//! A datum's *shape* is what a person would write for it. What else serde says of a value is noted
//! beside the shape, so code that merges data can ignore it, and yet nothing is lost.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::hash::{BuildHasher, BuildHasherDefault};
use core::iter::zip;
use std::hash::DefaultHasher;

use foldhash::HashMap;
use smol_str::SmolStr;

use super::notes::Dialect;
use super::scalar::Scalar;
use super::wording::excerpt;

/// The one key of a map that spells a `Some` around what is written as null.
pub(super) const SOME_KEY: &str = "$some";

/// The one key of a map that stands for its value, with no special meaning given to that.
pub(crate) const IS_KEY: &str = "$is";

/// Where a datum came from. It also tells one datum from another, as copies keep their place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub(crate) file: u32,
    pub(crate) line: u32,
    pub(crate) serial: u32,
}

impl Place {
    /// The `file` of what was written from a component.
    pub(crate) const COMPONENT: u32 = u32::MAX;
    /// The `file` of what a caller gave as a `Value`.
    pub(crate) const CALLER: u32 = u32::MAX - 1;
    /// The place of what the library makes up.
    pub(crate) const NOWHERE: Self = Self { file: Self::COMPONENT, line: 0, serial: 0 };

    /// Whether a person wrote it, and so can mend it.
    pub(crate) fn is_given(self) -> bool {
        self.file != Self::COMPONENT
    }
}

/// A value with its place. Cloning shares the contents.
#[derive(Clone, Debug)]
pub(crate) struct Datum {
    pub(crate) at: Place,
    pub(crate) shape: Content,
    pub(crate) kind: Kind,
    /// How many `Some`s it was written inside.
    pub(crate) somes: u16,
}

/// Which of serde's types a shape was written from. Newtypes count as what they wrap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// The shape says it all, or a person wrote it.
    Other,
    None,
    I8,
    I16,
    I32,
    I64,
    I128,
    U8,
    U16,
    U32,
    U64,
    U128,
    F32,
    F64,
    Char,
    Struct,
    /// A list of any length, as a `Vec` or a set is written.
    Collection,
    /// One of those whose order was found to mean nothing.
    Set,
    /// Its name as text, or a map from its name to its data.
    Variant,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(SmolStr),
    /// An unquoted word, whose meaning depends on the type that reads it: `1.10` is a number to
    /// `f32` and four letters to `String`. Integers too large for `Int` are kept so too.
    Plain(SmolStr),
    List(Arc<[Datum]>),
    Map(Arc<[Entry]>),
    /// Fits no type. Reading it shows what a type asks for, and whether it looks at all.
    Probe,
    /// Fits most types. It stands in for a missing field, so that reading finds the next mistake.
    Filler,
}

/// A key of a map with its value, whose line is the key's.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// As text, by which layers find one another's entries.
    pub(crate) key: SmolStr,
    /// As it was written, if that was more than text.
    pub(crate) typed_key: Option<Arc<Datum>>,
    pub(crate) value: Datum,
}

impl Entry {
    pub(crate) fn new(key: impl Into<SmolStr>, value: Datum) -> Self {
        Self { key: key.into(), typed_key: None, value }
    }

    /// Most keys that differ do so at once, which spares a call.
    #[inline]
    fn is(&self, key: &str) -> bool {
        let own = self.key.as_bytes();
        own.len() == key.len()
            && own.first() == key.as_bytes().first()
            && (own.len() == 1 || own == key.as_bytes())
    }

    /// The entry, if a person has spelt its key with its type, as the text `{"$is": 1}`.
    pub(super) fn with_exact_key(&self, dialect: &Dialect) -> Option<Self> {
        let is_spelt =
            self.key.starts_with('{') && self.key.contains(IS_KEY) && self.value.at.is_given();
        let key = is_spelt.then(|| (dialect.parse_key)(&self.key))??.exact()?.clone();
        Some(Self { key: key.to_key(), typed_key: Some(Arc::new(key)), value: self.value.clone() })
    }

    /// An entry whose key may be of any type.
    pub(crate) fn typed(key: Datum, value: Datum) -> Self {
        let is_text =
            matches!((&key.shape, key.kind, key.somes), (Content::Text(_), Kind::Other, 0));
        Self { key: key.to_key(), typed_key: (!is_text).then(|| Arc::new(key)), value }
    }
}

impl Content {
    pub(crate) fn integer(number: impl TryInto<i64> + ToString + Copy) -> Self {
        number.try_into().map_or_else(|_| Self::Plain(number.to_string().into()), Self::Int)
    }
}

/// One step from a list or a map to a datum in it.
pub(crate) enum Step<'a> {
    Index(usize),
    Key(&'a str),
}

impl Datum {
    pub(crate) const fn new(at: Place, shape: Content) -> Self {
        Self { at, shape, kind: Kind::Other, somes: 0 }
    }

    pub(crate) const fn made_up(shape: Content) -> Self {
        Self::new(Place::NOWHERE, shape)
    }

    /// `{ $some: null }`, if this is a `Some` that would otherwise be spelt like `None`.
    pub(crate) fn spelt_out(&self) -> Option<Self> {
        let somes = self.somes.checked_sub(1).filter(|_| matches!(self.shape, Content::Null))?;
        let inner = Entry::new(SOME_KEY, Self { somes, ..self.clone() });
        Some(Self::new(self.at, Content::Map(Arc::new([inner]))))
    }

    /// What is inside the `Some` that this [spells out](Self::spelt_out).
    pub(crate) fn inside_some(&self) -> Option<&Self> {
        let [Entry { key, value, .. }] = self.entries() else { return None };
        let is_spelling = *key == SOME_KEY && self.at.is_given();
        (is_spelling && (matches!(value.shape, Content::Null) || value.inside_some().is_some()))
            .then_some(value)
    }

    /// The `x` of a person's `{ $is: x }`.
    pub(crate) fn exact(&self) -> Option<&Self> {
        let [Entry { key, value, .. }] = self.entries() else { return None };
        (*key == IS_KEY && self.at.is_given()).then_some(value)
    }

    /// The map that a list of `[key, value]` pairs stands for.
    pub(super) fn pairs_as_map(&self) -> Option<Self> {
        let Content::List(pairs) = &self.shape else { return None };
        let entry = |pair: &Self| match pair.items() {
            [key, value] => Some(Entry::typed(key.clone(), value.clone())),
            _ => None,
        };
        Some(Self::new(self.at, Content::Map(pairs.iter().map(entry).collect::<Option<_>>()?)))
    }

    pub(crate) fn scalar(&self) -> Option<Scalar<'_>> {
        Some(match &self.shape {
            Content::Null => Scalar::Null,
            Content::Bool(flag) => Scalar::Bool(*flag),
            Content::Int(number) => Scalar::Int((*number).into()),
            Content::Float(number) => Scalar::Float(*number),
            Content::Text(text) => Scalar::Text(text),
            Content::Plain(word) => Scalar::of_word(word),
            _ => return None,
        })
    }

    /// The datum where text is wanted.
    pub(crate) fn text(&self) -> Option<&SmolStr> {
        match &self.shape {
            Content::Text(text) | Content::Plain(text) => Some(text),
            _ => None,
        }
    }

    /// The datum where a flag is wanted. Only there do `yes`, `no`, `on` and `off` count as one.
    pub(crate) fn flag(&self) -> Option<bool> {
        let is = |word: &str, all: [&str; 3]| all.iter().any(|one| one.eq_ignore_ascii_case(word));
        match &self.shape {
            Content::Bool(flag) => Some(*flag),
            Content::Plain(word) if is(word, ["true", "yes", "on"]) => Some(true),
            Content::Plain(word) if is(word, ["false", "no", "off"]) => Some(false),
            _ => None,
        }
    }

    /// The entries of a map, and none of anything else.
    pub(crate) fn entries(&self) -> &[Entry] {
        if let Content::Map(entries) = &self.shape { entries } else { &[] }
    }

    /// The items of a list, and none of anything else.
    pub(crate) fn items(&self) -> &[Datum] {
        if let Content::List(items) = &self.shape { items } else { &[] }
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Datum> {
        self.entries().iter().find(|entry| entry.is(key)).map(|entry| &entry.value)
    }

    pub(crate) fn is_map(&self) -> bool {
        matches!(self.shape, Content::Map(_))
    }

    /// Whether it is null, or `{}`, which is how TOML says so.
    pub(crate) fn is_nothing(&self) -> bool {
        matches!(self.shape, Content::Null) || self.is_map() && self.entries().is_empty()
    }

    pub(crate) fn members(&self) -> impl Iterator<Item = (Step<'_>, &Datum)> {
        let items = self.items().iter().enumerate().map(|(index, item)| (Step::Index(index), item));
        items.chain(self.entries().iter().map(|entry| (Step::Key(&entry.key), &entry.value)))
    }

    pub(crate) fn entries_mut(&mut self) -> &mut [Entry] {
        if let Content::Map(entries) = &mut self.shape { Arc::make_mut(entries) } else { &mut [] }
    }

    /// A copy in which `change` has seen each datum, after those inside it.
    pub(crate) fn rewritten(&self, change: &mut dyn FnMut(&mut Self)) -> Self {
        let mut copy = self.clone();
        if let Content::List(items) = &mut copy.shape {
            Arc::make_mut(items).iter_mut().for_each(|it| *it = it.rewritten(change));
        }
        copy.entries_mut().iter_mut().for_each(|it| it.value = it.value.rewritten(change));
        change(&mut copy);
        copy
    }

    /// Whether two that were written from one type tell of equal values. Unlike `==`, it goes by a float's bits.
    pub(crate) fn equals(&self, other: &Self) -> bool {
        let is_equal = match (&self.shape, &other.shape) {
            (Content::List(ours), Content::List(theirs)) if ours.len() == theirs.len() => {
                let sorted = |items| {
                    let mut items = Vec::<&Self>::from_iter(items);
                    items.sort_by_cached_key(|item| fingerprint(item));
                    items
                };
                ours.iter().zip(&**theirs).all(|(a, b)| a.equals(b))
                    || self.kind == Kind::Set
                        && zip(sorted(&**ours), sorted(&**theirs)).all(|(a, b)| a.equals(b))
            }
            (Content::Map(ours), Content::Map(theirs)) if ours.len() == theirs.len() => {
                let keys = Keys::of(theirs);
                ours.iter().all(|it| keys.twin(it).is_some_and(|twin| twin.equals(&it.value)))
            }
            (Content::Float(ours), Content::Float(theirs)) => ours.to_bits() == theirs.to_bits(),
            (Content::Plain(ours), Content::Plain(theirs)) => ours == theirs,
            _ => self.scalar().is_some() && self.scalar() == other.scalar(),
        };
        is_equal && self.somes == other.somes
    }

    /// [`equals`](Self::equals), where either may be absent.
    pub(crate) fn are_equal(one: Option<&Self>, other: Option<&Self>) -> bool {
        one.zip(other).map_or(one.or(other).is_none(), |(one, other)| one.equals(other))
    }

    /// Whether the two mean the same, whichever formats they came from.
    pub(crate) fn same(&self, other: &Self) -> bool {
        match (&self.shape, &other.shape) {
            (Content::List(ours), Content::List(theirs)) => {
                ours.len() == theirs.len() && ours.iter().zip(&**theirs).all(|(a, b)| a.same(b))
            }
            (Content::Map(ours), Content::Map(theirs)) => {
                let keys = Keys::of(theirs);
                let matched =
                    |it: &Entry| keys.get(&it.key).is_some_and(|twin| twin.same(&it.value));
                ours.len() == theirs.len() && ours.iter().all(matched)
            }
            _ if self.text().is_some() && self.text() == other.text() => true,
            _ => match (self.scalar(), other.scalar()) {
                (Some(Scalar::Int(whole)), Some(Scalar::Float(float)))
                | (Some(Scalar::Float(float)), Some(Scalar::Int(whole))) => whole as f64 == float,
                (ours, theirs) => ours.is_some() && ours == theirs,
            },
        }
    }

    /// The datum as the key of a map: text as it is, and anything else as it prints.
    pub(crate) fn to_key(&self) -> SmolStr {
        self.text().cloned().unwrap_or_else(|| self.to_string().into())
    }

    /// Says that this is not what was `wanted`.
    pub(crate) fn mismatch(&self, wanted: impl fmt::Display) -> String {
        let found = match &self.shape {
            Content::Null => "nothing".into(),
            Content::List(_) => "a list".into(),
            Content::Map(_) => "a map".into(),
            Content::Text(text) => format!("the text \"{}\"", excerpt(text)),
            _ => format!("`{}`", excerpt(&self.to_key())),
        };
        format!("wrong type: expected {wanted}, found {found}")
    }
}

/// A hash that ignores order, as two equal hash maps or sets are written in different orders.
pub(super) fn fingerprint(datum: &Datum) -> u64 {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let own = datum.scalar().map_or(0, |_| hasher.hash_one(datum.to_string()));
    datum.members().fold(own, |sum, (step, member)| {
        let key = if let Step::Key(key) = step { key } else { "" };
        sum.wrapping_add(hasher.hash_one((key, fingerprint(member))))
    })
}

/// Prints on one line, as YAML would read it back.
impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(some) = self.spelt_out() {
            return some.fmt(f);
        }
        let (open, close) = match &self.shape {
            Content::Null | Content::Probe | Content::Filler => return f.write_str("null"),
            Content::Bool(flag) => return write!(f, "{flag}"),
            Content::Int(number) => return write!(f, "{number}"),
            Content::Float(number) if number.is_nan() => return f.write_str(".nan"),
            Content::Float(f64::INFINITY) => return f.write_str(".inf"),
            Content::Float(f64::NEG_INFINITY) => return f.write_str("-.inf"),
            Content::Float(number) => return write!(f, "{number:?}"),
            Content::Plain(word) if Scalar::of_word(word) != Scalar::Text(word) => {
                return f.write_str(word);
            }
            Content::Text(text) | Content::Plain(text) => return quote(text, f),
            Content::List(_) => ('[', ']'),
            Content::Map(_) => ('{', '}'),
        };
        f.write_char(open)?;
        for (index, (step, member)) in self.members().enumerate() {
            f.write_str(if index > 0 { ", " } else { "" })?;
            if let Step::Key(key) = step {
                // YAML looks only 1,024 letters ahead for a key's colon, and an escape takes six.
                f.write_str(if key.len() > 1_000 / 6 { "? " } else { "" })?;
                quote(key, f)?;
                f.write_str(": ")?;
            }
            member.fmt(f)?;
        }
        f.write_char(close)
    }
}

/// Writes text as JSON does, and escapes too what YAML allows only so.
fn quote(text: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let quoted = serde_json::to_string(text).map_err(|_| fmt::Error)?;
    quoted.chars().try_for_each(|letter| match letter {
        '\u{7f}'..='\u{9f}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
            write!(f, "\\u{:04x}", u32::from(letter))
        }
        _ => f.write_char(letter),
    })
}

/// Finds the keys of a map: by looking through a short one, and by hashing in a long one.
pub(crate) struct Keys<'a> {
    entries: &'a [Entry],
    hashed: Option<HashMap<&'a str, usize>>,
}

impl<'a> Keys<'a> {
    pub(crate) fn of(entries: &'a [Entry]) -> Self {
        const SHORT: usize = 32;
        let hash = || entries.iter().enumerate().rev().map(|(at, entry)| (&*entry.key, at));
        Self { entries, hashed: (entries.len() > SHORT).then(|| hash().collect()) }
    }

    /// The value under the key of an entry that was written from the same type. Keys may print alike.
    pub(crate) fn twin(&self, entry: &Entry) -> Option<&'a Datum> {
        let is_twin = |it: &&Entry| match (&it.typed_key, &entry.typed_key) {
            (Some(ours), Some(theirs)) => ours.equals(theirs),
            (ours, theirs) => ours.is_none() && theirs.is_none() && it.key == entry.key,
        };
        Some(&self.entries[self.find(&entry.key)?..].iter().find(is_twin)?.value)
    }

    pub(crate) fn get(&self, key: &str) -> Option<&'a Datum> {
        self.find(key).map(|at| &self.entries[at].value)
    }

    /// The position of the first entry with this key.
    #[inline]
    pub(crate) fn find(&self, key: &str) -> Option<usize> {
        self.find_before(self.entries.len(), key)
    }

    /// The same among the entries before `end`.
    #[inline]
    pub(crate) fn find_before(&self, end: usize, key: &str) -> Option<usize> {
        match &self.hashed {
            Some(hashed) => hashed.get(key).copied().filter(|&at| at < end),
            None => self.entries[..end].iter().position(|entry| entry.is(key)),
        }
    }
}
