//! The structs of the format, read whether they come as a sequence or as a map in any order.
//!
//! Serde's derive can't do this, as the fields go into a manager that exists already, and which
//! there are depends on the first of them.

use alloc::string::{String, ToString};
use core::fmt;

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserializer, Serializer};

/// How one field is stored.
#[derive(Clone, Copy)]
pub(super) struct Key {
    pub(super) name: &'static str,
    /// The first version of the format that has it.
    pub(super) since: u32,
    /// Whether it holds an `Option`, which formats without a null leave out.
    is_optional: bool,
}

pub(super) const fn key(name: &'static str) -> Key {
    Key { name, since: 1, is_optional: false }
}

impl Key {
    pub(super) const fn since(self, since: u32) -> Self {
        Self { since, ..self }
    }

    pub(super) const fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }
}

/// The enum of one record's fields.
pub(super) trait Field: Copy + 'static {
    const RECORD: &'static str;
    /// In the order that they are written, as are their names.
    const ALL: &'static [Self];
    const NAMES: &'static [&'static str];

    fn key(self) -> Key;
}

/// Declares such an enum.
macro_rules! fields {
    ($(#[$attribute:meta])* $Field:ident of $record:literal { $($variant:ident = $key:expr),* $(,)? }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy)]
        pub(super) enum $Field { $($variant),* }

        impl $crate::save::record::Field for $Field {
            const RECORD: &'static str = $record;
            const ALL: &'static [Self] = &[$(Self::$variant),*];
            const NAMES: &'static [&'static str] = &[$($key.name),*];

            fn key(self) -> $crate::save::record::Key {
                match self { $(Self::$variant => $key),* }
            }
        }
    };
}

