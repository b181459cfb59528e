//! Between data and components, through their serde impls.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

use serde::Serialize;
use serde::de::DeserializeOwned;
use smol_str::SmolStr;

use super::datum::{Content, Datum, Entry, Place};
use super::fault::{Cause, Fault};
use super::notes::{Dialect, Names, Notes, Request};
use super::reader::{PROBE, Reader};
use super::writer::Writer;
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
            Some(value) => writer.write(value),
            None => unreachable!("the registry's tables disagree"),
        }
    }
}

/// The serde impls of one listed type.
#[derive(Clone, Copy)]
pub(crate) struct Codec {
    read: Read,
    write: Write,
    pub(super) dialect: &'static Dialect,
}

/// How a type's data is laid out, which decides how layers of it combine.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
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
    /// `position` counts components and then resources. Fails with the name of the trait that the
    /// type lacks.
    pub(crate) fn of<R: Registry>(
        position: usize,
        dialect: &'static Dialect,
    ) -> Result<Self, &'static str> {
        let write = Self::writer::<R>(position).ok_or("Serialize")?;
        Ok(Self { write, read: R::__deserialize(position, Erase).ok_or("Deserialize")?, dialect })
    }

    /// The half of a codec that needs only `Serialize`.
    pub(crate) fn writer<R: Registry>(position: usize) -> Option<Write> {
        R::__serialize(position, Erase)
    }

    pub(super) fn notes(self) -> Notes {
        Notes { dialect: self.dialect, ..Notes::default() }
    }

    pub(crate) fn write(self, value: &dyn Any) -> Result<Datum, Fault> {
        Fault::guard(|| (self.write)(value, &Writer::new(Place::COMPONENT)))
    }

    /// Writes a value and drops it. That is done by hand, as a drop that panics in a return leaks what is returned.
    pub(crate) fn write_last(self, value: Box<dyn Any>) -> Result<Datum, Fault> {
        let written = self.write(&*value);
        drop(value);
        written
    }

    pub(super) fn attempt(self, datum: &Datum, notes: &Notes) -> Result<Box<dyn Any>, Fault> {
        Fault::guard(|| (self.read)(Reader::new(datum, notes)))
    }

    /// The value of data that the type wrote itself, in whole or in parts.
    pub(crate) fn read_own(self, datum: &Datum) -> Option<Box<dyn Any>> {
        self.attempt(datum, &self.notes()).ok()
    }

    pub(super) fn round_trip(self, datum: &Datum) -> Option<Datum> {
        self.write_last(self.read_own(datum)?).ok()
    }

    /// Offers the type a map, and tells what it did with it.
    fn offer(self, entries: Vec<Entry>) -> (Option<Fault>, Notes) {
        let notes = self.notes();
        (self.attempt(&Datum::made_up(Content::Map(entries.into())), &notes).err(), notes)
    }

    /// Serde has no way to ask a type for its form, so this offers it data and watches.
    pub(crate) fn form(self) -> Form {
        let probe = |key: &str| self.offer([Entry::new(key, PROBE.clone())].into()).1;
        let notes = self.notes();
        _ = self.attempt(&PROBE, &notes);
        match notes.request.get() {
            Request::Struct(name, &[tag, _]) if matches!(probe(tag).request.get(), Request::Enum(of, _) if of == name) => {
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
            Request::Enum(..) | Request::Name | Request::Other => Form::Whole,
        }
    }

    /// What the [probe](Content::Probe) in `data` could be, if it stands where an enum does.
    pub(crate) fn variants(self, data: &Datum) -> Names {
        let notes = self.notes();
        _ = self.attempt(data, &notes);
        if let Request::Enum(_, variants) = notes.request.get() { variants } else { &[] }
    }

    /// The main name of the field that `entry` sets, which may be by an alias. Given a field twice,
    /// serde complains under that name. `others` are fields that the type may look for first.
    pub(crate) fn main_name(self, entry: &Entry, others: &[Entry]) -> Option<SmolStr> {
        let others = others.iter().filter(|other| other.key != entry.key);
        let fault = self.offer([entry, entry].into_iter().chain(others).cloned().collect()).0?;
        match (fault.cause(), fault.place()) {
            (Cause::Repeated(name), None) => Some(name.into()),
            _ => None,
        }
    }
}
