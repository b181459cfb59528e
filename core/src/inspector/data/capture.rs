//! From a value to its tree, within limits that keep a `poll` short.

use std::fmt::Display;
use std::format;
use std::prelude::rust_2024::*;

use serde::ser::{self, Serialize, Serializer};

use super::{Clipped, Data, Fault};

const MAX_VALUES: usize = 5_000;
const MAX_TEXT_BYTES: usize = 64 << 10;
/// Everything that walks a tree recurses, so this also bounds the stack.
const MAX_DEPTH: usize = 48;

/// A serializer, and what it has used up.
#[derive(Default)]
pub(in crate::inspector) struct Capture {
    values: usize,
    text_bytes: usize,
    depth: usize,
}

impl Capture {
    pub(in crate::inspector) fn take<T: Serialize + ?Sized>(
        &mut self,
        value: &T,
    ) -> Result<Data, Fault> {
        self.descend()?;
        let data = value.serialize(&mut *self);
        self.depth -= 1;
        data
    }

    /// How many values it has taken, with text counted by its length.
    pub(in crate::inspector) fn size(&self) -> usize {
        self.values + self.text_bytes / 64
    }

    fn descend(&mut self) -> Result<(), Fault> {
        if self.values == MAX_VALUES {
            return Err(Fault::Message(format!("it holds more than {MAX_VALUES} values")));
        }
        if self.depth == MAX_DEPTH {
            return Err(Fault::Message(format!("it is nested more than {MAX_DEPTH} deep")));
        }
        self.values += 1;
        self.depth += 1;
        Ok(())
    }

    fn open<T>(&mut self, variant: Option<&'static str>) -> Result<Parts<'_, T>, Fault> {
        Ok(Parts { capture: self, variant, parts: Vec::new() })
    }
}

macro_rules! integers {
    ($($method:ident($type:ty) => $variant:ident,)*) => {$(
        fn $method(self, value: $type) -> Result<Data, Fault> {
            Ok(Data::$variant(value.into(), stringify!($type)))
        }
    )*};
}

impl<'a> Serializer for &'a mut Capture {
    type Ok = Data;
    type Error = Fault;
    type SerializeSeq = Parts<'a, Data>;
    type SerializeTuple = Parts<'a, Data>;
    type SerializeTupleStruct = Parts<'a, Data>;
    type SerializeTupleVariant = Parts<'a, Data>;
    type SerializeMap = Parts<'a, (Data, Data)>;
    type SerializeStruct = Parts<'a, (&'static str, Data)>;
    type SerializeStructVariant = Parts<'a, (&'static str, Data)>;

    integers! {
        serialize_i8(i8) => Signed,
        serialize_i16(i16) => Signed,
        serialize_i32(i32) => Signed,
        serialize_i64(i64) => Signed,
        serialize_i128(i128) => Signed,
        serialize_u8(u8) => Unsigned,
        serialize_u16(u16) => Unsigned,
        serialize_u32(u32) => Unsigned,
        serialize_u64(u64) => Unsigned,
        serialize_u128(u128) => Unsigned,
    }

    fn serialize_bool(self, value: bool) -> Result<Data, Fault> {
        Ok(Data::Bool(value))
    }

    fn serialize_f32(self, value: f32) -> Result<Data, Fault> {
        Ok(Data::F32(value))
    }

    fn serialize_f64(self, value: f64) -> Result<Data, Fault> {
        Ok(Data::F64(value))
    }

    fn serialize_char(self, value: char) -> Result<Data, Fault> {
        Ok(Data::Char(value))
    }

    fn serialize_str(self, value: &str) -> Result<Data, Fault> {
        self.collect_str(value)
    }

    fn collect_str<T: Display + ?Sized>(self, value: &T) -> Result<Data, Fault> {
        let clipped = Clipped::new(MAX_TEXT_BYTES - self.text_bytes, format_args!("{value}"));
        self.text_bytes += clipped.text.len();
        if !clipped.is_whole {
            return Err(Fault::Message(format!("it holds over {MAX_TEXT_BYTES} bytes of text")));
        }
        Ok(Data::Text(clipped.text))
    }

    fn serialize_bytes(self, value: &[u8]) -> Result<Data, Fault> {
        self.collect_seq(value)
    }

    fn serialize_none(self) -> Result<Data, Fault> {
        Ok(Data::Optional(None))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Data, Fault> {
        Ok(Data::Optional(Some(Box::new(self.take(value)?))))
    }

    fn serialize_unit(self) -> Result<Data, Fault> {
        Ok(Data::Unit)
    }

    fn serialize_unit_struct(self, _: &str) -> Result<Data, Fault> {
        Ok(Data::Unit)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, name: &'static str) -> Result<Data, Fault> {
        Ok(Data::Variant(name, None))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &str,
        value: &T,
    ) -> Result<Data, Fault> {
        self.take(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        name: &'static str,
        value: &T,
    ) -> Result<Data, Fault> {
        Ok(Data::Variant(name, Some(Box::new(self.take(value)?))))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self::SerializeSeq, Fault> {
        self.open(None)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self::SerializeTuple, Fault> {
        self.open(None)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Self::SerializeTuple, Fault> {
        self.open(None)
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        name: &'static str,
        _: usize,
    ) -> Result<Self::SerializeTuple, Fault> {
        self.open(Some(name))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeMap, Fault> {
        self.open(None)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Self::SerializeStruct, Fault> {
        self.open(None)
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        name: &'static str,
        _: usize,
    ) -> Result<Self::SerializeStruct, Fault> {
        self.open(Some(name))
    }
}

/// A list, map or struct under way.
pub(in crate::inspector) struct Parts<'a, T> {
    capture: &'a mut Capture,
    /// The variant that it is the payload of.
    variant: Option<&'static str>,
    parts: Vec<T>,
}

impl<T> Parts<'_, T> {
    fn close(self, whole: fn(Vec<T>) -> Data) -> Result<Data, Fault> {
        let data = whole(self.parts);
        Ok(match self.variant {
            Some(name) => Data::Variant(name, Some(Box::new(data))),
            None => data,
        })
    }
}

macro_rules! compounds {
    ($($trait:ident::$method:ident($($name:ident)?): $part:ty => $whole:ident,)*) => {$(
        impl ser::$trait for Parts<'_, $part> {
            type Ok = Data;
            type Error = Fault;

            fn $method<T: Serialize + ?Sized>(
                &mut self,
                $($name: &'static str,)?
                value: &T,
            ) -> Result<(), Fault> {
                let part = ($($name,)? self.capture.take(value)?);
                self.parts.push(part);
                Ok(())
            }

            fn end(self) -> Result<Data, Fault> {
                self.close(Data::$whole)
            }
        }
    )*};
}

compounds! {
    SerializeSeq::serialize_element(): Data => List,
    SerializeTuple::serialize_element(): Data => List,
    SerializeTupleStruct::serialize_field(): Data => List,
    SerializeTupleVariant::serialize_field(): Data => List,
    SerializeStruct::serialize_field(name): (&'static str, Data) => Struct,
    SerializeStructVariant::serialize_field(name): (&'static str, Data) => Struct,
}

impl ser::SerializeMap for Parts<'_, (Data, Data)> {
    type Ok = Data;
    type Error = Fault;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Fault> {
        self.parts.push((self.capture.take(key)?, Data::Unit));
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Fault> {
        let entry = self.parts.last_mut().ok_or(Fault::Message("a value has no key".into()))?;
        entry.1 = self.capture.take(value)?;
        Ok(())
    }

    fn end(self) -> Result<Data, Fault> {
        self.close(Data::Map)
    }
}
