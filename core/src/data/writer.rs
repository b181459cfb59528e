//! The serializer from values to data.

use alloc::string::ToString;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cell::Cell;
use core::fmt::{Arguments, Display};

use serde::ser::{self, Error, Serialize, Serializer};

use super::clipped::Clipped;
use super::datum::{Content, Datum, Entry, Kind, Place};
use super::fault::Fault;
use super::scalar::{NUMBER_KEY, Scalar};

/// An amount of data.
#[derive(Clone, Copy, Default)]
pub(crate) struct Limits {
    pub(crate) values: usize,
    pub(crate) text_bytes: usize,
    pub(crate) depth: usize,
}

/// Writes values, and gives each datum a place of its own.
pub(crate) struct Writer {
    file: u32,
    serial: Cell<u32>,
    limits: Limits,
    used: Cell<Limits>,
}

type Written = Result<Datum, Fault>;

impl Writer {
    pub(crate) fn new(file: u32) -> Self {
        Self::within(file, Limits { values: usize::MAX, text_bytes: usize::MAX, depth: usize::MAX })
    }

    /// A writer that fails as soon as it passes a limit.
    pub(crate) fn within(file: u32, limits: Limits) -> Self {
        Self { file, serial: Cell::new(0), limits, used: Cell::default() }
    }

    /// How many values it has written, with text counted by its length.
    pub(crate) fn size(&self) -> usize {
        self.used.get().values + self.used.get().text_bytes / 64
    }

    pub(crate) fn write<T: Serialize + ?Sized>(&self, value: &T) -> Written {
        self.descend()?;
        let written = value.serialize(self);
        self.ascend();
        written
    }

    fn ascend(&self) {
        self.used.update(|used| Limits { depth: used.depth - 1, ..used });
    }

    fn descend(&self) -> Result<(), Fault> {
        let (used, Limits { values, depth, .. }) = (self.used.get(), self.limits);
        if used.values == values {
            return Err(Fault::custom(format_args!("it holds more than {values} values")));
        }
        if used.depth == depth {
            return Err(Fault::custom(format_args!("it is nested more than {depth} deep")));
        }
        self.used.set(Limits { values: used.values + 1, depth: used.depth + 1, ..used });
        Ok(())
    }

    fn datum(&self, kind: Kind, shape: Content) -> Written {
        self.serial.set(self.serial.get().wrapping_add(1));
        let at = Place { file: self.file, line: 0, serial: self.serial.get() };
        Ok(Datum { kind, ..Datum::new(at, shape) })
    }

    fn text(&self, text: Arguments<'_>) -> Written {
        let (used, limit) = (self.used.get(), self.limits.text_bytes);
        let Clipped { text, is_whole, .. } = Clipped::new(limit - used.text_bytes, text);
        self.used.set(Limits { text_bytes: used.text_bytes + text.len(), ..used });
        if !is_whole {
            return Err(Fault::custom(format_args!("it holds over {limit} bytes of text")));
        }
        self.datum(Kind::Other, Content::Text(text.into()))
    }

    /// The value as the data of a variant, if one is named.
    fn variant(&self, name: Option<&str>, value: Datum) -> Written {
        let Some(name) = name else { return Ok(value) };
        self.datum(Kind::Variant, Content::Map(Arc::new([Entry::new(name, value)])))
    }

    fn members(&self, variant: Option<&'static str>) -> Result<Members<'_>, Fault> {
        Ok(Members { writer: self, variant, items: Vec::new(), entries: Vec::new() })
    }
}

/// The number that prints like `narrow`, so that 0.1 stays 0.1, unless it would read back wrong.
fn widen(narrow: f32) -> f64 {
    if narrow.fract() == 0.0 && narrow.abs() < 1e7 {
        return narrow.into();
    }
    let short = narrow.to_string().parse().ok();
    short.filter(|&short: &f64| short as f32 == narrow).unwrap_or(narrow.into())
}

macro_rules! scalars {
    ($($method:ident($type:ty) $kind:ident $shape:expr;)*) => {$(
        fn $method(self, value: $type) -> Written {
            self.datum(Kind::$kind, ($shape)(value))
        }
    )*};
}

/// Methods that start a list or a map, each with the variant that holds it.
macro_rules! compounds {
    ($($method:ident($($input:tt)*) $variant:expr;)*) => {$(
        fn $method(self, $($input)*) -> Result<Members<'a>, Fault> {
            self.members($variant)
        }
    )*};
}

impl<'a> Serializer for &'a Writer {
    type Ok = Datum;
    type Error = Fault;
    type SerializeSeq = Members<'a>;
    type SerializeTuple = Members<'a>;
    type SerializeTupleStruct = Members<'a>;
    type SerializeTupleVariant = Members<'a>;
    type SerializeMap = Members<'a>;
    type SerializeStruct = Members<'a>;
    type SerializeStructVariant = Members<'a>;

