//! A machine in a save or a template: `{ state: Idle, pending: [] }`.
//!
//! `pending` may be left out. It is a list of at most one state, because formats like JSON write
//! `Some` of a unit struct as they write `None`.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::StateMachine;

const NAME: &str = "StateMachine";
const STATE: &str = "state";
const PENDING: &str = "pending";
const FIELDS: &[&str] = &[STATE, PENDING];

impl<S: Serialize> Serialize for StateMachine<S> {
    fn serialize<Out: Serializer>(&self, serializer: Out) -> Result<Out::Ok, Out::Error> {
        let mut fields = serializer.serialize_struct(NAME, FIELDS.len())?;
        fields.serialize_field(STATE, &self.state)?;
        fields.serialize_field(PENDING, self.pending.as_slice())?;
        fields.end()
    }
}

impl<'de, S: Deserialize<'de>> Deserialize<'de> for StateMachine<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct(NAME, FIELDS, MachineVisitor(PhantomData))
    }
}

struct MachineVisitor<S>(PhantomData<S>);

impl<'de, S: Deserialize<'de>> Visitor<'de> for MachineVisitor<S> {
    type Value = StateMachine<S>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a state machine, with the fields `state` and `pending`")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let state = fields.next_element()?.ok_or_else(|| de::Error::missing_field(STATE))?;
        let pending = fields.next_element()?.and_then(|Pending(pending)| pending);
        Ok(StateMachine { state, pending })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let (mut state, mut pending) = (None, None);
        while let Some(Field(name)) = fields.next_key()? {
            let is_repeated = match name {
                STATE => state.replace(fields.next_value()?).is_some(),
                _ => pending.replace(fields.next_value()?).is_some(),
            };
            if is_repeated {
                return Err(de::Error::duplicate_field(name));
            }
        }
        let state = state.ok_or_else(|| de::Error::missing_field(STATE))?;
        Ok(StateMachine { state, pending: pending.and_then(|Pending(pending)| pending) })
    }
}

/// One of [`FIELDS`].
struct Field(&'static str);

impl<'de> Deserialize<'de> for Field {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(FieldVisitor)
    }
}

struct FieldVisitor;

impl Visitor<'_> for FieldVisitor {
    type Value = Field;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("`state` or `pending`")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Field, E> {
        let known = FIELDS.iter().find(|&&field| field == name);
        known.map(|field| Field(field)).ok_or_else(|| E::unknown_field(name, FIELDS))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Field, E> {
        let known = usize::try_from(number).ok().and_then(|place| FIELDS.get(place));
        let unknown = || E::invalid_value(de::Unexpected::Unsigned(number), &self);
        known.map(|field| Field(field)).ok_or_else(unknown)
    }
}

struct Pending<S>(Option<S>);

impl<'de, S: Deserialize<'de>> Deserialize<'de> for Pending<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(PendingVisitor(PhantomData))
    }
}

struct PendingVisitor<S>(PhantomData<S>);

impl<'de, S: Deserialize<'de>> Visitor<'de> for PendingVisitor<S> {
    type Value = Pending<S>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of at most one pending state")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut states: A) -> Result<Pending<S>, A::Error> {
        let pending = states.next_element()?;
        if pending.is_some() && states.next_element::<S>()?.is_some() {
            return Err(de::Error::custom("a state machine has at most one pending state"));
        }
        Ok(Pending(pending))
    }
}
