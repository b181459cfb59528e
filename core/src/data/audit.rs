//! Finding the keys that serde drops unseen.
//!
//! For `flatten` and for tagged and untagged enums, serde reads from a copy of the data, so the
//! reader can't see what is thrown away. A key is suspect if the component doesn't write it back.
//! It may still be an alias, or a field that is left out when empty. It is unknown only if putting
//! nonsense there makes no difference.

use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;

use foldhash::HashSet;

use super::codec::Codec;
use super::datum::{Datum, Entry, Keys, Place, fingerprint};
use super::notes::Notes;
use super::reader::NULL;
use super::trail::MAX_MISTAKES;
use super::wording::unknown_field;

impl Codec {
    /// The unknown keys in `data`, from which `value` was read.
    ///
    /// Fields in `accepted` were of use in an earlier layer. They are no mistake if a later one
    /// picks a variant that lacks them.
    pub(super) fn audit(
        self,
        data: &Datum,
        value: &dyn Any,
        skipped: &[Place],
        accepted: &mut HashSet<Place>,
    ) -> Vec<(Place, String)> {
        let Ok(written) = self.write(value) else { return Vec::new() };
        let mut audit =
            Audit { codec: self, data, written: &written, skipped, accepted, unknown: Vec::new() };
        audit.compare(data, &written);
        let unknown = audit.unknown;
        if unknown.is_empty() {
            accepted.extend(data.entries().iter().map(|entry| entry.value.at));
        }
        unknown
    }
}

struct Audit<'a> {
    codec: Codec,
    data: &'a Datum,
    written: &'a Datum,
    skipped: &'a [Place],
    accepted: &'a HashSet<Place>,
    unknown: Vec<(Place, String)>,
}

impl Audit<'_> {
    fn compare(&mut self, given: &Datum, written: &Datum) {
        if given.inside_some().is_some() {
            return;
        }
        for (index, item) in given.items().iter().enumerate() {
            if !self.skipped.contains(&item.at) {
                self.compare(item, written.items().get(index).unwrap_or(&NULL));
            }
        }
        let keys = Keys::of(written.entries());
        for Entry { key, value, .. } in given.entries() {
            let is_settled = self.skipped.contains(&value.at) || self.accepted.contains(&value.at);
            if is_settled || !value.at.is_given() || self.unknown.len() == MAX_MISTAKES {
                continue;
            }
            let echo = keys.get(key);
            let is_suspect = echo.is_none_or(|echo| value.scalar().is_some() && !value.same(echo));
            if is_suspect && self.is_ignored(value.at) {
                let known = written.entries().iter().map(|entry| &*entry.key);
                self.unknown.push((value.at, unknown_field(key, known)));
            } else {
                self.compare(value, echo.unwrap_or(&NULL));
            }
        }
    }

    fn is_ignored(&self, at: Place) -> bool {
        let notes = Notes { skipped: self.skipped.into(), probed: Some(at), ..self.codec.notes() };
        self.codec.attempt(self.data, &notes).is_ok_and(|value| {
            let again = self.codec.write(&*value);
            again.is_ok_and(|again| fingerprint(&again) == fingerprint(self.written))
        })
    }
}
