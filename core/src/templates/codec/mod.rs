//! Between data and components, through their serde impls.

mod access;
mod audit;
mod fault;
mod notes;
mod reader;
mod reading;
mod spellings;
mod writer;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

use serde::Serialize;
use serde::de::DeserializeOwned;
use smol_str::SmolStr;

use self::fault::Cause;
pub(super) use self::fault::{Fault, unknown_field};
pub(super) use self::notes::Notes;
use self::notes::{Names, Request};
use self::reader::PROBE;
pub(super) use self::reader::Reader;
pub(super) use self::writer::Writer;
use super::datum::{Content, Datum, Entry, Place};
use crate::kernel::table::{DeserializeVisitor, Registry, SerializeVisitor};

type Read = fn(Reader<'_>) -> Result<Box<dyn Any>, Fault>;
type Write = fn(&dyn Any, &Writer) -> Result<Datum, Fault>;

/// Yields a type's [`Read`] or [`Write`]: the only code here that is compiled for each type.
struct Erase;

impl DeserializeVisitor for Erase {
    type Output = Read;

    fn visit<T: DeserializeOwned + 'static>(self) -> Read {
        |reader| Ok(Box::new(T::deserialize(reader)?))
    }
}

impl SerializeVisitor for Erase {
    type Output = Write;

    fn visit<T: Serialize + 'static>(self) -> Write {
        |value, writer| match value.downcast_ref::<T>() {
            Some(value) => value.serialize(writer),
            None => unreachable!("the registry's tables disagree"),
        }
    }
}

/// The serde impls of one component type.
#[derive(Clone, Copy)]
pub(super) struct Codec {
    read: Read,
    write: Write,
}

/// How a type's data is laid out, which decides how layers of it combine.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// A struct with these fields, aliases among them.
    Struct(Names),
    /// A struct with `flatten`, which doesn't tell its fields.
    Flattened,
    /// An enum whose variant is named by this field, and whose other fields belong to the variant.
    Tagged(&'static str),
    /// A map with any keys.
    Map,
    /// A map, or anything else: a `Value`, or a struct that has a short form too.
    Free,
    /// Anything that has no fields.
    Whole,
}

impl Codec {
    /// Fails with the name of the trait that the type lacks.
    pub(super) fn of<R: Registry>(id: usize) -> Result<Self, &'static str> {
        let write = Self::writer::<R>(id).ok_or("Serialize")?;
        Ok(Self { write, read: R::__deserialize(id, Erase).ok_or("Deserialize")? })
    }

    /// The half of a codec that needs only `Serialize`.
    pub(super) fn writer<R: Registry>(id: usize) -> Option<Write> {
        R::__serialize(id, Erase)
    }

    pub(super) fn write(self, value: &dyn Any) -> Result<Datum, Fault> {
        (self.write)(value, &Writer::new(Place::COMPONENT))
    }

    fn attempt(self, datum: &Datum, notes: &Notes) -> Result<Box<dyn Any>, Fault> {
        (self.read)(Reader::new(datum, notes))
    }

    /// Offers the type a map, and tells what it did with it.
    fn offer(self, entries: Vec<Entry>) -> (Option<Fault>, Notes) {
        let notes = Notes::default();
        (self.attempt(&Datum::made_up(Content::Map(entries.into())), &notes).err(), notes)
    }

    /// Serde has no way to ask a type for its form, so this offers it data and watches.
    pub(super) fn form(self) -> Form {
        let probe =
            |key: &str| self.offer([Entry { key: key.into(), value: PROBE.clone() }].into()).1;
        let notes = Notes::default();
        _ = self.attempt(&PROBE, &notes);
        match notes.request.get() {
            Request::Struct(name, &[tag, _]) if probe(tag).request.get() == Request::Enum(name) => {
                Form::Tagged(tag)
            }
            Request::Struct(_, fields) => Form::Struct(fields),
            Request::Map if probe("").copied.get() => Form::Flattened,
            Request::Map => Form::Map,
            Request::Any => match self.offer(Vec::new()).0.map(|fault| fault.cause()) {
                Some(Cause::Missing(tag)) if probe(tag).request.get() == Request::Name => {
                    Form::Tagged(tag)
                }
                Some(Cause::Missing(_)) => Form::Free,
                _ => Form::Whole,
            },
            Request::Value => Form::Free,
            Request::Enum(_) | Request::Name | Request::Other => Form::Whole,
        }
    }

    /// The main name of the field that `entry` sets, which may be by an alias. Given a field twice,
    /// serde complains under that name. `others` are fields that the type may look for first.
    pub(super) fn main_name(self, entry: &Entry, others: &[Entry]) -> Option<SmolStr> {
        let others = others.iter().filter(|other| other.key != entry.key);
        let fault = self.offer([entry, entry].into_iter().chain(others).cloned().collect()).0?;
        match (fault.cause(), fault.place()) {
            (Cause::Repeated(name), None) => Some(name.into()),
            _ => None,
        }
    }
}
