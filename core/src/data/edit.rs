//! Changing a value in place, so that the fields which an edit leaves alone are the same fields.
//!
//! Serde can only make a whole new value. So one is made, and then the old value's other fields are
//! moved into it, by the code that `#[component]` generates.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

use smol_str::SmolStr;

use super::address::Address;
use super::audit::fingerprint;
use super::codec::Codec;
use super::datum::{Datum, Entry, Keys};
use crate::component::Keep;
use crate::kernel::table::Registry;
use crate::{Error, ObjectManager};

/// A value that is to take another's place.
pub(crate) struct Edit {
    value: Box<dyn Any>,
    /// The keys of its data that are new, or `None` if the data has no keys.
    changed: Option<Vec<SmolStr>>,
}

impl Edit {
    /// `value` was read from `data`, which is `old` with a person's changes.
    pub(crate) fn new(codec: Codec, old: &Datum, data: &Datum, value: Box<dyn Any>) -> Self {
        let new = codec.write(&*value).ok().filter(|new| new.is_map() && data.is_map());
        let changed = new.map(|new| {
            // A type's own code may change further fields to suit those given. What changes in any
            // round trip doesn't count.
            let again = codec.attempt(old, &codec.notes()).ok();
            let again = again.and_then(|value| codec.write(&*value).ok());
            let old = again.as_ref().unwrap_or(old);
            let given = data.entries().iter().filter(|entry| entry.value.at.is_given());
            let changed = given.chain(differing(old, &new)).chain(differing(&new, old));
            changed.map(|entry| entry.key.clone()).collect()
        });
        Self { value, changed }
    }
}

/// The entries of a map that another lacks, or has with other data.
fn differing<'a>(map: &'a Datum, other: &'a Datum) -> impl Iterator<Item = &'a Entry> {
    let keys = Keys::of(other.entries());
    map.entries().iter().filter(move |entry| {
        let echo = keys.find(&entry.key).map(|at| &other.entries()[at].value);
        echo.is_none_or(|echo| fingerprint(echo) != fingerprint(&entry.value))
    })
}

/// Whether `rename_all` could make this key of this name.
fn is_spelling(key: &str, name: &str) -> bool {
    let letters = |text: &str| text.replace(['_', '-'], "").to_ascii_lowercase();
    letters(key) == letters(name)
}

/// Swaps the fields that hold none of the `changed` keys, and those that serde doesn't read.
fn keep_others(keep: Keep, changed: Option<&[SmolStr]>, new: &mut dyn Any, old: &mut dyn Any) {
    let (mut all, mut has_flattened) = (Vec::<&str>::new(), false);
    keep(new, old, &mut |names, is_read| {
        all.extend(names);
        has_flattened |= names.is_empty() && is_read;
        false
    });
    let is_among = |key: &str, names: &[&str]| names.iter().any(|name| is_spelling(key, name));
    // Hand-written impls may have keys that are no field's, and may then be in any.
    let keys = changed.filter(|keys| has_flattened || keys.iter().all(|key| is_among(key, &all)));
    keep(new, old, &mut |names, is_read| match (keys, names) {
        _ if !is_read => true,
        (None, _) => false,
        (Some(keys), []) => keys.iter().all(|key| all.contains(&&**key)),
        (Some(keys), _) => !keys.iter().any(|key| is_among(key, names)),
    });
}

impl<R: Registry> ObjectManager<R> {
    /// Makes the edit to a value that is there. No hooks run.
    pub(crate) fn edit_at(&mut self, address: Address, edit: Edit) -> Result<(), Error> {
        let Edit { mut value, changed } = edit;
        let keep = R::__KEEPS.get(address.position::<R>()).copied().flatten();
        let outcome = self.exchange_at(address, &mut *value, &|new, old| {
            if let Some(keep) = keep {
                keep_others(keep, changed.as_deref(), new, old);
            }
        });
        // Dropped by hand: a drop that panics in a return leaks the error.
        drop((changed, value));
        outcome
    }
}
