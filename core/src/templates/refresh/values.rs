//! The values that a refresh gives to one pool.

use alloc::collections::VecDeque;

use crate::data::{Address, Edit};
use crate::kernel::table::{Registry, Walk};
use crate::kernel::{Handle, Source, Store, in_destructor, to_the_end};
use crate::world::{Column, Resolve, World};

pub(super) struct Values {
    pub(super) id: usize,
    pub(super) all: VecDeque<Edit>,
}

impl<R: Registry> Column<R> for Values {
    fn target(&self, store: &Store<R>, at: usize) -> Option<Handle> {
        store.target_of(self.id, &*self.all[at].value)
    }

    fn deliver(&mut self, world: &mut World<R>, owner: Option<Handle>, map: Resolve<'_, R>) {
        let (id, Some((mut edit, owner))) = (self.id, self.all.pop_front().zip(owner)) else {
            return;
        };
        if let Some(walk) = Walk::of::<R>(id) {
            walk.map(&mut *edit.value, &mut |handle| map(world, handle));
        }
        // The plan has seen to a link's target.
        if world.store.slots.has(owner.index(), id) {
            _ = edit.apply(world, Address::Component(owner, id));
        } else {
            _ = world.store.insert_from(owner, id, Source::Boxed(edit.value));
        }
    }
}

impl Drop for Values {
    fn drop(&mut self) {
        in_destructor(&mut || to_the_end(|| self.all.pop_front().is_some()));
    }
}
