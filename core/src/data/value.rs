//! Data of no fixed type, and how it is saved.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::Index;
use core::{fmt, mem};

use serde::de::{self, DeserializeSeed, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::datum::{Content, Datum};
use super::scalar::{JSON_NUMBER_KEY, NUMBER_KEY, Scalar};
use crate::compact::is_compact;

/// Data of no fixed type: what [`data`](crate::ObjectManager::data) returns, what
/// [`patch`](crate::ObjectManager::patch) takes, and a field for whatever designers think up.
///
/// In templates and in readable saves it looks like the data itself. Binary formats get a tag
/// before each value. Readable formats hold what JSON can't
/// (infinities, NaN, integers past 64 bits) as `{"$number": ".inf"}`. A value that is nested
/// more than 100 deep is refused, both when it is written and when it is read.
///
/// In a binary format, serde's `flatten` and its tagged and untagged enums hide those tags' meaning.
/// A manager's save and `partwise::file` allow for that; elsewhere, keep a `Value` out of them.
///
/// ```
/// use partwise::Value;
///
/// let mood: Value = "{ name: grumpy, level: 3, likes: [rain] }".parse()?;
/// assert_eq!(mood["level"].as_i64(), Some(3));
/// assert_eq!(mood["likes"][0], Value::from("rain"));
/// assert!(mood["unheard of"].is_null());
/// # Ok::<(), partwise::DataErrors>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Nothing: `null`, `None`, a unit type.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A whole number, wide enough for any `i64` and any `u64`.
    Int(i128),
    /// Any other number.
    Float(f64),
    /// Text, or the name of an enum's variant that has no data.
    Text(String),
    /// A list or a tuple.
    List(Vec<Value>),
    /// A map, a struct, or an enum's variant with its data. Keys of other types are written as text.
    Map(BTreeMap<String, Value>),
}

impl Value {
    /// The value under this key, if this is a map that has it.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.as_map()?.get(key)
    }

    /// Like [`get`](Self::get), but mutable.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Value> {
        if let Self::Map(map) = self { map.get_mut(key) } else { None }
    }

    /// Whether this is [`Null`](Self::Null).
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// The flag, if this is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(flag) = *self { Some(flag) } else { None }
    }

    /// The whole number, if this is one that fits.
    pub fn as_i64(&self) -> Option<i64> {
        if let Self::Int(number) = *self { number.try_into().ok() } else { None }
    }

    /// The whole number, if this is one that fits.
    pub fn as_u64(&self) -> Option<u64> {
        if let Self::Int(number) = *self { number.try_into().ok() } else { None }
    }

    /// The number, whole or not, if this is one.
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    /// The text, if this is text.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The items, if this is a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    /// The entries, if this is a map.
    pub fn as_map(&self) -> Option<&BTreeMap<String, Value>> {
        if let Self::Map(map) = self { Some(map) } else { None }
    }
}

/// The value under a key, or `Null` if there is none.
impl Index<&str> for Value {
    type Output = Value;

    fn index(&self, key: &str) -> &Value {
        self.get(key).unwrap_or(&Value::Null)
    }
}

/// An item of a list, or `Null` if there is none.
impl Index<usize> for Value {
    type Output = Value;

    fn index(&self, index: usize) -> &Value {
        self.as_list().and_then(|items| items.get(index)).unwrap_or(&Value::Null)
    }
}

macro_rules! conversions {
    ($($variant:ident: $($type:ty),*;)*) => {$($(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*)*};
}

conversions! {
    Bool: bool;
    Int: i8, i16, i32, i64, u8, u16, u32, u64;
    Float: f32, f64;
    Text: &str, String;
    Map: BTreeMap<String, Value>;
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(T::into).collect())
    }
}

/// Makes a map: `Value::from_iter([("max", 40)])`.
impl<K: Into<String>, V: Into<Value>> FromIterator<(K, V)> for Value {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self::Map(entries.into_iter().map(|(key, value)| (key.into(), value.into())).collect())
    }
}

/// The tags of formats that don't describe themselves. Saves depend on their order.
const VARIANTS: &[&str] = &["Null", "Bool", "Int", "Float", "Text", "List", "Map"];
/// Bounds the stack that a damaged save can take. What couldn't be read isn't written either.
const MAX_DEPTH: usize = 100;

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Nested(self, MAX_DEPTH + 1).serialize(serializer)
    }
}

