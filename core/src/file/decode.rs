//! From MessagePack to a value.

use alloc::format;

use rmp::Marker;
use rmp_serde::Deserializer;
use serde::de::DeserializeOwned;

use super::{Error, ErrorKind, MAX_DEPTH};

pub(super) fn decode<T: DeserializeOwned>(contents: &[u8]) -> Result<T, Error> {
    check_shape(contents)?;
    #[cfg(feature = "templates")]
    let _loading = crate::save::binary::Loading::binary();
    T::deserialize(&mut Deserializer::from_read_ref(contents).with_human_readable())
        .map_err(|error| Error::new(ErrorKind::Value, error))
}

/// Checks that this is one whole value within the limit of depth. rmp-serde wouldn't: it passes
/// over what follows a value, and counts no depth for an enum, so a recursive one could overflow the
/// stack. rmp's `MessageLen` panics on an extension type.
fn check_shape(mut rest: &[u8]) -> Result<(), Error> {
    // How many values the innermost list or map still lacks, and each one around that.
    let (mut lacking, mut outer, mut depth) = (1_u64, [0; MAX_DEPTH], 0);
    loop {
        if lacking == 0 && depth == 0 {
            let is_alone = rest.is_empty().then_some(());
            return is_alone.ok_or_else(|| Error::damaged("it holds more than one value"));
        } else if lacking == 0 {
            depth -= 1;
            lacking = outer[depth];
            continue;
        }
        lacking -= 1;
        match step(&mut rest) {
            None => return Err(Error::damaged("it holds no whole value")),
            Some(Step::Scalar) => {}
            Some(Step::Members(_)) if depth == MAX_DEPTH => {
                let text = format!("the file's value nests over {MAX_DEPTH} deep");
                return Err(Error::new(ErrorKind::Value, text));
            }
            Some(Step::Members(count)) => {
                (outer[depth], lacking) = (lacking, count);
                depth += 1;
            }
        }
    }
}

enum Step {
    Scalar,
    /// A list or a map, of so many values and keys.
    Members(u64),
}

/// Passes over a scalar, or the start of a list or a map.
#[inline]
fn step(rest: &mut &[u8]) -> Option<Step> {
    use Marker::*;

    let marker = *rest.split_off_first()?;
    // Most of a game is floats, and a comparison costs less than the jump of a `match`.
    if marker == F32.to_u8() {
        return rest.split_off(..4).map(|_| Step::Scalar);
    }
    let mut length = |bytes: usize| {
        Some(rest.split_off(..bytes)?.iter().fold(0, |high, &low| high << 8 | u64::from(low)))
    };
    let data = match Marker::from_u8(marker) {
        FixArray(len) => return Some(Step::Members(len.into())),
        Array16 => return length(2).map(Step::Members),
        Array32 => return length(4).map(Step::Members),
        FixMap(len) => return Some(Step::Members(2 * u64::from(len))),
        Map16 => return Some(Step::Members(2 * length(2)?)),
        Map32 => return Some(Step::Members(2 * length(4)?)),
        Null | True | False | FixPos(_) | FixNeg(_) => 0,
        U8 | I8 => 1,
        U16 | I16 => 2,
        U32 | I32 | F32 => 4,
        U64 | I64 | F64 => 8,
        FixStr(len) => len.into(),
        Str8 | Bin8 => length(1)?,
        Str16 | Bin16 => length(2)?,
        Str32 | Bin32 => length(4)?,
        // No file is written with an extension type.
        _ => return None,
    };
    rest.split_off(..usize::try_from(data).ok()?).map(|_| Step::Scalar)
}
