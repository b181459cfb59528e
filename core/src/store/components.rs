//! Putting components on objects and taking them off. Typed and by-name changes all end here.
//!
//! Each `unsafe` method needs `kind` to be from this store's table, and no value to be borrowed.
#![allow(unsafe_code)]

use core::ptr;

use super::{Cargo, Slots, Store};
use crate::layout::Kind;
use crate::storage::{Bits, CAN_PREFETCH, Flags, Handle, guarded, to_the_end};

/// With this many objects, a random one's data is unlikely to be in a near cache.
const OUT_OF_CACHE: usize = 8192;

impl Store {
    /// Gives an object a component, which `write` puts in place. If `write` panics, nothing has
    /// changed. `completes` says that the same change brings the rest of the group.
    ///
    /// # Safety
    /// The object is alive and has no such component, the pool has room, and `write` initializes
    /// the place that it is given.
    #[inline(always)]
    pub(crate) unsafe fn attach(
        &mut self,
        kind: &Kind,
        handle: Handle,
        flags: u8,
        completes: bool,
        write: impl FnOnce(*mut u8),
    ) {
        // SAFETY: the caller's promise.
        unsafe {
            self.pool_of_mut(kind).push(&kind.format, handle, kind.first(flags), completes, write);
            self.slots.record(handle.index()).gain(kind);
        }
    }

    /// Gives a new object all its components.
    ///
    /// # Safety
    /// The object is alive and empty, the cargo is of this store's registry, and there is room.
    #[inline(always)]
    pub(crate) unsafe fn furnish<C: Cargo>(
        &mut self,
        handle: Handle,
        flags: u8,
        cargo: C,
    ) -> C::Replaced {
        // SAFETY: the caller's promise. Nothing can panic between the mask and the values.
        unsafe {
            // With no other writes between them, a bundle's bits merge into one store.
            let mut record = self.slots.record(handle.index());
            cargo.each(
                #[inline(always)]
                |kind| record.gain(kind),
            );
            cargo.unload(
                #[inline(always)]
                |kind, completes, value| {
                    let (format, pool) = (&kind.format, self.pool_of_mut(kind));
                    let write = |place| ptr::copy_nonoverlapping(value, place, format.value.size);
                    pool.push(format, handle, kind.first(flags), completes, write);
                    false
                },
            )
        }
    }

    /// Moves `value` into a component of an object, whether it has one or not. Returns true if it
    /// had, and `value` now holds the old one.
    ///
    /// # Safety
    /// The object is alive, the pool has room if it is needed, and `value` is of this kind.
    #[inline(always)]
    pub(crate) unsafe fn put(&mut self, kind: &Kind, handle: Handle, value: *mut u8) -> bool {
        let (format, slot) = (&kind.format, handle.index());
        // SAFETY: the caller's promise.
        unsafe {
            let record = self.slots.record(slot);
            if record.has(kind.id) {
                let pool = self.pool_of_mut(kind);
                let dense = pool.place_of(format, handle);
                format.value.swap(pool.value(format, dense), value);
                if kind.has_hooks() {
                    pool.flags.set(dense, pool.flags.get(dense) & Flags::STOPPED | Flags::NEW);
                }
                return true;
            }
            let flags = if record.is(Slots::STOPPED) { Flags::ASLEEP } else { 0 };
            let write = |place| ptr::copy_nonoverlapping(value, place, format.value.size);
            self.attach(kind, handle, flags, false, write);
            if !kind.group.is_empty() {
                self.join_if_complete(kind.group, handle);
            }
        }
        false
    }

    /// # Safety
    /// The object is alive, and has just gained a member of the group.
    pub(crate) unsafe fn join_if_complete(&mut self, group: &[usize], handle: Handle) {
        if group.iter().all(|&member| self.slots.has(handle.index(), member)) {
            for &member in group {
                let dense = self.find(member, handle).expect("the mask agrees with the pools");
                let format = &self.kind(member).format;
                // SAFETY: the object lacked a member until now, so it was outside the group.
                unsafe { self.pools[member].enter_group(format, dense) };
            }
        }
    }

    /// Takes a component off its object, after its value was moved out or dropped.
    ///
    /// # Safety
    /// The object has the place `dense` in the pool.
    #[inline(always)]
    pub(crate) unsafe fn detach(&mut self, kind: &Kind, handle: Handle, dense: usize) {
        // SAFETY: the caller's promise. In a group, an object has the same place in every pool.
        unsafe {
            // First, so that its cache miss overlaps that of the caller's lookup.
            self.slots.record(handle.index()).lose(kind.id);
            if !kind.group.is_empty() && dense < self.pool_of(kind).grouped() {
                for &member in kind.group.iter().filter(|&&member| member != kind.id) {
                    let format = &self.kind(member).format;
                    self.pools[member].leave_group(format, dense);
                }
            }
            self.pool_of_mut(kind).vacate(&kind.format, handle, dense);
        }
    }

