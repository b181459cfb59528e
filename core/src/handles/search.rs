//! Finding a handle that serde meets in a value, but that the value's walk doesn't reach.
//!
//! The value is serialized to nothing, by a serializer to which handles show themselves.

use alloc::vec;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt::{self, Display};

use serde::ser::{self, Serialize, Serializer};

use crate::kernel::table::Walk;
use crate::kernel::{Handle, Survey};

/// The upper half of the number as which a handle shows itself.
const SIGN: u128 = (u64::from_be_bytes(*b"partwise") as u128) << 64;

/// What a handle is to give this serializer in place of its usual form.
#[inline]
pub(crate) fn shown_to<S>(handle: Handle) -> Option<u128> {
    (typeid::of::<S>() == typeid::of::<Search<'_>>()).then(|| SIGN | u128::from(handle.to_bits()))
}

/// The part of a search that is compiled for each type.
#[derive(Clone, Copy)]
pub(crate) struct Searcher(fn(&dyn Any, Accepts<'_>) -> Result<(), Stop>);

fn search<T: Serialize + 'static>(value: &dyn Any, accepts: Accepts<'_>) -> Result<(), Stop> {
    match value.downcast_ref::<T>() {
        Some(value) => value.serialize(Search(0, accepts)),
        None => unreachable!("the registry's tables disagree"),
    }
}

impl Searcher {
    pub(crate) const fn of<T: Serialize + 'static>() -> Self {
        Self(search::<T>)
    }

    /// The field of a value of its type in which serde meets a handle that the walk doesn't reach, if it does.
    /// It shows `meet` each handle that serde meets.
    pub(crate) fn unreached_field(
        self,
        value: &dyn Any,
        walk: Option<&Walk>,
        meet: &mut dyn FnMut(Handle),
    ) -> Option<&'static str> {
        let search = |accepts: Accepts<'_>| self.0(value, accepts).err()?.0;
        let Some(walk) = walk else { return search(&mut |_| false) };
        let (mut met, mut survey) = (Survey::default(), Survey::default());
        walk.survey(value, &mut survey);
        search(&mut |handle| {
            met.reach(handle);
            meet(handle);
            true
        });
        if survey.is_partial || met.sum == survey.sum {
            return None;
        }
        // The walk may also reach more than serde does, so each handle must be looked for.
        survey.reached = Some(Vec::new());
        walk.survey(value, &mut survey);
        let mut reached = survey.reached?;
        reached.sort_unstable();
        let mut taken = vec![0; reached.len() + 1];
        search(&mut |handle| {
            let first = reached.partition_point(|&it| it < handle);
            taken[first] += 1;
            reached.get(first + taken[first] - 1) == Some(&handle)
        })
    }
}

/// Whether the search goes on past a handle.
type Accepts<'a> = &'a mut dyn FnMut(Handle) -> bool;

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
struct Search<'a>(usize, Accepts<'a>);

#[inline]
fn within<T: Serialize + ?Sized>(field: Name, value: &T, accepts: Accepts<'_>) -> Result<(), Stop> {
    match value.serialize(Search(0, accepts)) {
        Err(Stop(Some(_))) => Err(Stop(Some(field))),
        outcome => outcome,
    }
}

macro_rules! pass_over {
    ($Out:ty, |$search:ident| $out:expr, $($method:ident($($Argument:ty),*)),*) => {$(
        #[inline]
        fn $method(self, $(_: $Argument),*) -> Result<$Out, Stop> {
            let $search = self;
            Ok($out)
        }
    )*};
}

type Name = &'static str;

impl Serializer for Search<'_> {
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
        (), |_search| (),
        serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64), serialize_i128(i128),
        serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64),
        serialize_f32(f32), serialize_f64(f64), serialize_bool(bool), serialize_char(char),
        serialize_str(&str), serialize_bytes(&[u8]), serialize_none(), serialize_unit(),
        serialize_unit_struct(Name), serialize_unit_variant(Name, u32, Name)
    }

    pass_over! {
        Self, |search| search,
        serialize_seq(Option<usize>), serialize_tuple(usize), serialize_tuple_struct(Name, usize),
        serialize_tuple_variant(Name, u32, Name, usize), serialize_map(Option<usize>),
        serialize_struct(Name, usize), serialize_struct_variant(Name, u32, Name, usize)
    }

    #[inline]
    fn serialize_u128(self, number: u128) -> Result<(), Stop> {
        let handle = u64::try_from(number ^ SIGN).ok().and_then(Handle::from_bits);
        let goes_on = handle.is_none_or(|it| it == Handle::DANGLING || (self.1)(it));
        if goes_on { Ok(()) } else { Err(Stop(Some(""))) }
    }

    #[inline]
    fn collect_str<T: Display + ?Sized>(self, _: &T) -> Result<(), Stop> {
        Ok(())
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
        within("0", value, self.1)
    }

    #[inline]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Result<(), Stop> {
        within(variant, value, self.1)
    }
}

macro_rules! compound {
    ($($Trait:ident { $($method:ident($($key:ident: $Key:ty)?) in |$search:pat_param| $field:expr),* })*) => {$(
        impl ser::$Trait for Search<'_> {
            type Ok = ();
            type Error = Stop;

            $(#[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $($key: $Key,)? value: &T) -> Result<(), Stop> {
                let $search = &mut *self;
                within($field, value, self.1)
            })*

            #[inline]
            fn end(self) -> Result<(), Stop> {
                Ok(())
            }
        }
    )*};
}

impl Search<'_> {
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
