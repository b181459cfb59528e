//! The serializer from components to data.

use alloc::string::ToString;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cell::Cell;

use serde::ser::{self, Serialize, Serializer};
use smol_str::SmolStr;

use super::Fault;
use crate::templates::datum::{Content, Datum, Entry, Place, Scalar};
use crate::templates::value::NUMBER_KEY;

/// Writes values, and gives each datum a place of its own.
pub(in crate::templates) struct Writer {
    file: u32,
    serial: Cell<u32>,
}

type Written = Result<Datum, Fault>;

impl Writer {
    pub(in crate::templates) fn new(file: u32) -> Self {
        Self { file, serial: Cell::new(0) }
    }

    fn datum(&self, shape: Content) -> Written {
        self.serial.set(self.serial.get().wrapping_add(1));
        Ok(Datum { at: Place { file: self.file, line: 0, serial: self.serial.get() }, shape })
    }

    fn variant(&self, name: &str, value: Datum) -> Written {
        self.datum(Content::Map(Arc::new([Entry { key: name.into(), value }])))
    }

    fn members(&self, variant: Option<&'static str>) -> Result<Members<'_>, Fault> {
        Ok(Members { writer: self, variant, keys: Vec::new(), values: Vec::new() })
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
    ($($method:ident($type:ty) $shape:expr;)*) => {$(
        fn $method(self, value: $type) -> Written {
            self.datum($shape(value))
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
        serialize_bool(bool) Content::Bool;
        serialize_i8(i8) Content::integer;
        serialize_i16(i16) Content::integer;
        serialize_i32(i32) Content::integer;
        serialize_i64(i64) Content::Int;
        serialize_i128(i128) Content::integer;
        serialize_u8(u8) Content::integer;
        serialize_u16(u16) Content::integer;
        serialize_u32(u32) Content::integer;
        serialize_u64(u64) Content::integer;
        serialize_u128(u128) Content::integer;
        serialize_f64(f64) Content::Float;
    }

    fn serialize_f32(self, number: f32) -> Written {
        self.serialize_f64(widen(number))
    }

    fn serialize_char(self, letter: char) -> Written {
        self.serialize_str(letter.encode_utf8(&mut [0; 4]))
    }

    fn serialize_str(self, text: &str) -> Written {
        self.datum(Content::Text(text.into()))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Written {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Written {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Written {
        self.datum(Content::Null)
    }

    fn serialize_unit_struct(self, _: &str) -> Written {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Written {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Written {
        self.variant(variant, value.serialize(self)?)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Members<'a>, Fault> {
        self.members(None)
    }

    fn serialize_tuple(self, _: usize) -> Result<Members<'a>, Fault> {
        self.members(None)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Members<'a>, Fault> {
        self.members(None)
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Members<'a>, Fault> {
        self.members(Some(variant))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Members<'a>, Fault> {
        self.members(None)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Members<'a>, Fault> {
        self.members(None)
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Members<'a>, Fault> {
        self.members(Some(variant))
    }
}

/// A list or a map under construction.
pub(in crate::templates) struct Members<'a> {
    writer: &'a Writer,
    variant: Option<&'static str>,
    keys: Vec<SmolStr>,
    values: Vec<Datum>,
}

impl Members<'_> {
    fn push(&mut self, value: Written) -> Result<(), Fault> {
        self.values.push(value?);
        Ok(())
    }

    fn push_field(&mut self, key: &str, value: Written) -> Result<(), Fault> {
        self.keys.push(key.into());
        self.push(value)
    }

    fn list(self) -> Written {
        finish(self.writer, self.variant, Content::List(self.values.into()))
    }

    fn map(self) -> Written {
        // How a `Value` writes the numbers that JSON lacks. Data holds them as they are.
        if let ([key], [value]) = (&self.keys[..], &self.values[..])
            && **key == *NUMBER_KEY
            && let Some(word) = value.text().filter(|word| Scalar::number(word).is_some())
        {
            return self.writer.datum(Content::Plain(word.clone()));
        }
        let entries = self.keys.into_iter().zip(self.values);
        let entries = entries.map(|(key, value)| Entry { key, value });
        finish(self.writer, self.variant, Content::Map(entries.collect()))
    }
}

fn finish(writer: &Writer, variant: Option<&str>, shape: Content) -> Written {
    let datum = writer.datum(shape)?;
    match variant {
        Some(name) => writer.variant(name, datum),
        None => Ok(datum),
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
                self.$push($($key,)? value.serialize(self.writer))
            }

            fn end(self) -> Written {
                self.$end()
            }
        }
    )*};
}

members! {
    SerializeSeq::serialize_element() push list;
    SerializeTuple::serialize_element() push list;
    SerializeTupleStruct::serialize_field() push list;
    SerializeTupleVariant::serialize_field() push list;
    SerializeStruct::serialize_field(key) push_field map;
    SerializeStructVariant::serialize_field(key) push_field map;
}

impl ser::SerializeMap for Members<'_> {
    type Ok = Datum;
    type Error = Fault;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Fault> {
        self.keys.push(key.serialize(self.writer)?.to_key());
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Fault> {
        self.push(value.serialize(self.writer))
    }

    fn end(self) -> Written {
        self.map()
    }
}