    /// Drops every value of one type.
    pub(crate) fn empty_pool(&mut self, id: usize) {
        let kind = self.kind(id);
        to_the_end(|| {
            let Some(&owner) = self.pools[id].owners().last() else { return false };
            let dense = self.pools[id].len() - 1;
            // SAFETY: the owner has this place, which is closed whether or not its drop panics.
            unsafe {
                let value = self.pools[id].value(&kind.format, dense);
                self.drop_then(kind, value, |store| store.detach(kind, owner, dense));
            }
            true
        });
    }

    /// # Safety
    /// `value` is of this kind, and `close` makes the store forget it.
    unsafe fn drop_then(&mut self, kind: &Kind, value: *mut u8, close: impl Fn(&mut Self)) {
        // SAFETY: the caller's promise.
        guarded(self, |_| unsafe { kind.format.value.drop_at(value) }, &close);
        close(self);
    }

    /// Drops all the components of an object whose slot was just vacated.
    ///
    /// All of a group's members go, so each pool can leave the group by itself.
    ///
    /// # Safety
    /// `handle` is that object's, so it owns each component in the slot's mask.
    #[inline(always)]
    pub(crate) unsafe fn strip(&mut self, handle: Handle) {
        let pools = self.pools.as_mut_ptr();
        let mut left = 0;
        if CAN_PREFETCH && self.slots.used() >= OUT_OF_CACHE {
            // SAFETY: the caller's promise.
            unsafe { self.prepare_strip(handle) };
        }
        // SAFETY: a bit is set only for a pool that exists and has a value of this object.
        unsafe {
            let (mut word, end) = self.slots.record(handle.index()).mask();
            let mut first = pools;
            while word != end {
                let mut kept = 0;
                for bit in Bits(*word) {
                    if !(*first.add(bit)).try_discard(handle) {
                        kept |= 1 << bit;
                    }
                }
                *word = kept;
                left |= kept;
                (word, first) = (word.add(1), first.wrapping_add(Bits::WIDTH));
            }
        }
        if left != 0 {
            // SAFETY: the caller's promise, and the mask lists what is left.
            unsafe { self.strip_with_care(handle) };
        }
    }

    /// Makes the cache misses of a [`strip`](Self::strip) overlap. It goes by the last stripped
    /// object's components, which are usually the same, so that it needn't wait for this one's mask.
    ///
    /// # Safety
    /// The slot is in range.
    #[inline]
    unsafe fn prepare_strip(&mut self, handle: Handle) {
        // SAFETY: the caller's promise, and each guess was a word of some mask.
        unsafe {
            let (mask, _) = self.slots.record(handle.index()).mask();
            for (at, guess) in self.last_stripped.iter_mut().enumerate() {
                for bit in Bits(*guess) {
                    self.pools.get_unchecked(at * Bits::WIDTH + bit).prepare_discard(handle);
                }
                // A branch, not a plain copy: the next call then doesn't wait for this mask either.
                if *guess != *mask.add(at) {
                    *guess = *mask.add(at);
                }
            }
        }
    }

    /// The part of [`strip`](Self::strip) that runs `Drop`s and moves flags.
    ///
    /// # Safety
    /// As for `strip`.
    #[inline(never)]
    pub(super) unsafe fn strip_with_care(&mut self, handle: Handle) {
        let mut from = 0;
        to_the_end(|| {
            let Some(id) = self.slots.next_component(handle.index(), from) else { return false };
            from = id + 1;
            let kind = self.kind(id);
            // SAFETY: the mask says that the object has this component.
            unsafe {
                self.slots.record(handle.index()).lose(id);
                let dense = self.pools[id].place_of(&kind.format, handle);
                let value = self.pools[id].value(&kind.format, dense);
                self.drop_then(kind, value, |it| it.pools[id].vacate(&kind.format, handle, dense));
            }
            true
        });
    }

    /// Drops every component, once all slots are vacant.
    pub(crate) fn strip_all(&mut self) {
        self.slots.clear_masks();
        let mut pools = self.pools.iter_mut().zip(self.table.components);
        to_the_end(|| {
            // SAFETY: the format is the pool's, and its length counts its values.
            pools
                .next()
                .map(|(pool, kind)| unsafe { pool.clear(&kind.format, pool.len()) })
                .is_some()
        });
    }
}
