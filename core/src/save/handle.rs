//! A handle in a file: text like `7v1@256` where people or JavaScript may read it, else its bits.

use core::fmt;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::kernel::Handle;

const DANGLING: &str = "dangling";

impl Handle {
    /// Reads the text that a handle is serialized as.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        if text == DANGLING {
            return Some(Self::DANGLING);
        }
        let (index, rest) = text.split_once('v')?;
        let (generation, manager) = rest.split_once('@')?;
        Self::from_parts(index.parse().ok()?, generation.parse().ok()?, manager.parse().ok()?)
    }
}

impl Serialize for Handle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            serializer.serialize_u64(self.to_bits())
        } else if *self == Self::DANGLING {
            serializer.serialize_str(DANGLING)
        } else {
            serializer.collect_str(&format_args!("{self}@{}", self.manager()))
        }
    }
}

impl<'de> Deserialize<'de> for Handle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            // Serde's buffers for untagged enums call themselves readable whatever the format, so
            // the visitor takes a number here too.
            deserializer.deserialize_any(HandleVisitor)
        } else {
            deserializer.deserialize_u64(HandleVisitor)
        }
    }
}

struct HandleVisitor;

impl Visitor<'_> for HandleVisitor {
    type Value = Handle;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a handle, like \"7v1@256\" or \"{DANGLING}\"")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Handle, E> {
        Handle::parse(text).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_u64<E: Error>(self, bits: u64) -> Result<Handle, E> {
        Handle::from_bits(bits).ok_or_else(|| E::invalid_value(Unexpected::Unsigned(bits), &self))
    }
}
