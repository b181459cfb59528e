//! Carrying values to other objects and stores, with the handles inside them mapped.

use super::{Store, UntypedStore};
use crate::handles::Survey;
use crate::kernel::pool::Event;
use crate::kernel::table::{Registry, Walk};
use crate::kernel::{Flags, Handle, guarded};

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

    /// Moves all an object's components, with their switches, to an object of another store, and
    /// ends its life. Its place in the tree is left to the caller.
    ///
    /// # Panics
    /// Unless both are alive, the other has no components, and there is room for these.
    pub(crate) fn move_to(&mut self, owner: Handle, other: &mut Self, counterpart: Handle) {
        let ids = || self.slots.components(owner.index());
        assert!(self.slots.contains(owner) && other.slots.contains(counterpart));
        assert!(other.slots.next_component(counterpart.index(), 0).is_none());
        assert!(ids().all(|id| other.len(id) < other.info(id).capacity));
        // SAFETY: the stores are of one registry. Nothing here panics, so each value is staged in
        // the one and then forgotten in the other.
        unsafe {
            for pool in ids().map(|id| self.pool(id)) {
                let (info, position) = (pool.info, pool.position(owner.index()));
                let staging = other.staging(info.id, counterpart);
                staging.copy_from_nonoverlapping(pool.value(position), info.value.size);
                other.put(info.id, counterpart);
                if pool.flags(position) & Flags::DISALLOWED != 0 {
                    let position = other.find(info.id, counterpart).unwrap_unchecked();
                    other.switch_value(info.id, position, Flags::DISALLOWED, true);
                }
            }
            self.erase(owner);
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
