//! Changing a value in place, so that the fields which an edit leaves alone are the same fields.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::cell::LazyCell;

use super::address::Address;
use super::codec::Codec;
use super::datum::{Datum, Entry, Keys};
use super::reader::NULL;
use crate::Error;
use crate::keep::{Key, Touched};
use crate::kernel::table::Registry;
use crate::world::World;

/// A value that is to take another's place. Afterwards it holds the other.
pub(crate) struct Edit {
    pub(crate) value: Box<dyn Any>,
    /// `None` if the data has no keys.
    touched: Option<Vec<Key>>,
}

impl Edit {
    /// `value` was read from `data`, which is `old` with changes.
    pub(crate) fn new(codec: Codec, old: &Datum, data: &Datum, value: Box<dyn Any>) -> Self {
        let new = codec.write(&*value).ok();
        Self { touched: new.and_then(|new| Self::touched(codec, old, data, &new)), value }
    }

    /// The same, if the value has been written as `new`.
    pub(crate) fn written(
        codec: Codec,
        [old, data, new]: [&Datum; 3],
        value: Box<dyn Any>,
    ) -> Self {
        Self { touched: Self::touched(codec, old, data, new), value }
    }

    /// A value of which nothing is to be kept.
    pub(crate) fn whole(value: Box<dyn Any>) -> Self {
        Self { value, touched: None }
    }

    fn touched(codec: Codec, old: &Datum, data: &Datum, new: &Datum) -> Option<Vec<Key>> {
        // A type's own code may change further fields to suit those given. What changes in any round
        // trip doesn't count.
        let (mut keys, again) = (
            differing(old, data, new)?,
            LazyCell::new(|| codec.round_trip(old).map(|it| codec.find_sets(it))),
        );
        let [olds, asked, news] = [old, data, new].map(|it| Keys::of(it.entries()));
        keys.retain(|Key { name, .. }| {
            asked.get(name).is_some_and(|it| it.at.is_given())
                || !Datum::are_equal(olds.get(name), asked.get(name))
                || !again
                    .as_ref()
                    .is_some_and(|again| Datum::are_equal(again.get(name), news.get(name)))
        });
        Some(keys)
    }

    /// Makes the edit to a value that is there. No hooks run.
    pub(crate) fn apply<R: Registry>(
        &mut self,
        world: &mut World<R>,
        address: Address,
    ) -> Result<(), Error> {
        let (keep, touched) =
            (R::__KEEPS.get(address.position::<R>()), Touched(self.touched.as_deref()));
        address.exchange(world, &mut *self.value, &|new, old| {
            keep.into_iter().flatten().for_each(|keep| keep(new, old, touched));
        })
    }

    /// The same between the hooks that end a component's life and those that start another.
    pub(crate) fn apply_and_restart<R: Registry>(
        &mut self,
        world: &mut World<R>,
        address: Address,
    ) -> Result<(), Error> {
        match address {
            Address::Component(handle, id) if world.store.info(id).has_hooks() => world
                .outermost(|world| world.restart(id, handle, |world| self.apply(world, address))),
            _ => self.apply(world, address),
        }
    }
}

/// The keys whose values differ, and those under which a person gave something else, as not all that
/// a type reads is written. `None` unless all three are maps.
fn differing(old: &Datum, data: &Datum, new: &Datum) -> Option<Vec<Key>> {
    let [olds, asked, news] = [old, data, new].map(|it| Keys::of(it.entries()));
    let key = |it: &Entry, inside| Key { name: (*it.key).into(), inside };
    let changed = old.entries().iter().filter_map(|entry| {
        let data = asked.get(&entry.key).unwrap_or(&NULL);
        match (&entry.value, news.twin(entry)) {
            (old, Some(new)) if old.equals(new) && (!data.at.is_given() || data.same(old)) => None,
            (old, new) => Some(key(entry, new.and_then(|new| differing(old, data, new)))),
        }
    });
    let given = data.entries().iter().filter(|it| it.value.at.is_given());
    let added = given.chain(new.entries()).filter(|it| olds.find(&it.key).is_none());
    (old.is_map() && data.is_map() && new.is_map())
        .then(|| changed.chain(added.map(|it| key(it, None))).collect())
}