/// Declares a struct whose fields are each read whole, with its `Serialize` and `Deserialize`.
macro_rules! record {
    (
        $(#[$attribute:meta])* $Record:ident of $record:literal {
            $($(#[doc = $doc:literal])* $field:ident: $Type:ty $(where $option:ident)?),* $(,)?
        }
    ) => {
        $(#[$attribute])*
        #[derive(Default)]
        pub(super) struct $Record { $($(#[doc = $doc])* pub(super) $field: $Type),* }

        const _: () = {
            use serde::ser::SerializeStruct;
            use serde::{Deserialize, Deserializer, Serialize, Serializer};
            use $crate::save::record::{self, Field as _, Fields, key};

            record::fields! {
                #[allow(non_camel_case_types, reason = "they are named as the struct's fields")]
                Field of $record { $($field = key(stringify!($field))$(.$option())?),* }
            }

            impl Serialize for $Record {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    record::write(serializer, |record, field: Field| match field {
                        $(Field::$field => record.serialize_field(field.key().name, &self.$field)),*
                    })
                }
            }

            impl<'de> Deserialize<'de> for $Record {
                fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                    let mut fields = Self::default();
                    record::read(input, &mut fields).map(|()| fields)
                }
            }

            impl Fields for $Record {
                type Field = Field;

                fn field<'de, D: Deserializer<'de>>(&mut self, field: Field, input: D) -> Result<(), D::Error> {
                    match field {
                        $(Field::$field => Deserialize::deserialize(input).map(|it| self.$field = it)),*
                    }
                }
            }
        };
    };
}

pub(super) use {fields, record};

/// Writes a record in the newest format, with `put` called for each field in turn.
pub(super) fn write<F: Field, S: Serializer>(
    serializer: S,
    put: impl FnMut(&mut S::SerializeStruct, F) -> Result<(), S::Error>,
) -> Result<S::Ok, S::Error> {
    write_some(serializer, |_| true, put)
}

/// The same for a record that has only some of the fields.
pub(super) fn write_some<F: Field, S: Serializer>(
    serializer: S,
    has: impl Fn(F) -> bool,
    mut put: impl FnMut(&mut S::SerializeStruct, F) -> Result<(), S::Error>,
) -> Result<S::Ok, S::Error> {
    let mut fields = F::ALL.iter().copied().filter(|&field| has(field));
    let mut record = serializer.serialize_struct(F::RECORD, fields.clone().count())?;
    fields.try_for_each(|field| put(&mut record, field))?;
    serde::ser::SerializeStruct::end(record)
}

/// Takes in the fields of one record. Each comes at most once.
pub(super) trait Fields {
    type Field: Field;

    fn field<'de, D: Deserializer<'de>>(
        &mut self,
        field: Self::Field,
        input: D,
    ) -> Result<(), D::Error>;

    /// May refuse a key that the record doesn't have at once, if that tells what is wrong.
    fn unknown<E: Error>(&mut self, _key: &str) -> Result<(), E> {
        Ok(())
    }

    /// The version of the format, as far as that is known yet.
    fn format(&self) -> u32 {
        u32::MAX
    }

    /// Whether that version has a field.
    fn has(&self, field: Self::Field) -> bool {
        field.key().since <= self.format()
    }
}

pub(super) fn read<'de, F: Fields, D: Deserializer<'de>>(
    input: D,
    fields: &mut F,
) -> Result<(), D::Error> {
    input.deserialize_struct(F::Field::RECORD, F::Field::NAMES, Reading(fields))
}

struct Reading<'a, F>(&'a mut F);

impl<'de, F: Fields> Visitor<'de> for Reading<'_, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "partwise's struct `{}`", F::Field::RECORD)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut input: A) -> Result<(), A::Error> {
        for &field in F::Field::ALL {
            if self.0.has(field) && input.next_element_seed(Value(self.0, field))?.is_none() {
                return Err(Error::missing_field(field.key().name));
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> Result<(), A::Error> {
        let (Self(fields), all, names) = (self, F::Field::ALL, F::Field::NAMES);
        let (mut seen, mut unknown) = (0_u32, None);
        while let Some(position) = input.next_key_seed(Position(fields))? {
            match position {
                Ok(at) if seen & 1 << at != 0 => return Err(Error::duplicate_field(names[at])),
                Ok(at) => {
                    seen |= 1 << at;
                    input.next_value_seed(Value(fields, all[at]))?;
                }
                // It may be from a newer format whose version is still to come.
                Err(name) => {
                    fields.unknown(&name)?;
                    unknown.get_or_insert(name);
                    input.next_value::<IgnoredAny>()?;
                }
            }
        }
        if let Some(name) = unknown {
            return Err(Error::unknown_field(&name, names));
        }
        let those = |is_seen| {
            let fields =
                all.iter().enumerate().filter(move |(at, _)| (seen & 1 << at != 0) == is_seen);
            fields.map(|(_, &field)| field)
        };
        let too_new = those(true).filter(|&field| !fields.has(field)).map(|field| field.key().name);
        if let Some(name) = too_new.min() {
            let format = fields.format();
            return Err(Error::custom(format_args!("unknown field `{name}` in format {format}")));
        }
        let missing = those(false).find(|&field| fields.has(field) && !field.key().is_optional);
        missing.map_or(Ok(()), |field| Err(Error::missing_field(field.key().name)))
    }
}

/// Reads the value of a field.
struct Value<'a, F: Fields>(&'a mut F, F::Field);

impl<'de, F: Fields> DeserializeSeed<'de> for Value<'_, F> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        self.0.field(self.1, input)
    }
}

/// Reads a key, and gives its position among all the fields, or else its text.
struct Position<'a, F>(&'a F);

impl<'de, F: Fields> DeserializeSeed<'de> for Position<'_, F> {
    type Value = Result<usize, String>;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Self::Value, D::Error> {
        input.deserialize_identifier(self)
    }
}

impl<F: Fields> Visitor<'_> for Position<'_, F> {
    type Value = Result<usize, String>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E>(self, key: &str) -> Result<Self::Value, E> {
        Ok(F::Field::NAMES.iter().position(|&name| name == key).ok_or_else(|| key.into()))
    }

    fn visit_bytes<E: Error>(self, key: &[u8]) -> Result<Self::Value, E> {
        self.visit_str(&String::from_utf8_lossy(key))
    }

    /// A number counts only the fields that the format has.
    fn visit_u64<E>(self, key: u64) -> Result<Self::Value, E> {
        let mut written = (0..F::Field::ALL.len()).filter(|&at| self.0.has(F::Field::ALL[at]));
        Ok(key.try_into().ok().and_then(|key| written.nth(key)).ok_or_else(|| key.to_string()))
    }
}
