//! Telling a set from a list, which serde writes alike. A hash set's order differs from run to run,
//! so a set that is only in another order hasn't changed.

use alloc::sync::Arc;

use super::codec::Codec;
use super::datum::{Content, Datum, Keys, Kind};

impl Codec {
    /// Gives [`Kind::Set`] to the sets in data that the type wrote. They are the collections that
    /// don't grow when they are read with one item repeated.
    pub(crate) fn find_sets(self, mut data: Datum) -> Datum {
        let mut has_any = false;
        let repeated = data.rewritten(&mut |part| {
            if let (Kind::Collection, items @ [first, _, ..]) = (part.kind, part.items()) {
                part.shape = Content::List(items.iter().chain([first]).cloned().collect());
                has_any = true;
            }
        });
        if has_any && let Some(read) = self.round_trip(&repeated) {
            mark_sets(&mut data, &read);
        }
        data
    }
}

fn mark_sets(data: &mut Datum, read: &Datum) {
    let len = data.items().len();
    if data.kind == Kind::Collection && len > 1 && len == read.items().len() {
        data.kind = Kind::Set;
    } else if let Content::List(items) = &mut data.shape {
        Arc::make_mut(items)
            .iter_mut()
            .zip(read.items())
            .for_each(|(it, read)| mark_sets(it, read));
    } else {
        let keys = Keys::of(read.entries());
        for entry in data.entries_mut() {
            keys.twin(entry).into_iter().for_each(|read| mark_sets(&mut entry.value, read));
        }
    }
}