impl Value {
    /// For printing, which nothing has to read back.
    #[cfg(feature = "templates")]
    pub(crate) fn at_any_depth(&self) -> impl Serialize {
        Nested(self, usize::MAX)
    }
}

/// A value, or the members of one, and how many more levels there may be.
struct Nested<'a, T>(&'a T, usize);

impl Serialize for Nested<'_, Value> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fn put<S: Serializer>(to: S, tag: u32, data: &impl Serialize) -> Result<S::Ok, S::Error> {
            if !is_compact(&to) {
                return data.serialize(to);
            }
            to.serialize_newtype_variant("Value", tag, VARIANTS[tag as usize], data)
        }
        let (&Self(value, levels), readable) = (self, !is_compact(&serializer));
        if levels == 0 {
            return Err(ser::Error::custom(format_args!(
                "a value is nested over {MAX_DEPTH} deep"
            )));
        }
        match value {
            Value::Int(number) if readable => match (value.as_i64(), value.as_u64()) {
                (Some(number), _) => serializer.serialize_i64(number),
                (_, Some(number)) => serializer.serialize_u64(number),
                _ => serializer.collect_map([(NUMBER_KEY, number.to_string())]),
            },
            Value::Float(number) if readable && !number.is_finite() => {
                let word = Datum::made_up(Content::Float(*number)).to_string();
                serializer.collect_map([(NUMBER_KEY, word)])
            }
            Value::Map(map) if readable && spelt_number(map).is_some() => Err(ser::Error::custom(
                "a `Value` map whose only key is `$number` would be read back as a number",
            )),
            // TOML leaves out an entry on meeting its own error for `None`, but not on another.
            Value::Null if readable => serializer.serialize_none().map_err(|error| {
                ser::Error::custom(format_args!("a null `Value` can't be written: {error}"))
            }),
            Value::Null => put(serializer, 0, &()),
            Value::Bool(flag) => put(serializer, 1, flag),
            // In halves, as not every format has 128 bits.
            Value::Int(number) => {
                let low = *number as i64;
                put(serializer, 2, &((number.wrapping_sub(low.into()) >> 64) as i64, low))
            }
            Value::Float(number) => put(serializer, 3, number),
            Value::Text(text) => put(serializer, 4, text),
            Value::List(items) => put(serializer, 5, &Nested(items, levels - 1)),
            Value::Map(map) => put(serializer, 6, &Nested(map, levels - 1)),
        }
    }
}

impl Serialize for Nested<'_, Vec<Value>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|item| Nested(item, self.1)))
    }
}

impl Serialize for Nested<'_, BTreeMap<String, Value>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, item)| (key, Nested(item, self.1))))
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[cfg(feature = "templates")]
        if deserializer.is_human_readable() && crate::save::binary::is_binary() {
            // Each tag reads as a map, and so as one more level.
            return AnyValue { levels: 2 * MAX_DEPTH + 3 }.deserialize(deserializer).map(untagged);
        }
        AnyValue { levels: MAX_DEPTH + 1 }.deserialize(deserializer)
    }
}

/// The value whose binary form was read as if it were the data itself.
fn untagged(value: Value) -> Value {
    let entries = |map: BTreeMap<String, Value>| {
        map.into_iter().map(|(key, it)| (key, untagged(it))).collect()
    };
    let Value::Map(mut map) = value else { return value };
    let is_alone = map.len() == 1;
    match map.iter_mut().next().filter(|_| is_alone).map(|(tag, data)| (&**tag, data)) {
        Some(("Null", data @ Value::Null))
        | Some(("Bool", data @ Value::Bool(_)))
        | Some(("Float", data @ Value::Float(_)))
        | Some(("Text", data @ Value::Text(_))) => mem::take(data),
        Some(("Int", data @ Value::List(_))) => match data[0].as_i64().zip(data[1].as_i64()) {
            Some(halves) => join(halves),
            None => entries(map),
        },
        Some(("List", Value::List(items))) => Value::List(items.drain(..).map(untagged).collect()),
        Some(("Map", Value::Map(inner))) => entries(mem::take(inner)),
        // A map that is itself flattened has no tag.
        _ => entries(map),
    }
}

/// A whole number from its halves.
fn join((high, low): (i64, i64)) -> Value {
    Value::Int((i128::from(high) << 64).wrapping_add(low.into()))
}

