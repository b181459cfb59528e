//! Reading a struct of the file, whether it comes as a sequence or as a map in any order.
//!
//! Serde's derive can't do this, as the fields go into a manager that exists already.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::format::Record;
use super::numbers::Numbers;
use crate::kernel::Handle;

/// Takes in the fields of one record. Each comes at most once.
pub(super) trait Fields {
    fn field<'de, D: Deserializer<'de>>(&mut self, at: usize, input: D) -> Result<(), D::Error>;

    /// Which field is written at this place, by those that were read so far.
    fn nth(&self, place: usize) -> Option<usize> {
        Some(place)
    }
}

impl Record {
    pub(super) fn read<'de, D: Deserializer<'de>>(
        &'static self,
        input: D,
        fields: &mut impl Fields,
    ) -> Result<(), D::Error> {
        input.deserialize_struct(self.name, self.fields, Reading { record: self, fields })
    }
}

struct Reading<'a, F> {
    record: &'static Record,
    fields: &'a mut F,
}

impl<'de, F: Fields> Visitor<'de> for Reading<'_, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "partwise's struct `{}`", self.record.name)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut input: A) -> Result<(), A::Error> {
        for place in 0..self.record.fields.len() {
            let Some(at) = self.fields.nth(place) else { break };
            let field = input.next_element_seed(Field(at, self.fields))?;
            field.ok_or_else(|| Error::missing_field(self.record.fields[at]))?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> Result<(), A::Error> {
        let Record { fields: names, optional, .. } = *self.record;
        let (mut seen, mut unknown) = (0_u32, None);
        while let Some(key) = input.next_key_seed(Key(names, self.fields))? {
            match key {
                Ok(at) if seen & 1 << at != 0 => return Err(Error::duplicate_field(names[at])),
                Ok(at) => {
                    seen |= 1 << at;
                    input.next_value_seed(Field(at, self.fields))?;
                }
                // It may be from a newer format whose version is still to come.
                Err(name) => {
                    unknown.get_or_insert(name);
                    input.next_value::<IgnoredAny>()?;
                }
            }
        }
        let count = (0..names.len()).map_while(|place| self.fields.nth(place)).count();
        let (names, later) = names.split_at(count);
        let is_seen = |at: &usize| seen & 1 << (names.len() + at) != 0;
        let too_new = || (0..later.len()).find(is_seen).map(|at| later[at].to_string());
        if let Some(name) = unknown.or_else(too_new) {
            return Err(Error::unknown_field(&name, names));
        }
        match (0..names.len()).find(|&at| seen & 1 << at == 0 && Some(names[at]) != optional) {
            Some(at) => Err(Error::missing_field(names[at])),
            None => Ok(()),
        }
    }
}

struct Field<'a, F>(usize, &'a mut F);

impl<'de, F: Fields> DeserializeSeed<'de> for Field<'_, F> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        self.1.field(self.0, input)
    }
}

/// Gives a key's position among these names, or else its text.
struct Key<'a, F>(&'static [&'static str], &'a F);

impl<'de, F: Fields> DeserializeSeed<'de> for Key<'_, F> {
    type Value = Result<usize, String>;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Self::Value, D::Error> {
        input.deserialize_identifier(self)
    }
}

impl<F: Fields> Visitor<'_> for Key<'_, F> {
    type Value = Result<usize, String>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E>(self, key: &str) -> Result<Self::Value, E> {
        Ok(self.0.iter().position(|&name| name == key).ok_or_else(|| key.into()))
    }

    fn visit_bytes<E: Error>(self, key: &[u8]) -> Result<Self::Value, E> {
        self.visit_str(&String::from_utf8_lossy(key))
    }

    fn visit_u64<E>(self, key: u64) -> Result<Self::Value, E> {
        let at = (key < self.0.len() as u64).then(|| self.1.nth(key as usize));
        Ok(at.flatten().ok_or_else(|| key.to_string()))
    }
}

/// Declares a type for a record whose fields are all lists of numbers.
macro_rules! lists {
    ($name:ident, $record:expr) => {
        #[derive(Default)]
        pub(super) struct $name(pub(super) [Numbers; $record.fields.len()]);

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let mut record = serializer.serialize_struct($record.name, self.0.len())?;
                for (name, list) in $record.fields.iter().zip(&self.0) {
                    record.serialize_field(name, list)?;
                }
                record.end()
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let mut lists = Self::default();
                $record.read(input, &mut lists.0).map(|()| lists)
            }
        }
    };
}

lists!(Objects, super::format::OBJECTS);
lists!(Regions, super::format::PLACEMENT);
lists!(Lifecycle, super::format::LIFECYCLE);
lists!(Handles, super::format::HANDLES);

impl<const N: usize> Fields for [Numbers; N] {
    fn field<'de, D: Deserializer<'de>>(&mut self, at: usize, input: D) -> Result<(), D::Error> {
        Numbers::deserialize(input).map(|list| self[at] = list)
    }
}

/// Declares a type for a record whose fields are read whole.
macro_rules! record {
    ($name:ident, $record:expr, $($at:literal $field:ident: $ty:ty),*) => {
        #[derive(Default)]
        pub(super) struct $name {
            $(pub(super) $field: $ty),*
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let mut record = serializer.serialize_struct($record.name, $record.fields.len())?;
                $(record.serialize_field($record.fields[$at], &self.$field)?;)*
                record.end()
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let mut record = Self::default();
                $record.read(input, &mut record).map(|()| record)
            }
        }

        impl Fields for $name {
            fn field<'de, D: Deserializer<'de>>(&mut self, at: usize, input: D) -> Result<(), D::Error> {
                match at {
                    $($at => self.$field = Deserialize::deserialize(input)?,)*
                    _ => unreachable!("the record has no more fields"),
                }
                Ok(())
            }
        }
    };
}

record!(Watcher, super::format::WATCHER, 0 objects: Option<Unseen>, 1 pools: ByName<Unseen>);
record!(Unseen, super::format::UNSEEN, 0 removed: Vec<Handle>, 1 added: Numbers, 2 changed: Numbers);

record! {
    Places, super::format::PLACES,
    0 destroyed: Handles, 1 handles: Handles, 2 parents: Handles, 3 before: Handles, 4 disallowed: Numbers
}

pub(super) type ByName<T> = BTreeMap<String, T>;

/// All of a pool but its values.
#[derive(Default)]
pub(super) struct Ownership {
    pub(super) owners: Numbers,
    pub(super) disallowed: Numbers,
    /// `None` for a type without behaviour.
    pub(super) lifecycle: Option<Lifecycle>,
}
