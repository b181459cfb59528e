//! Finding a handle that serde meets in a value, but that the value's walk doesn't reach.
//!
//! Those that the walk does reach are swapped for *tags* for a moment. The value is then serialized
//! to nothing, by a serializer that stops at any other handle.

use alloc::vec::Vec;
use core::any::{Any, type_name};
use core::fmt::{self, Display};

use serde::ser::{self, Serialize, Serializer};

use super::handle::Text;
use crate::error::Error;
use crate::kernel::Handle;
use crate::kernel::table::{Registry, SerializeVisitor, Walk};

const LAST_MANAGER: u16 = Handle::MANAGER_IDS - 1;

/// A tag has the slot and the manager of `DANGLING`, and its number as its generation.
pub(super) fn is_tag(handle: Handle) -> bool {
    handle.index() == Handle::MAX_OBJECTS && handle.manager() == LAST_MANAGER
}

/// The field in which serde meets a handle that is neither dangling nor a tag, if it does.
#[inline]
pub(super) fn field_with_handle<T: Serialize + ?Sized>(value: &T) -> Option<&'static str> {
    value.serialize(Search(0)).err().and_then(|stop| stop.0)
}

/// Checks the values of one component type.
#[derive(Clone, Copy)]
pub(crate) struct Audit {
    component: &'static str,
    walk: Option<Walk>,
    search: fn(&dyn Any) -> Option<&'static str>,
}

impl Audit {
    /// `None` if the type isn't `Serialize`.
    pub(crate) fn of<R: Registry>(id: usize) -> Option<Self> {
        struct Erase;

        impl SerializeVisitor for Erase {
            type Output = fn(&dyn Any) -> Option<&'static str>;

            fn visit<T: Serialize + 'static>(self) -> Self::Output {
                |value| field_with_handle(value.downcast_ref::<T>()?)
            }
        }

        let component = R::FACTORIES[id].info.names.name;
        Some(Self { component, walk: Walk::of::<R>(id), search: R::__serialize(id, Erase)? })
    }

    /// The handles in a value, unless it has one that its walk doesn't reach.
    #[cfg(feature = "templates")]
    pub(crate) fn handles(self, value: &mut dyn Any) -> Option<Vec<Handle>> {
        self.check(value).ok()?;
        let mut reached = Vec::new();
        if let Some(walk) = self.walk {
            walk.apply(value, &mut |handle| {
                reached.push(handle);
                handle
            });
        }
        Some(reached)
    }

    pub(crate) fn check(self, value: &mut dyn Any) -> Result<(), Error> {
        let mut field = (self.search)(value);
        if let Some(walk) = self.walk.filter(|_| field.is_some()) {
            let mut reached = Vec::new();
            walk.apply(value, &mut |handle| {
                reached.push(handle);
                Handle::from_parts(Handle::MAX_OBJECTS, reached.len() as u32, LAST_MANAGER)
                    .unwrap_or(handle)
            });
            field = (self.search)(value);
            let untag =
                |tag: Handle| reached.get(tag.generation() as usize - 1).filter(|_| is_tag(tag));
            walk.apply(value, &mut |tag| untag(tag).copied().unwrap_or(tag));
        }
        field.map_or(Ok(()), |field| Err(Error::Unreached { component: self.component, field }))
    }
}

/// The outermost field around the handle, or `None` if the value failed for a reason of its own.
#[derive(Debug)]
struct Stop(Option<&'static str>);

impl Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the search for a handle has ended")
    }
}

impl core::error::Error for Stop {}

impl ser::Error for Stop {
    fn custom<T: Display>(_: T) -> Self {
        Self(None)
    }
}

/// It counts the fields of a tuple.
struct Search(usize);

#[inline]
fn within<T: Serialize + ?Sized>(field: &'static str, value: &T) -> Result<(), Stop> {
    value.serialize(Search(0)).map_err(|stop| Stop(stop.0.map(|_| field)))
}

macro_rules! pass_over {
    ($($method:ident($($Argument:ty),*) -> $Out:ty = $out:expr;)*) => {$(
        #[inline]
        fn $method(self, $(_: $Argument),*) -> Result<$Out, Stop> {
            Ok($out)
        }
    )*};
    ($($method:ident($($Argument:ty),*)),*) => { pass_over!($($method($($Argument),*) -> () = ();)*); };
}

type Name = &'static str;

impl Serializer for Search {
    type Ok = ();
    type Error = Stop;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    pass_over! {
        serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64), serialize_i128(i128),
        serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64), serialize_u128(u128),
        serialize_f32(f32), serialize_f64(f64), serialize_bool(bool), serialize_char(char),
        serialize_str(&str), serialize_bytes(&[u8]), serialize_none(), serialize_unit(),
        serialize_unit_struct(Name), serialize_unit_variant(Name, u32, Name)
    }

    pass_over! {
        serialize_seq(Option<usize>) -> Self = Self(0);
        serialize_tuple(usize) -> Self = Self(0);
        serialize_tuple_struct(Name, usize) -> Self = Self(0);
        serialize_tuple_variant(Name, u32, Name, usize) -> Self = Self(0);
        serialize_map(Option<usize>) -> Self = Self(0);
        serialize_struct(Name, usize) -> Self = Self(0);
        serialize_struct_variant(Name, u32, Name, usize) -> Self = Self(0);
    }

    #[inline]
    fn collect_str<T: Display + ?Sized>(self, _: &T) -> Result<(), Stop> {
        if type_name::<T>() == type_name::<Text<false>>() { Err(Stop(Some(""))) } else { Ok(()) }
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Stop> {
        value.serialize(self)
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: Name,
        value: &T,
    ) -> Result<(), Stop> {
        within("0", value)
    }

    #[inline]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Result<(), Stop> {
        within(variant, value)
    }
}

macro_rules! compound {
    ($($Trait:ident { $($method:ident($($key:ident: $Key:ty)?) in |$search:pat_param| $field:expr),* })*) => {$(
        impl ser::$Trait for Search {
            type Ok = ();
            type Error = Stop;

            $(#[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $($key: $Key,)? value: &T) -> Result<(), Stop> {
                let $search = self;
                within($field, value)
            })*

            #[inline]
            fn end(self) -> Result<(), Stop> {
                Ok(())
            }
        }
    )*};
}

impl Search {
    #[inline]
    fn next_index(&mut self) -> Name {
        self.0 += 1;
        "0123456789".get(self.0 - 1..self.0).unwrap_or("")
    }
}

compound! {
    SerializeSeq { serialize_element() in |_| "" }
    SerializeTuple { serialize_element() in |_| "" }
    SerializeMap { serialize_key() in |_| "", serialize_value() in |_| "" }
    SerializeTupleStruct { serialize_field() in |search| search.next_index() }
    SerializeTupleVariant { serialize_field() in |search| search.next_index() }
    SerializeStruct { serialize_field(key: Name) in |_| key }
    SerializeStructVariant { serialize_field(key: Name) in |_| key }
}