    scalars! {
        serialize_bool(bool) Other Content::Bool;
        serialize_i8(i8) I8 Content::integer;
        serialize_i16(i16) I16 Content::integer;
        serialize_i32(i32) I32 Content::integer;
        serialize_i64(i64) I64 Content::Int;
        serialize_i128(i128) I128 Content::integer;
        serialize_u8(u8) U8 Content::integer;
        serialize_u16(u16) U16 Content::integer;
        serialize_u32(u32) U32 Content::integer;
        serialize_u64(u64) U64 Content::integer;
        serialize_u128(u128) U128 Content::integer;
        serialize_f64(f64) F64 Content::Float;
        serialize_f32(f32) F32 |number| Content::Float(widen(number));
        serialize_char(char) Char |letter: char| Content::Text(letter.to_string().into());
    }

    fn serialize_str(self, text: &str) -> Written {
        self.collect_str(text)
    }

    fn collect_str<T: Display + ?Sized>(self, text: &T) -> Written {
        self.text(format_args!("{text}"))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Written {
        self.collect_seq(bytes)
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Written {
        let mut list = self.members(None)?;
        items.into_iter().try_for_each(|item| list.item(self.write(&item)))?;
        Ok(Datum { kind: Kind::Collection, ..list.list()? })
    }

    fn serialize_none(self) -> Written {
        self.datum(Kind::None, Content::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        self.write(value).map(|inner| Datum { somes: inner.somes.saturating_add(1), ..inner })
    }

    fn serialize_unit(self) -> Written {
        self.datum(Kind::Other, Content::Null)
    }

    fn serialize_unit_struct(self, _: &str) -> Written {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Written {
        self.datum(Kind::Variant, Content::Text(variant.into()))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Written {
        self.write(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Written {
        self.variant(Some(variant), self.write(value)?)
    }

    compounds! {
        serialize_seq(_: Option<usize>) None;
        serialize_tuple(_: usize) None;
        serialize_tuple_struct(_: &str, _: usize) None;
        serialize_tuple_variant(_: &str, _: u32, variant: &'static str, _: usize) Some(variant);
        serialize_map(_: Option<usize>) None;
        serialize_struct(_: &str, _: usize) None;
        serialize_struct_variant(_: &str, _: u32, variant: &'static str, _: usize) Some(variant);
    }
}

/// A list or a map under construction.
pub(crate) struct Members<'a> {
    writer: &'a Writer,
    variant: Option<&'static str>,
    /// In a map, the key that waits for its value.
    items: Vec<Datum>,
    entries: Vec<Entry>,
}

impl Members<'_> {
    fn item(&mut self, value: Written) -> Result<(), Fault> {
        self.items.push(value?);
        Ok(())
    }

    fn field(&mut self, key: &str, value: Written) -> Result<(), Fault> {
        self.entries.push(Entry::new(key, value?));
        Ok(())
    }

    fn entry(&mut self, value: Written) -> Result<(), Fault> {
        let key = self.items.pop().ok_or_else(|| Fault::custom("a value has no key"))?;
        self.entries.push(Entry::typed(key, value?));
        Ok(())
    }

    fn list(self) -> Written {
        let list = self.writer.datum(Kind::Other, Content::List(self.items.into()))?;
        self.writer.variant(self.variant, list)
    }

    fn fields(self) -> Written {
        let fields = self.writer.datum(Kind::Struct, Content::Map(self.entries.into()))?;
        self.writer.variant(self.variant, fields)
    }

    fn map(self) -> Written {
        // How a `Value` writes the numbers that JSON lacks. Data holds them as they are.
        if let [Entry { key, value, .. }] = &self.entries[..]
            && *key == NUMBER_KEY
            && let Some(word) = value.text()
        {
            let kind = match Scalar::number(word) {
                Some(Scalar::Float(number)) if !number.is_finite() => Some(Kind::F64),
                Some(Scalar::Int(number))
                    if !(i64::MIN.into()..=u64::MAX.into()).contains(&number) =>
                {
                    Some(Kind::I128)
                }
                // Any other is a map of the user's that only looks like one.
                _ => None,
            };
            if let Some(kind) = kind {
                return self.writer.datum(kind, Content::Plain(word.clone()));
            }
        }
        self.writer.datum(Kind::Other, Content::Map(self.entries.into()))
    }
}

macro_rules! members {
    ($($trait:ident::$method:ident($($key:ident)?) $push:ident $end:ident;)*) => {$(
        impl ser::$trait for Members<'_> {
            type Ok = Datum;
            type Error = Fault;

            fn $method<T>(&mut self, $($key: &'static str,)? value: &T) -> Result<(), Fault>
            where
                T: Serialize + ?Sized,
            {
                self.$push($($key,)? self.writer.write(value))
            }

            fn end(self) -> Written {
                self.$end()
            }
        }
    )*};
}

members! {
    SerializeSeq::serialize_element() item list;
    SerializeTuple::serialize_element() item list;
    SerializeTupleStruct::serialize_field() item list;
    SerializeTupleVariant::serialize_field() item list;
    SerializeStruct::serialize_field(key) field fields;
    SerializeStructVariant::serialize_field(key) field fields;
}

impl ser::SerializeMap for Members<'_> {
    type Ok = Datum;
    type Error = Fault;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Fault> {
        self.item(self.writer.write(key))
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Fault> {
        self.entry(self.writer.write(value))
    }

    fn end(self) -> Written {
        self.map()
    }
}
