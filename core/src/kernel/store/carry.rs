//! Carrying values to other objects and stores, with the handles inside them mapped.

use core::any::TypeId;

use super::{Store, UntypedStore};
use crate::kernel::pool::{Base, Event, Pool};
use crate::kernel::slots::Record;
use crate::kernel::table::{
    Ability, ComponentInfo, Has, Registry, Shared, Walk, clone_one, info_of,
};
use crate::kernel::{Flags, Handle, Slots, Survey, guarded};

impl UntypedStore {
    /// Where a value of the component `id` points, if that is a link.
    pub(crate) fn target_of(&self, id: usize, value: &dyn core::any::Any) -> Option<Handle> {
        self.info(id).value.expect(value.type_id());
        // SAFETY: the type was just checked.
        unsafe { self.info(id).target((&raw const *value).cast()) }
    }
}

impl<R: Registry> Store<R> {
    /// The field of an object's component in which its walk misses a handle, if it does.
    pub(crate) fn missed_field(&self, id: usize, owner: Handle) -> Option<&'static str> {
        let mut survey = Walk::of::<R>(id)?.misses().then(Survey::default)?;
        self.survey(id, owner, &mut survey);
        survey.missed
    }

    /// Shows a survey the handles in an object's component, if it has that.
    pub(crate) fn survey(&self, id: usize, owner: Handle, survey: &mut Survey) {
        let Some((walk, position)) = Walk::of::<R>(id).zip(self.find(id, owner)) else { return };
        self.info(id).value.expect(walk.of);
        // SAFETY: the value is of the walk's type, and `&self` borrows it.
        unsafe { (walk.survey)(self.pool(id).value(position), survey) };
    }

    /// Maps the handles in an object's component. If any changes, its trackers are told as if it
    /// had been replaced.
    #[inline]
    pub(crate) fn map_component(
        &mut self,
        id: usize,
        owner: Handle,
        map: &mut impl FnMut(&UntypedStore, Handle) -> Handle,
    ) {
        let Some(walk) = Walk::of::<R>(id).filter(|it| it.reaches()) else { return };
        let pool = self.pool(id);
        let Some(position) = self.find(id, owner) else { return };
        pool.info.value.expect(walk.of);
        // SAFETY: the value is of the walk's type, and `&mut self` borrows it. An untyped store reaches no value.
        unsafe {
            let work = |has_changed: &mut bool| {
                (walk.map)(pool.value(position), &mut |old| {
                    let new = map(&self.untyped, old);
                    *has_changed |= new != old;
                    new
                });
            };
            let tell = |has_changed: &mut bool| {
                if *has_changed {
                    pool.track(position, Event::Replaced(owner));
                }
            };
            let has_changed = &mut false;
            guarded(has_changed, work, tell);
            tell(has_changed);
        }
    }

    /// The same for every resource that is there.
    pub(crate) fn map_resources(&mut self, map: &mut impl FnMut(&UntypedStore, Handle) -> Handle) {
        for (position, resource) in (self.table.components.len()..).zip(&self.resources) {
            // SAFETY: `&mut self` borrows it.
            if let Some((walk, value)) = Walk::of::<R>(position).zip(unsafe { resource.as_mut() }) {
                walk.map(value, &mut |old| map(&self.untyped, old));
            }
        }
    }

    /// Where an object's component points, if it has that and it is a link.
    pub(crate) fn target(&self, id: usize, owner: Handle) -> Option<Handle> {
        let pool = self.pool(id);
        // SAFETY: the value is there, and `&self` borrows it.
        unsafe { pool.info.target(pool.value(self.find(id, owner)?)) }
    }

    /// An object that has no components, to be given some.
    ///
    /// # Panics
    /// If it has any, or isn't alive.
    #[inline(always)]
    pub(in crate::kernel) fn newborn(&mut self, owner: Handle) -> Newborn<'_> {
        let (base, slots) = (self.base, self.pools_and_slots().1);
        assert!(slots.contains(owner) && slots.components(owner.index()).next().is_none());
        Newborn(base, slots.record(owner.index()), owner)
    }

    /// Gives clones of an object's components, with their switches, to one that has none. If a `Clone`
    /// panics, that keeps those before.
    ///
    /// # Panics
    /// Unless both are alive, and the types are `Clone` and have room.
    #[inline]
    pub(crate) fn clone_components(&mut self, original: Handle, copy: Handle) {
        assert!(self.slots.contains(original));
        let (base, table, slot, mut from) = (self.base, self.table, original.index(), 0);
        self.newborn(copy);
        while let Some(id) = self.slots.next_component(slot, from) {
            let clone = table.ability(R::__CLONES, id).expect("it is `Clone`").one;
            let mut newborn = Newborn(base, self.pools_and_slots().1.record(copy.index()), copy);
            // SAFETY: the original has a value of the cloner's type, and the ids rise, so the copy has none.
            unsafe {
                let pool = Pool::new(base, &table.components[id]);
                let position = pool.position(slot);
                let switch = pool.flags(position) & Flags::DISALLOWED;
                newborn.give(pool.info, switch, |place| clone(pool.value(position), place));
            }
            from = id + 1;
        }
    }

    /// Moves all an object's components, with their switches, to an object of another store, and
    /// ends its life. Its place in the tree is left to the caller.
    ///
    /// # Panics
    /// Unless both are alive, the other has no components, and there is room for these.
    #[inline]
    pub(crate) fn move_to(&mut self, owner: Handle, other: &mut Self, counterpart: Handle) {
        let ids = self.slots.components(owner.index());
        assert!(self.slots.contains(owner) && ids.clone().all(|id| other.pool(id).has_room()));
        let mut newborn = other.newborn(counterpart);
        // SAFETY: the stores are of one registry. Nothing here panics, so each value is written to
        // the one and then forgotten in the other.
        unsafe {
            for pool in ids.map(|id| self.pool(id)) {
                let (info, position) = (pool.info, pool.position(owner.index()));
                newborn.give(info, pool.flags(position) & Flags::DISALLOWED, |place| {
                    let copy = |size| place.copy_from_nonoverlapping(pool.value(position), size);
                    // With a constant size, the commonest copies need no call.
                    match info.value.size {
                        4 => copy(4),
                        8 => copy(8),
                        12 => copy(12),
                        16 => copy(16),
                        size => copy(size),
                    }
                });
            }
            self.erase(owner);
        }
    }
}

