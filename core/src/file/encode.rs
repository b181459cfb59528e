//! From a value to a file, in the MessagePack that rmp-serde reads, with structs as maps.
//!
//! rmp-serde's own serializer accepts values that don't come back: a `Some` around nothing, any
//! depth, and a list that isn't as long as it said. This one refuses them, and leaves the bytes to rmp.

use alloc::string::String;
use alloc::vec::Vec;

use rmp::encode::{self as put, ByteBuf};
use serde::ser::{self, Error as _, Serialize, Serializer};

use super::container::{BLOCK, Packer};
use super::{Error, ErrorKind, MAX_DEPTH};
use crate::compact::Unwritable;

pub(super) fn encode<T: Serialize + ?Sized>(value: &T) -> Result<Vec<u8>, Error> {
    let mut output =
        Output { bytes: ByteBuf::new(), packer: Packer::new(), uncounted: 0, is_full: false };
    let encoder = Encoder { output: &mut output, depth: 0, is_some: false };
    match value.serialize(encoder).and_then(|()| output.spill()) {
        Ok(()) => Ok(output.packer.finish()),
        Err(_) if output.is_full => Err(Error::past_the_limit()),
        Err(error) => Err(Error::new(ErrorKind::Value, error)),
    }
}

type Outcome<T = ()> = Result<T, Unwritable>;
type Name = &'static str;

struct Output {
    /// What isn't compressed yet. Writing to it can't fail.
    bytes: ByteBuf,
    packer: Packer,
    /// How many lists and maps in `bytes` wait for their length to be filled in.
    uncounted: usize,
    is_full: bool,
}

impl Output {
    fn len(&self) -> usize {
        self.bytes.as_slice().len()
    }

    fn check_room(&mut self, more: usize) -> Outcome {
        self.is_full |= self.len().saturating_add(more) > self.packer.room();
        if self.is_full { Err(Unwritable::custom("it is too large")) } else { Ok(()) }
    }

    /// Compresses what it can.
    #[cold]
    fn spill(&mut self) -> Outcome {
        self.check_room(0)?;
        if self.uncounted == 0 {
            self.packer.push(self.bytes.as_slice());
            self.bytes.as_mut_vec().clear();
        }
        Ok(())
    }
}

/// Writes one value.
struct Encoder<'a> {
    output: &'a mut Output,
    /// How many lists and maps are around it.
    depth: usize,
    /// Whether it is the inside of a `Some`, which has no bytes of its own.
    is_some: bool,
}

#[derive(Clone, Copy)]
enum Shape {
    List,
    Map,
}

impl<'a> Encoder<'a> {
    #[inline]
    fn open(self, shape: Shape, len: Option<usize>) -> Outcome<Members<'a>> {
        let Self { output, depth, .. } = self;
        if depth == MAX_DEPTH {
            return Err(Unwritable::custom(format_args!("it nests over {MAX_DEPTH} deep")));
        }
        // The longest form of a length has room for whatever is counted.
        let stated = len.and_then(|len| len.try_into().ok()).unwrap_or(u32::MAX);
        _ = match shape {
            Shape::List => put::write_array_len(&mut output.bytes, stated),
            Shape::Map => put::write_map_len(&mut output.bytes, stated),
        };
        output.uncounted += usize::from(len.is_none());
        Ok(Members { start: output.len(), output, depth: depth + 1, len, count: 0 })
    }

    /// Starts a variant with data, which is a map from its name to that.
    #[inline]
    fn variant(self, name: Name) -> Outcome<Self> {
        let Members { output, depth, .. } = self.open(Shape::Map, Some(1))?;
        _ = put::write_str(&mut output.bytes, name);
        Ok(Self { output, depth, is_some: false })
    }
}

macro_rules! scalars {
    ($($method:ident($Type:ty) => $put:ident;)*) => {$(
        #[inline]
        fn $method(self, value: $Type) -> Outcome {
            _ = put::$put(&mut self.output.bytes, value.into());
            Ok(())
        }
    )*};
}

/// Methods that open a list or a map, which may be `in` a variant.
macro_rules! compounds {
    ($($method:ident($($input:tt)*) => $shape:ident($len:expr) $(in $variant:ident)?;)*) => {$(
        #[inline]
        fn $method(self, $($input)*) -> Outcome<Members<'a>> {
            self$(.variant($variant)?)?.open(Shape::$shape, $len)
        }
    )*};
}

impl<'a> Serializer for Encoder<'a> {
    type Ok = ();
    type Error = Unwritable;
    type SerializeSeq = Members<'a>;
    type SerializeTuple = Members<'a>;
    type SerializeTupleStruct = Members<'a>;
    type SerializeTupleVariant = Members<'a>;
    type SerializeMap = Members<'a>;
    type SerializeStruct = Members<'a>;
    type SerializeStructVariant = Members<'a>;

    /// The module `compact` says why.
    fn is_human_readable(&self) -> bool {
        true
    }

    scalars! {
        serialize_bool(bool) => write_bool;
        serialize_i8(i8) => write_sint;
        serialize_i16(i16) => write_sint;
        serialize_i32(i32) => write_sint;
        serialize_i64(i64) => write_sint;
        serialize_u8(u8) => write_uint;
        serialize_u16(u16) => write_uint;
        serialize_u32(u32) => write_uint;
        serialize_u64(u64) => write_uint;
        serialize_f32(f32) => write_f32;
        serialize_f64(f64) => write_f64;
    }

