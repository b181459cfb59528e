//! The one way into a pool, and the changes that take it.
//!
//! A new value is first *staged* behind the end of its pool, where making it may panic and change
//! nothing. [`enter`] then gives it an owner, and runs none of the user's code.

use super::Store;
use super::members::{Listed, Members};
use crate::kernel::bundle::{BundleKinds, Kinds};
use crate::kernel::log::Known;
use crate::kernel::pool::{Blocks, Event, Pool, move_value};
use crate::kernel::slots::Record;
use crate::kernel::table::{Abilities, Cloner, Defaulter, Kind, Registry};
use crate::kernel::{Bundle, Flags, Handle, Slots};

/// Gives an object the staged value of each of these kinds. Those with hooks get `flags`, and the
/// others what says that they are stopped.
///
/// # Safety
/// The blocks and the kinds are of one store. The owner is alive, has no value of these kinds, and
/// its record has just gained them. Each has a value staged, and room for it.
#[inline(always)]
pub(super) unsafe fn enter<K: Kinds>(blocks: Blocks, owner: Handle, kinds: K, flags: u8) {
    // SAFETY: the caller's promise. All the values move before their chain does.
    unsafe {
        kinds.each(
            #[inline(always)]
            |kind, depth| {
                let flags = if kind.has_hooks() { flags } else { flags & Flags::STOPPED };
                Pool::new(blocks, kind).push(owner, depth, flags);
            },
        );
        kinds.each(
            #[inline(always)]
            |kind, depth| {
                let levels = kind.format.level..depth;
                let Some(chain) = Pool::new(blocks, kind).chain() else { return };
                if levels.start >= depth || !(K::IS_SINGLE || kind.id == chain.format.first) {
                    return;
                }
                kinds.each_member(
                    #[inline(always)]
                    |member| {
                        if member.format.level < depth && member.id != kind.id {
                            Pool::new(blocks, member).promote(owner, levels.start..depth);
                        }
                    },
                );
                chain.promote(owner, levels);
            },
        );
    }
}

/// One kind for an object that may have others of its chain, and the depth that it then has.
#[derive(Clone, Copy)]
pub(super) struct OneKind<'k, M>(&'k Kind, M, usize);

impl<'k, M: Members> OneKind<'k, M> {
    #[inline(always)]
    pub(super) fn new(kind: &'k Kind, members: M, record: &Record<'_>) -> Self {
        let Some(chain) = &kind.format.chain else { return Self(kind, members, 0) };
        Self(kind, members, members.depth(chain.depth, |id| id == kind.id || record.has(id)))
    }
}

impl<M: Members> Kinds for OneKind<'_, M> {
    const IS_SINGLE: bool = true;

    #[inline(always)]
    fn each_member(self, visit: impl FnMut(&Kind)) {
        self.1.each(visit);
    }

    #[inline(always)]
    fn each(self, mut visit: impl FnMut(&Kind, usize)) {
        visit(self.0, self.2);
    }
}

/// The flags that a new value starts with, on an object that is stopped or isn't.
#[inline(always)]
fn first_flags(is_stopped: bool) -> u8 {
    if is_stopped { Flags::NEW | Flags::ASLEEP } else { Flags::NEW }
}

#[inline(always)]
fn has_room(pool: Pool<'_>) -> bool {
    !pool.kind.can_fill() || pool.len() < pool.kind.capacity
}