/// A living object that had no components, and is being given them.
pub(in crate::kernel) struct Newborn<'s>(Base, Record<'s>, Handle);

impl Newborn<'_> {
    /// [`give`](Self::give) for a clone of `value`. Unless it is optimized, all types share this code.
    ///
    /// # Safety
    /// As for `give`, and `clone` and `value` are of that type.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::kernel) unsafe fn give_clone(
        &mut self,
        info: &ComponentInfo,
        clone: unsafe fn(*const u8, *mut u8),
        value: *const u8,
    ) {
        // SAFETY: `clone` writes a value of the type unless it panics.
        unsafe { self.give(info, 0, |place| clone(value, place)) }
    }

    /// Gives it a value, with more [`Flags`] than a new one has.
    ///
    /// # Safety
    /// The info is from the table of the object's store, and it has no such value yet. Unless it panics, `write`
    /// writes a value of that type.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn give(
        &mut self,
        info: &ComponentInfo,
        flags: u8,
        write: impl FnOnce(*mut u8),
    ) {
        let Self(base, record, owner) = self;
        // SAFETY: the pool is the store's. When the value enters it is staged, there is room, and the
        // record has gained the type.
        unsafe {
            let pool = Pool::new(*base, info);
            assert!(pool.has_room());
            write(pool.place_for(owner.index()));
            record.gain(info);
            pool.enter(*owner, flags | pool.first_flags(record.is(Slots::STOPPED)));
        }
    }
}

#[cfg(feature = "serde")]
impl<R: Registry> Store<R> {
    /// Gives a living object the component `id`, which is `T`, and returns the one that it replaced.
    ///
    /// # Panics
    /// If the pool is full.
    #[inline]
    pub(crate) fn insert_by_id<T: 'static>(
        &mut self,
        owner: Handle,
        id: usize,
        value: T,
    ) -> Option<T> {
        self.info(id).value.expect(core::any::TypeId::of::<T>());
        // SAFETY: the pool holds `T`s. One that is replaced is staged in its turn, and is no one's.
        unsafe {
            let staging = self.staging(id, owner).cast::<T>();
            staging.write(value);
            self.put(id, owner).then(|| staging.read())
        }
    }

    /// Takes the component `id`, which is `T`, off an object.
    pub(crate) fn remove_by_id<T: 'static>(&mut self, id: usize, owner: Handle) -> Option<T> {
        self.info(id).value.expect(core::any::TypeId::of::<T>());
        let position = self.find(id, owner)?;
        // SAFETY: the object has this value, which is a `T`. It is moved out, and then forgotten.
        unsafe {
            let (pool, mut record) = self.pool_and_record(id, owner);
            let value = pool.value(position).cast::<T>().read();
            record.lose(id);
            pool.leave(owner);
            Some(value)
        }
    }
}

impl Ability<Shared> {
    /// The entry for `T`.
    pub const fn shared<R: Has<T>, T: Clone + Send + Sync + 'static>() -> Self {
        let functions = Shared { pool: (TypeId::of::<R>(), R::__ID), give: give_clone::<R, T> };
        Self { of: TypeId::of::<T>(), functions }
    }
}

/// Gives an object a clone of the value. The layout of the pool is a constant here.
///
/// # Safety
/// `value` points to a `T`, and `newborn` to a [`Newborn`] of a store of `R` that has none.
unsafe fn give_clone<R: Has<T>, T: Clone + 'static>(newborn: *mut (), value: *const u8) {
    // SAFETY: `info_of` gives the entry of `R`'s table that is `T`'s, and `clone_one` writes a `T`.
    unsafe { (*newborn.cast::<Newborn<'_>>()).give_clone(info_of::<R, T>(), clone_one::<T>, value) }
}