#[derive(Clone, Copy)]
struct AnyValue {
    /// How many more there may be.
    levels: usize,
}

impl<'de> DeserializeSeed<'de> for AnyValue {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        if self.levels == 0 {
            return Err(de::Error::custom(format_args!("a value is nested over {MAX_DEPTH} deep")));
        }
        let members = Self { levels: self.levels - 1 };
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(Natural { members })
        } else {
            deserializer.deserialize_enum("Value", VARIANTS, Tagged { members, is_list: false })
        }
    }
}

/// Reads a value that looks like the data itself.
pub(super) struct Natural {
    members: AnyValue,
}

macro_rules! scalars {
    ($($method:ident($type:ty))*) => {$(
        fn $method<E>(self, value: $type) -> Result<Value, E> {
            Ok(value.into())
        }
    )*};
}

impl<'de> Visitor<'de> for Natural {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("null, a flag, a number, text, a list or a map")
    }

    scalars!(visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64) visit_str(&str));

    fn visit_i128<E>(self, number: i128) -> Result<Value, E> {
        Ok(Value::Int(number))
    }

    fn visit_u128<E>(self, number: u128) -> Result<Value, E> {
        Ok(number.try_into().map_or_else(|_| Value::Text(number.to_string()), Value::Int))
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.members.deserialize(deserializer)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(self.members)? {
            items.push(item);
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, access: A) -> Result<Value, A::Error> {
        let map = entries(self.members, access)?;
        Ok(spelt_number(&map).unwrap_or(Value::Map(map)))
    }
}

/// The number that a map stands for in a readable format, if it does.
fn spelt_number(map: &BTreeMap<String, Value>) -> Option<Value> {
    let word = map.get(NUMBER_KEY).or_else(|| map.get(JSON_NUMBER_KEY)).filter(|_| map.len() == 1);
    match Scalar::number(word?.as_str()?)? {
        Scalar::Int(number) => Some(Value::Int(number)),
        Scalar::Float(number) => Some(Value::Float(number)),
        _ => None,
    }
}

fn entries<'de, A: MapAccess<'de>>(
    members: AnyValue,
    mut access: A,
) -> Result<BTreeMap<String, Value>, A::Error> {
    let mut map = BTreeMap::new();
    while let Some(key) = access.next_key()? {
        map.insert(key, access.next_value_seed(members)?);
    }
    Ok(map)
}

/// Reads a value that follows its tag. As a seed, it reads the list or the map after the tag.
struct Tagged {
    members: AnyValue,
    is_list: bool,
}

impl<'de> DeserializeSeed<'de> for Tagged {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        if self.is_list {
            deserializer.deserialize_seq(Natural { members: self.members })
        } else {
            deserializer.deserialize_map(self)
        }
    }
}

impl<'de> Visitor<'de> for Tagged {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a tagged value")
    }

    fn visit_map<A: MapAccess<'de>>(self, access: A) -> Result<Value, A::Error> {
        entries(self.members, access).map(Value::Map)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Value, A::Error> {
        let (tag, data) = access.variant_seed(Tag)?;
        match tag {
            "Null" => data.newtype_variant().map(|()| Value::Null),
            "Bool" => data.newtype_variant().map(Value::Bool),
            "Int" => data.newtype_variant().map(join),
            "Float" => data.newtype_variant().map(Value::Float),
            "Text" => data.newtype_variant().map(Value::Text),
            _ => data.newtype_variant_seed(Self { is_list: tag == "List", ..self }),
        }
    }
}

/// Reads one of [`VARIANTS`], by number or by name.
struct Tag;

impl<'de> DeserializeSeed<'de> for Tag {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<&'static str, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Tag {
    type Value = &'static str;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the tag of a value")
    }

    fn visit_u64<E: de::Error>(self, tag: u64) -> Result<&'static str, E> {
        let known = usize::try_from(tag).ok().and_then(|tag| VARIANTS.get(tag).copied());
        known.ok_or_else(|| E::invalid_value(de::Unexpected::Unsigned(tag), &self))
    }

    fn visit_str<E: de::Error>(self, tag: &str) -> Result<&'static str, E> {
        let known = VARIANTS.iter().copied().find(|known| *known == tag);
        known.ok_or_else(|| E::unknown_variant(tag, VARIANTS))
    }
}
