//! How the reader hands out the members of lists, maps and enums.

use alloc::format;
use core::slice;

use serde::Deserializer;
use serde::de::{DeserializeSeed, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};
use smol_str::SmolStr;

use super::datum::{Datum, Entry};
use super::fault::{Cause, Fault};
use super::notes::{Names, Notes, Parsed};
use super::reader::{FILLER, NULL, Reader};

pub(super) struct Items<'a> {
    rest: slice::Iter<'a, Datum>,
    length: usize,
    is_tuple: bool,
    notes: &'a Notes,
}

impl<'a> Items<'a> {
    pub(super) fn new(items: &'a [Datum], is_tuple: bool, notes: &'a Notes) -> Self {
        Self { rest: items.iter(), length: items.len(), is_tuple, notes }
    }

    /// The next item, and what to read for it. In a tuple, one that is passed over keeps its place.
    fn next(&mut self) -> Option<(&'a Datum, Reader<'a>)> {
        let is_skipped = |item: &Datum| self.notes.skipped.contains(&item.at);
        let item = self.rest.find(|item| self.is_tuple || !is_skipped(item))?;
        Some((item, Reader::new(if is_skipped(item) { &FILLER } else { item }, self.notes)))
    }

    /// Fails if the type left some items unread.
    pub(super) fn finish(&self) -> Result<(), Fault> {
        if self.rest.len() == 0 {
            return Ok(());
        }
        let (wanted, found) = (self.length - self.rest.len(), self.length);
        let text = format!("wrong length: expected a list of {wanted}, found {found}");
        let in_rust = format!("invalid length {found}, expected {wanted} items");
        Err(Fault::new(Cause::Mismatch, text).in_rust(in_rust))
    }
}

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        let Some((item, reader)) = self.next() else { return Ok(None) };
        match seed.deserialize(reader) {
            Ok(value) => Ok(Some(value)),
            Err(fault) => Err(fault.within(item)),
        }
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.rest.len())
    }
}

pub(super) struct Entries<'a> {
    rest: slice::Iter<'a, Entry>,
    current: Option<&'a Entry>,
    /// `None` unless a struct said which it has.
    fields: Option<Names>,
    /// The notes' count before the current key was read.
    key_parses: usize,
    notes: &'a Notes,
}

impl<'a> Entries<'a> {
    pub(super) fn new(entries: &'a [Entry], fields: Option<Names>, notes: &'a Notes) -> Self {
        Self { rest: entries.iter(), current: None, fields, key_parses: 0, notes }
    }

    fn next(&mut self) -> Option<&'a Entry> {
        self.notes.named_field.set(false);
        self.key_parses = self.notes.key_parses.get();
        self.current = self.rest.find(|entry| !self.notes.skipped.contains(&entry.value.at));
        self.current
    }

    fn before_value(&self) -> Reader<'a> {
        // A map whose keys name fields is a struct with `flatten`.
        if self.fields.is_none() && self.notes.named_field.get() {
            self.notes.copied.set(true);
        }
        if self.notes.key_parses.get() != self.key_parses
            && let Some(entry) = self.current.filter(|entry| entry.value.at.is_given())
        {
            let map = self.rest.as_slice().as_ptr_range().end.addr();
            self.notes.parsed.borrow_mut().push(Parsed { map, entry: entry.clone() });
        }
        Reader::of_value(self.current.map_or(&NULL, |entry| &entry.value), self.notes)
    }

    fn after_value(&self) {
        if self.notes.discarded.take()
            // A type may write fields that it doesn't read.
            && let Some(Entry { key, value, .. }) = self.current.filter(|it| it.value.at.is_given())
        {
            let fields = self.fields.unwrap_or_default();
            self.notes.unknown.borrow_mut().push((value.at, key.clone(), fields));
        }
    }

    #[cold]
    fn blame(&self, fault: Fault) -> Fault {
        fault.within(self.current.map_or(&NULL, |entry| &entry.value))
    }
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        let Some(entry) = self.next() else { return Ok(None) };
        let room = &mut None;
        match seed.deserialize(Reader::of_key(entry, room, self.notes)) {
            Ok(key) => Ok(Some(key)),
            Err(fault) => Err(fault.at(&entry.value)),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        match seed.deserialize(self.before_value()) {
            Ok(value) => {
                self.after_value();
                Ok(value)
            }
            Err(fault) => Err(self.blame(fault)),
        }
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.rest.len())
    }
}

/// `Idle`, or `{ Patrol: data }`.
pub(super) struct Variant<'a> {
    name: &'a SmolStr,
    data: Option<&'a Datum>,
    notes: &'a Notes,
}

impl<'a> Variant<'a> {
    pub(super) fn new(name: &'a SmolStr, data: Option<&'a Datum>, notes: &'a Notes) -> Self {
        Self { name, data, notes }
    }

    fn reader(&self) -> Reader<'a> {
        Reader::of_value(self.data.unwrap_or(&NULL), self.notes)
    }

    #[cold]
    fn blame(&self, fault: Fault) -> Fault {
        match self.data {
            Some(data) => fault.within(data),
            None => {
                let name = self.name;
                Fault::new(
                    Cause::Mismatch,
                    format!("the variant needs data: write `{{ {name}: … }}`"),
                )
                .in_rust(format_args!("`{name}` holds data: write {{\"{name}\": …}}"))
            }
        }
    }
}

impl<'de> EnumAccess<'de> for Variant<'_> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Fault> {
        let name = Reader::of_name(self.name, self.notes);
        let variant = seed.deserialize(name)?;
        self.notes.named_field.set(false);
        Ok((variant, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_> {
    type Error = Fault;

    fn unit_variant(self) -> Result<(), Fault> {
        match self.reader().datum {
            Some(data) if !data.is_nothing() => Err(Fault::mismatch(data, &"no data").at(data)),
            _ => Ok(()),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Fault> {
        seed.deserialize(self.reader()).map_err(|fault| self.blame(fault))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Fault> {
        self.reader().deserialize_tuple(length, visitor).map_err(|fault| self.blame(fault))
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Result<V::Value, Fault> {
        self.reader().deserialize_struct("", fields, visitor).map_err(|fault| self.blame(fault))
    }
}
