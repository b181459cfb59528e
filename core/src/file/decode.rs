//! From MessagePack to a value.

use alloc::format;

use rmp_serde::Deserializer;
use rmp_serde::decode::Error as Undecodable;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::{Error, ErrorKind, MAX_DEPTH};

pub(super) fn decode<T: DeserializeOwned>(contents: &[u8]) -> Result<T, Error> {
    check_shape(contents)?;
    #[cfg(feature = "templates")]
    let _loading = crate::save::origin::Loading::binary();
    T::deserialize(&mut Deserializer::from_read_ref(contents).with_human_readable())
        .map_err(|error| Error::new(ErrorKind::Value, error))
}

/// Checks that this is one whole value within the limit of depth. Reading it as its type wouldn't:
/// rmp-serde counts no depth for an enum, so a recursive one could overflow the stack.
fn check_shape(contents: &[u8]) -> Result<(), Error> {
    let mut input = Deserializer::from_read_ref(contents);
    input.set_max_depth(MAX_DEPTH + 1);
    match IgnoredAny::deserialize(&mut input) {
        Ok(IgnoredAny) => {}
        Err(Undecodable::DepthLimitExceeded) => {
            let text = format!("the file's value nests over {MAX_DEPTH} deep");
            return Err(Error::new(ErrorKind::Value, text));
        }
        Err(error) => return Err(Error::damaged(format_args!("it holds no whole value: {error}"))),
    }
    // Reading a flag takes one marker, so only at the end is there none to take.
    match bool::deserialize(&mut input) {
        Err(Undecodable::InvalidMarkerRead(_)) => Ok(()),
        _ => Err(Error::damaged("it holds more than one value")),
    }
}
