//! Whether a change fits, and setting room aside until it is applied.

use super::Queue;
use super::marks::Marks;
use crate::error::Error;
use crate::layout::{Kind, Registry};
use crate::storage::Handle;
use crate::store::{Bundle, Cargo, Plan, Store, Typed};

impl Queue {
    /// Checks that a new object fits: made from `plan` if there is one, and with the cargo on it.
    /// `handles` says how many of its handles were taken already.
    #[inline(always)]
    pub(crate) fn check_new(
        &self,
        store: &Store,
        plan: Option<&Plan>,
        cargo: &impl Cargo,
        handles: usize,
    ) -> Result<(), Error> {
        let objects = if let Some(plan) = plan { plan.objects.len() } else { 1 };
        if self.vacancies.room_left() + handles < objects {
            return Err(store.objects_full());
        }
        let full = match plan {
            None => cargo.find(
                #[inline(always)]
                |kind| store.pool(kind.id).room_left() == 0,
            ),
            Some(plan) => {
                store.check_requires(cargo, |id| plan.root_has(id))?;
                Self::first_too_small(store, plan, cargo)
            }
        };
        match full {
            None => Ok(()),
            Some(kind) => Err(kind.full()),
        }
    }

    /// Checks that `count` objects of the bundle fit.
    pub(crate) fn check_many<R: Registry, B: Bundle<R>>(
        &self,
        store: &Store,
        count: usize,
    ) -> Result<(), Error> {
        let mut result = Ok(());
        if self.vacancies.room_left() < count {
            result = Err(store.objects_full());
        }
        Typed::<R, B>::each_kind(|kind| {
            if result.is_ok() && store.pool(kind.id).room_left() < count {
                result = Err(kind.full());
            }
        });
        result
    }

    #[inline]
    fn first_too_small(store: &Store, plan: &Plan, cargo: &impl Cargo) -> Option<&'static Kind> {
        let room = |kind: &Kind| store.pool(kind.id).room_left();
        let planned = plan.needs.iter().find(|need| room(need.kind) < need.count);
        planned.map(|need| need.kind).or_else(|| {
            cargo.find(|kind| match plan.need(kind.id) {
                Some(need) => !need.on_root && room(kind) == need.count,
                None => room(kind) == 0,
            })
        })
    }

    /// Sets aside what [`check_new`](Self::check_new) found, and issues the root's handle.
    pub(super) fn reserve_new(
        &mut self,
        store: &Store,
        plan: Option<&Plan>,
        cargo: &impl Cargo,
    ) -> Handle {
        let handle = self.vacancies.take(&store.slots);
        self.marks.switch(handle.index(), Marks::PENDING, true);
        if let Some(plan) = plan {
            self.vacancies.reserve(plan.objects.len() - 1);
            for need in &plan.needs {
                store.pool(need.kind.id).reserve(need.count - usize::from(need.on_root));
                if need.on_root {
                    self.claim(store, handle, need.kind.id);
                }
            }
        }
        cargo.each(|kind| self.claim(store, handle, kind.id));
        handle
    }

    /// Undoes [`reserve_new`](Self::reserve_new), but for the handle and the cargo's own room.
    pub(crate) fn release_new(&mut self, store: &Store, handle: Handle, plan: Option<&Plan>) {
        self.marks.switch(handle.index(), Marks::PENDING, false);
        if let Some(plan) = plan {
            self.vacancies.release(plan.objects.len() - 1);
            for need in &plan.needs {
                store.pool(need.kind.id).release(need.count - usize::from(need.on_root));
                self.release(store, handle, need.kind.id);
            }
        }
    }

    /// Whether adding this component to an object that is alive or pending takes one more place.
    pub(super) fn needs_room(&self, store: &Store, handle: Handle, id: usize) -> bool {
        !store.slots.has(handle.index(), id) && !self.claims.contains(handle, id)
    }

    pub(super) fn claim(&mut self, store: &Store, handle: Handle, id: usize) {
        if self.needs_room(store, handle, id) {
            store.pool(id).reserve(1);
            self.claims.insert(handle, id);
        }
    }

    /// Gives back the place promised to this object, if there was one.
    pub(super) fn release(&mut self, store: &Store, handle: Handle, id: usize) {
        if self.claims.remove(handle, id) {
            store.pool(id).release(1);
        }
    }
}
