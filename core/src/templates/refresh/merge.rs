//! Merging a template's change to one component with the game's.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::versions::is_unplaced;
use crate::Handle;
use crate::data::{Content, Datum, Entry, Keys, Kind};

/// Whether it has a path to an object that the game has destroyed or taken elsewhere.
pub(super) fn leads_nowhere(data: &Datum) -> bool {
    let is_lost = |text: &str| Handle::parse(text).is_some_and(is_unplaced);
    data.text().is_some_and(|text| is_lost(text))
        || data.entries().iter().any(|entry| is_lost(&entry.key))
        || data.members().any(|(_, member)| leads_nowhere(member))
}

/// Whether a value that was read from `data` has all of its keys. One of another variant doesn't.
pub(super) fn has_keys_of(written: &Datum, data: &Datum) -> bool {
    let keys = Keys::of(written.entries());
    data.entries().iter().all(|it| keys.twin(it).is_some_and(|twin| has_keys_of(twin, &it.value)))
}

pub(super) struct Merge {
    pub(super) has_paths: bool,
    /// The fields that both have changed.
    pub(super) kept: Vec<String>,
}

impl Merge {
    /// The data that an object has `now`, with the change from `old` to `new`. Any may be absent. It
    /// goes so many `levels` into structs and maps, and takes a list as one value.
    pub(super) fn run(
        &mut self,
        [old, new, now]: [Option<&Datum>; 3],
        path: &str,
        levels: usize,
    ) -> Option<Datum> {
        if Datum::are_equal(old, now) && !(self.has_paths && new.is_some_and(leads_nowhere)) {
            return new.cloned();
        }
        if Datum::are_equal(old, new) || Datum::are_equal(new, now) {
            return now.cloned();
        }
        let is_like = |a: &Datum, b: &Datum| {
            a.is_map()
                && b.is_map()
                && (a.kind, a.somes) == (b.kind, b.somes)
                && (a.kind != Kind::Variant || a.entries()[0].key == b.entries()[0].key)
        };
        let maps = old
            .zip(new)
            .zip(now)
            .filter(|((old, new), now)| is_like(old, now) && is_like(new, now));
        let Some(((old, new), now)) = maps.filter(|_| levels > 0) else {
            self.kept.push(path.into());
            return now.cloned();
        };
        let keys = [old, new, now].map(|it| Keys::of(it.entries()));
        let gained = new.entries().iter().filter(|it| keys[2].twin(it).is_none());
        let entries = now.entries().iter().chain(gained).filter_map(|entry| {
            let (all, path) =
                (keys.each_ref().map(|it| it.twin(entry)), format!("{path}.{}", entry.key));
            Some(Entry { value: self.run(all, &path, levels - 1)?, ..entry.clone() })
        });
        Some(Datum { shape: Content::Map(entries.collect()), ..*now })
    }
}
