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
        if let Some(number) = crate::handles::search::shown_to::<S>(*self) {
            serializer.serialize_u128(number)
        } else if crate::compact::is_compact(&serializer) {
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
        write!(f, "a handle, like \"7v1@256\" or \"{DANGLING}\"")?;
        #[cfg(feature = "templates")]
        if crate::handles::stand_in::allows_paths() {
            f.write_str(", or a path, like \"./turret\"")?;
        }
        Ok(())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Handle, E> {
        let handle = Handle::parse(text);
        #[cfg(any(feature = "templates", feature = "inspector"))]
        let handle = handle.or_else(|| Handle::parse(&short::complete(text)?));
        #[cfg(feature = "templates")]
        let handle = handle.inspect(|&handle| crate::handles::stand_in::note_read(handle));
        handle.ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_u64<E: Error>(self, bits: u64) -> Result<Handle, E> {
        Handle::from_bits(bits).ok_or_else(|| E::invalid_value(Unexpected::Unsigned(bits), &self))
    }
}

/// Handles as people write them in data, where the context gives the rest.
///
/// The context is the thread's, as under `flatten` and in tagged enums serde reads a handle from a
/// copy of the data, out of any deserializer's sight.
#[cfg(any(feature = "templates", feature = "inspector"))]
pub(crate) mod short {
    use alloc::format;
    use alloc::string::String;
    use core::cell::Cell;

    use crate::kernel::Handle;

    std::thread_local!(static MANAGER: Cell<Option<u16>> = const { Cell::new(None) });

    /// While it lives, `7v1` is a handle of one manager.
    pub(crate) struct Scope(Option<u16>);

    impl Scope {
        pub(crate) fn of(manager: u16) -> Self {
            Self(MANAGER.replace(Some(manager)))
        }
    }

    impl Drop for Scope {
        fn drop(&mut self) {
            MANAGER.set(self.0);
        }
    }

    /// The text that the handle is serialized as, if this is a short form of one.
    pub(crate) fn complete(text: &str) -> Option<String> {
        let manager = MANAGER.get()?;
        Some(format!("{text}@{manager}")).filter(|whole| Handle::parse(whole).is_some())
    }
}
