//! Giving a person's data the meaning that the reader would, where serde reads from a copy of it.
//!
//! Under `flatten` and in tagged enums, no type asks the reader for anything. So what a type wants
//! shows only in how it fails.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::codec::Codec;
use super::datum::{Content, Datum, Place};
use super::fault::Fault;
use super::scalar::Scalar;
use super::trail::MAX_MISTAKES;

impl Codec {
    /// Data that gets past this fault, if there is such.
    pub(super) fn mend(self, data: &Datum, fault: &Fault) -> Option<Datum> {
        match fault.found_and_wanted() {
            (Some(Content::Null), Some(_)) if !self.dialect.is_json => {
                self.with_empty_collections(data)
            }
            (Some(Content::Text(_)), _) => self.with_parsed_keys(data),
            _ => None,
        }
    }

    fn with_parsed_keys(self, data: &Datum) -> Option<Datum> {
        let parsed = data.rewritten(&mut |map| {
            for entry in map.entries_mut().iter_mut().filter(|it| it.typed_key.is_none()) {
                let key = (self.dialect.parse_key)(&entry.key);
                let is_text = |key: &Datum| matches!(key.scalar(), Some(Scalar::Text(_)));
                entry.typed_key = key.filter(|key| !is_text(key)).map(Arc::new);
            }
        });
        let reads = self.read_own(&parsed).is_some();
        reads.then_some(parsed)
    }

    /// Each null is tried as a flag, to see whether a list or a map is wanted in its place.
    fn with_empty_collections(self, data: &Datum) -> Option<Datum> {
        let with = |data: &Datum, at: Place, shape: &Content| {
            data.rewritten(&mut |it| {
                if it.at == at {
                    it.shape = shape.clone()
                }
            })
        };
        let wanted_for = |data: &Datum, found: Scalar<'_>| {
            let fault = self.attempt(data, &self.notes()).err()?;
            let (clue, wanted) = fault.found_and_wanted();
            wanted.filter(|_| clue.is_some_and(|it| Datum::made_up(it).scalar() == Some(found)))
        };
        let (mut nulls, mut filled) = (Vec::new(), Vec::new());
        let mut mended = data.rewritten(&mut |it| {
            nulls.extend((matches!(it.shape, Content::Null) && it.at.is_given()).then_some(it.at));
        });
        nulls.truncate(MAX_MISTAKES);
        while wanted_for(&mended, Scalar::Null).is_some() {
            let wanted =
                |at| wanted_for(&with(&mended, at, &Content::Bool(true)), Scalar::Bool(true));
            let (next, empty) = (0..nulls.len()).find_map(|it| Some((it, wanted(nulls[it])?)))?;
            mended = with(&mended, nulls[next], &empty);
            filled.push(nulls.remove(next));
        }
        // An `Option` of a list takes the null too, and there it is `None`.
        filled.retain(|&at| {
            let undone = with(&mended, at, &Content::Null);
            wanted_for(&undone, Scalar::Null).is_some() || {
                mended = undone;
                false
            }
        });
        (!filled.is_empty()).then_some(mended)
    }
}