impl<R: Registry> Store<R> {
    /// The first of a bundle's pools that is full, of those that are `wanted`.
    #[inline(always)]
    pub(crate) fn first_full<B: Bundle<R>>(
        &self,
        kinds: BundleKinds<R, B>,
        wanted: impl Fn(usize) -> bool,
    ) -> Option<&'static Kind> {
        kinds.find(
            // SAFETY: the kinds are of this registry.
            #[inline(always)]
            |kind| !has_room(unsafe { Pool::new(self.structure.blocks, kind) }) && wanted(kind.id),
        )
    }

    /// Brings an issued handle to life, with a bundle and these flags of [`Slots`].
    ///
    /// # Panics
    /// If the slot is taken, or a pool is full.
    #[inline(always)]
    pub(crate) fn create<B: Bundle<R>>(
        &mut self,
        handle: Handle,
        flags: u64,
        kinds: BundleKinds<R, B>,
        bundle: B,
    ) {
        let blocks = self.structure.blocks;
        // SAFETY: the kinds are the bundle's, and `create_staged` finds its values.
        unsafe {
            bundle.__stage(blocks);
            self.create_staged(handle, flags, kinds);
        }
    }

    /// # Safety
    /// The kinds are of this registry, and each has a value staged. A panic leaks those.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn create_staged(
        &mut self,
        handle: Handle,
        flags: u64,
        kinds: impl Kinds,
    ) {
        let blocks = self.structure.blocks;
        // SAFETY: the caller's promise. The new record is empty, so a pool that can't fill has room.
        unsafe {
            kinds.each(
                #[inline(always)]
                |kind, _| assert!(has_room(Pool::new(blocks, kind))),
            );
            self.slots_mut().occupy(handle, flags).gain(kinds);
            enter(blocks, handle, kinds, first_flags(flags & Slots::STOPPED != 0));
        }
        self.each_object_log(|log| log.set(handle.index(), Known::Nothing));
    }

    /// Adds or replaces a bundle's components, and gives back those that it replaced.
    ///
    /// # Panics
    /// If the object isn't alive, or a pool is full.
    #[inline(always)]
    pub(crate) fn insert<B: Bundle<R>>(
        &mut self,
        handle: Handle,
        _: BundleKinds<R, B>,
        bundle: B,
    ) -> B::__Options {
        assert!(self.slots.contains(handle));
        // SAFETY: the bundle's kinds were checked, and the object is alive.
        unsafe { bundle.__insert(self, handle) }
    }

    /// Gives an object the staged value. Returns true if it had one, which is now staged instead.
    ///
    /// # Safety
    /// The kind and its members are of this registry, a value of it is staged, and the object is alive.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn put(
        &mut self,
        kind: &Kind,
        members: impl Members,
        owner: Handle,
    ) -> bool {
        let blocks = self.structure.blocks;
        let mut record = self.slots_mut().record(owner.index());
        // SAFETY: the caller's promise, and the mask says whether the object has a value.
        unsafe {
            let pool = Pool::new(blocks, kind);
            if record.has(kind.id) {
                let position = pool.find(owner).unwrap_unchecked();
                move_value::<true>(pool.staging(), pool.value(position), kind.value.size);
                pool.track(position, Event::Replaced(owner));
                if kind.has_hooks() {
                    let switches = pool.flags(position) & Flags::STOPPED;
                    pool.flags_mut().set(position, switches | Flags::NEW);
                }
                return true;
            }
            assert!(has_room(pool));
            let single = OneKind::new(kind, members, &record);
            record.gain(single);
            enter(blocks, owner, single, first_flags(record.is(Slots::STOPPED)));
        }
        false
    }

    /// [`insert`](Self::insert) for the component `id`. It drops the value that it replaces.
    ///
    /// # Errors
    /// The target of a link that isn't a clone, if that isn't alive. The link is dropped.
    ///
    /// # Panics
    /// Also if the source can't give a value of that type.
    pub(crate) fn insert_from(
        &mut self,
        handle: Handle,
        id: usize,
        source: Source,
    ) -> Result<(), Handle> {
        assert!(self.slots.contains(handle));
        let (table, pool) = (self.table, self.pool(id));
        let (kind, staging) = (self.kind(id), pool.staging());
        let is_clone = matches!(source, Source::CloneOf(..));
        // SAFETY: each source is checked to be of this kind, and stages one value unless it panics.
        // A value that was replaced is staged in its turn, and is no one's.
        unsafe {
            match source {
                Source::Default(all) => {
                    (table.ability(all, id).expect("it is `Default`").write)(staging)
                }
                Source::CloneOf(original, all) => {
                    let value = pool.value(pool.find(original).expect("the original has one"));
                    (table.ability(all, id).expect("it is `Clone`").one)(value, staging);
                }
                #[cfg(any(feature = "templates", feature = "inspector"))]
                Source::Boxed(value) => {
                    use alloc::boxed::Box;

                    kind.value.expect((*value).type_id());
                    let value =
                        Box::into_raw(value) as *mut core::mem::ManuallyDrop<dyn core::any::Any>;
                    let memory = Box::from_raw(value);
                    staging.copy_from_nonoverlapping((&raw const *memory).cast(), kind.value.size);
                }
            }
            let target = if is_clone { None } else { kind.target(staging) };
            let dead = target.filter(|&it| !self.slots.contains(it));
            let is_left_over = dead.is_some() || self.put(kind, Listed(table, kind), handle);
            if let (true, Some(drop)) = (is_left_over, kind.value.drop) {
                drop(staging);
            }
            dead.map_or(Ok(()), Err)
        }
    }
}

/// Where a value comes from whose type the caller knows only by its id. The abilities are passed
/// in, so that a program compiles only those that it uses.
pub(crate) enum Source {
    Default(Abilities<Defaulter>),
    /// That object's value.
    CloneOf(Handle, Abilities<Cloner>),
    #[cfg(any(feature = "templates", feature = "inspector"))]
    Boxed(alloc::boxed::Box<dyn core::any::Any>),
}
