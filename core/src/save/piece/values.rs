//! The values of one type in a piece that has been read.

use alloc::collections::VecDeque;

use crate::kernel::table::{ComponentInfo, Registry, Walk};
use crate::kernel::{Handle, Store, guarded, in_destructor, to_the_end};
use crate::save::columns::Sink;
use crate::world::{Column, Resolve, World};

pub(super) struct Values<T> {
    info: &'static ComponentInfo,
    walk: Option<&'static Walk>,
    pub(super) all: VecDeque<T>,
}

impl<T> Values<T> {
    pub(super) fn new<R: Registry>(info: &'static ComponentInfo) -> Self {
        Self { info, walk: Walk::of::<R>(info.id).filter(|it| it.reaches()), all: VecDeque::new() }
    }
}

impl<T> Sink<T> for &mut Values<T> {
    fn expect(&mut self, count: usize) {
        self.all.reserve(count.min(self.info.capacity));
    }

    #[inline]
    fn push(&mut self, value: T) -> bool {
        let has_room = self.all.len() < self.info.capacity;
        if has_room {
            self.all.push_back(value);
        }
        has_room
    }
}

impl<R: Registry, T: 'static> Column<R> for Values<T> {
    fn target(&self, store: &Store<R>, at: usize) -> Option<Handle> {
        store.target_of(self.info.id, &self.all[at])
    }

    fn deliver(&mut self, world: &mut World<R>, owner: Option<Handle>, map: Resolve<'_, R>) {
        if let (Some(walk), Some(_)) = (self.walk, owner) {
            // After a panic the object stays whole, but a link's target is not to be trusted.
            let spared = owner.filter(|_| !self.info.is_link());
            guarded(
                &mut (&mut *self, &mut *world),
                |(values, world)| walk.map(&mut values.all[0], &mut |old| map(world, old)),
                |(values, world)| values.give(world, spared),
            );
        }
        self.give(world, owner);
    }
}

impl<T: 'static> Values<T> {
    #[inline]
    fn give<R: Registry>(&mut self, world: &mut World<R>, owner: Option<Handle>) {
        let (id, Some((mut value, owner))) = (self.info.id, self.all.pop_front().zip(owner)) else {
            return;
        };
        if !world.store.slots.has(owner.index(), id) {
            world.store.insert_by_id(owner, id, value);
            return;
        }
        // The plan has seen to a link's target.
        _ = world.modify(id, owner, |old: &mut T| {
            if let Some(Some(keep)) = R::__KEEPS.get(id) {
                keep(&mut value, old, crate::keep::Touched::ALL);
            }
            core::mem::swap(old, &mut value);
        });
    }
}

impl<T> Drop for Values<T> {
    fn drop(&mut self) {
        in_destructor(&mut || to_the_end(|| self.all.pop_front().is_some()));
    }
}