    fn serialize_i128(self, value: i128) -> Outcome {
        self.serialize_bytes(&value.to_be_bytes())
    }

    fn serialize_u128(self, value: u128) -> Outcome {
        self.serialize_bytes(&value.to_be_bytes())
    }

    fn serialize_char(self, value: char) -> Outcome {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    fn serialize_str(self, value: &str) -> Outcome {
        self.output.check_room(value.len())?;
        _ = put::write_str(&mut self.output.bytes, value);
        Ok(())
    }

    fn serialize_bytes(self, value: &[u8]) -> Outcome {
        self.output.check_room(value.len())?;
        _ = put::write_bin(&mut self.output.bytes, value);
        Ok(())
    }

    #[inline]
    fn serialize_none(self) -> Outcome {
        self.serialize_unit()
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        value.serialize(Self { is_some: true, ..self })
    }

    #[inline]
    fn serialize_unit(self) -> Outcome {
        if self.is_some {
            return Err(Unwritable::custom(
                "`Some(None)` and `Some(())` would be read as `None`; use an enum of your own",
            ));
        }
        _ = put::write_nil(&mut self.output.bytes);
        Ok(())
    }

    /// rmp-serde reads an empty list as one too, but serde's untagged enums don't.
    #[inline]
    fn serialize_unit_struct(self, _: Name) -> Outcome {
        if self.is_some { self.open(Shape::List, Some(0))?.close() } else { self.serialize_unit() }
    }

    #[inline]
    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Outcome {
        self.serialize_str(variant)
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, value: &T) -> Outcome {
        if name == rmp_serde::MSGPACK_EXT_STRUCT_NAME {
            return Err(Unwritable::custom("a file holds none of MessagePack's extension types"));
        }
        value.serialize(self)
    }

    #[inline]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Outcome {
        value.serialize(self.variant(variant)?).map_err(|error| error.within(variant))
    }

    compounds! {
        serialize_seq(len: Option<usize>) => List(len);
        serialize_tuple(len: usize) => List(Some(len));
        serialize_tuple_struct(_: Name, len: usize) => List(Some(len));
        serialize_tuple_variant(_: Name, _: u32, name: Name, len: usize) => List(Some(len)) in name;
        serialize_map(len: Option<usize>) => Map(len);
        serialize_struct(_: Name, len: usize) => Map(Some(len));
        serialize_struct_variant(_: Name, _: u32, name: Name, len: usize) => Map(Some(len)) in name;
    }
}

/// Writes the items of a list, or the entries of a map.
struct Members<'a> {
    output: &'a mut Output,
    depth: usize,
    /// How many there are to be, if the value said.
    len: Option<usize>,
    count: usize,
    /// Where the first is in the output, right behind their number.
    start: usize,
}

impl Members<'_> {
    #[inline]
    fn put<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
        value.serialize(Encoder { output: self.output, depth: self.depth, is_some: false })
    }

    /// Writes an item, or the value of an entry.
    #[inline]
    fn item<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
        self.count += 1;
        self.put(value)
    }

    /// The same where there may be any number of them.
    #[inline]
    fn one_of_many<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
        if self.output.len() >= BLOCK {
            self.output.spill()?;
        }
        self.item(value)
    }

    #[inline]
    fn field<T: Serialize + ?Sized>(&mut self, name: Name, value: &T) -> Outcome {
        _ = put::write_str(&mut self.output.bytes, name);
        self.item(value).map_err(|error| error.within(name))
    }

    #[inline]
    fn close(self) -> Outcome {
        let Self { output, len, count, start, .. } = self;
        match len {
            Some(len) if len == count => {}
            Some(len) => {
                let cause =
                    format_args!("its `Serialize` announces {len} items, and gives {count}");
                return Err(Unwritable::custom(cause));
            }
            None => {
                let count = (count as u32).to_be_bytes();
                output.bytes.as_mut_vec()[start - count.len()..start].copy_from_slice(&count);
                output.uncounted -= 1;
            }
        }
        Ok(())
    }
}

macro_rules! members {
    ($($Trait:ident::$method:ident($($name:ident)?) => $put:ident;)*) => {$(
        impl ser::$Trait for Members<'_> {
            type Ok = ();
            type Error = Unwritable;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $($name: Name,)? value: &T) -> Outcome {
                self.$put($($name,)? value)
            }

            #[inline]
            fn end(self) -> Outcome {
                self.close()
            }
        }
    )*};
}

members! {
    SerializeSeq::serialize_element() => one_of_many;
    SerializeTuple::serialize_element() => item;
    SerializeTupleStruct::serialize_field() => item;
    SerializeTupleVariant::serialize_field() => item;
    SerializeStruct::serialize_field(name) => field;
    SerializeStructVariant::serialize_field(name) => field;
}

impl ser::SerializeMap for Members<'_> {
    type Ok = ();
    type Error = Unwritable;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Outcome {
        self.put(key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
        self.one_of_many(value)
    }

    fn serialize_entry<K, V>(&mut self, key: &K, value: &V) -> Outcome
    where
        K: Serialize + ?Sized,
        V: Serialize + ?Sized,
    {
        self.put(key)?;
        self.one_of_many(value).map_err(|error| match text_of(key) {
            Some(name) => error.within(&name),
            None => error,
        })
    }

    fn end(self) -> Outcome {
        self.close()
    }
}

/// A key that is text, as a component's name is.
#[cold]
fn text_of<K: Serialize + ?Sized>(key: &K) -> Option<String> {
    super::from_bytes(&encode(key).ok()?).ok()
}
