//! The one way into a pool, and the changes that take it.
//!
//! A new value is first *staged* behind the end of its pool, where making it may panic and change
//! nothing. [`enter`] then gives it an owner, and runs none of the user's code.

use super::Store;
use super::members::{Listed, Members};
use crate::kernel::bundle::{BundleInfo, Infos};
use crate::kernel::log::Seen;
use crate::kernel::pool::{Blocks, Event, Pool, move_value};
use crate::kernel::slots::Record;
use crate::kernel::table::{Abilities, Cloner, ComponentInfo, Defaulter, Registry};
use crate::kernel::{Bundle, Flags, Handle, Slots};

/// Gives an object the staged value of each of these types. Those with hooks get `flags`, and the
/// others what says that they are stopped.
///
/// # Safety
/// The blocks and the types are of one store. The owner is alive, has no value of these types, and
/// its record has just gained them. Each has a value staged, and room for it.
#[inline(always)]
pub(super) unsafe fn enter<K: Infos>(blocks: Blocks, owner: Handle, infos: K, flags: u8) {
    // SAFETY: the caller's promise. All the values move before their chain does.
    unsafe {
        infos.each(
            #[inline(always)]
            |info, depth| {
                let flags = if info.has_hooks() { flags } else { flags & Flags::STOPPED };
                Pool::new(blocks, info).push(owner, depth, flags);
            },
        );
        infos.each(
            #[inline(always)]
            |info, depth| {
                let levels = info.format.level..depth;
                let Some(chain) = Pool::new(blocks, info).chain() else { return };
                if levels.start >= depth || !(K::IS_SINGLE || info.id == chain.format.first) {
                    return;
                }
                infos.each_member(
                    #[inline(always)]
                    |member| {
                        if member.format.level < depth && member.id != info.id {
                            Pool::new(blocks, member).promote(owner, levels.start..depth);
                        }
                    },
                );
                chain.promote(owner, levels);
            },
        );
    }
}

/// One type for an object that may have others of its chain, and the depth that it then has.
#[derive(Clone, Copy)]
pub(super) struct OneKind<'k, M>(&'k ComponentInfo, M, usize);

impl<'k, M: Members> OneKind<'k, M> {
    #[inline(always)]
    pub(super) fn new(info: &'k ComponentInfo, members: M, record: &Record<'_>) -> Self {
        let Some(chain) = &info.format.chain else { return Self(info, members, 0) };
        Self(info, members, members.depth(chain.depth, |id| id == info.id || record.has(id)))
    }
}

impl<M: Members> Infos for OneKind<'_, M> {
    const IS_SINGLE: bool = true;

    #[inline(always)]
    fn each_member(self, visit: impl FnMut(&ComponentInfo)) {
        self.1.each(visit);
    }

    #[inline(always)]
    fn each(self, mut visit: impl FnMut(&ComponentInfo, usize)) {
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
    !pool.info.can_fill() || pool.len() < pool.info.capacity
}

impl<R: Registry> Store<R> {
    /// The first of a bundle's pools that is full, of those that are `wanted`.
    #[inline(always)]
    pub(crate) fn first_full<B: Bundle<R>>(
        &self,
        infos: BundleInfo<R, B>,
        wanted: impl Fn(usize) -> bool,
    ) -> Option<&'static ComponentInfo> {
        infos.find(
            // SAFETY: the types are of this registry.
            #[inline(always)]
            |info| !has_room(unsafe { Pool::new(self.untyped.blocks, info) }) && wanted(info.id),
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
        infos: BundleInfo<R, B>,
        bundle: B,
    ) {
        let blocks = self.untyped.blocks;
        // SAFETY: the types are the bundle's, and `create_staged` finds its values.
        unsafe {
            bundle.__stage(blocks);
            self.create_staged(handle, flags, infos);
        }
    }

    /// # Safety
    /// The types are of this registry, and each has a value staged. A panic leaks those.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn create_staged(
        &mut self,
        handle: Handle,
        flags: u64,
        infos: impl Infos,
    ) {
        let blocks = self.untyped.blocks;
        // SAFETY: the caller's promise. The new record is empty, so a pool that can't fill has room.
        unsafe {
            infos.each(
                #[inline(always)]
                |info, _| assert!(has_room(Pool::new(blocks, info))),
            );
            self.slots_mut().occupy(handle, flags).gain(infos);
            enter(blocks, handle, infos, first_flags(flags & Slots::STOPPED != 0));
        }
        self.each_object_log(|log| log.set(handle.index(), Seen::Nothing));
    }

    /// Adds or replaces a bundle's components, and gives back those that it replaced.
    ///
    /// # Panics
    /// If the object isn't alive, or a pool is full.
    #[inline(always)]
    pub(crate) fn insert<B: Bundle<R>>(
        &mut self,
        handle: Handle,
        _: BundleInfo<R, B>,
        bundle: B,
    ) -> B::__Options {
        assert!(self.slots.contains(handle));
        // SAFETY: the bundle's types were checked, and the object is alive.
        unsafe { bundle.__insert(self, handle) }
    }

    /// Gives an object the staged value. Returns true if it had one, which is now staged instead.
    ///
    /// # Safety
    /// The type and its members are of this registry, a value of it is staged, and the object is alive.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn put(
        &mut self,
        info: &ComponentInfo,
        members: impl Members,
        owner: Handle,
    ) -> bool {
        let blocks = self.untyped.blocks;
        let mut record = self.slots_mut().record(owner.index());
        // SAFETY: the caller's promise, and the mask says whether the object has a value.
        unsafe {
            let pool = Pool::new(blocks, info);
            if record.has(info.id) {
                let position = pool.find(owner).unwrap_unchecked();
                move_value::<true>(pool.staging(), pool.value(position), info.value.size);
                pool.track(position, Event::Replaced(owner));
                if info.has_hooks() {
                    let switches = pool.flags(position) & Flags::STOPPED;
                    pool.flags_mut().set(position, switches | Flags::NEW);
                }
                return true;
            }
            assert!(has_room(pool));
            let single = OneKind::new(info, members, &record);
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
        let (info, staging) = (self.info(id), pool.staging());
        let is_clone = matches!(source, Source::CloneOf(..));
        // SAFETY: each source is checked to be of this type, and stages one value unless it panics.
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

                    info.value.expect((*value).type_id());
                    let value =
                        Box::into_raw(value) as *mut core::mem::ManuallyDrop<dyn core::any::Any>;
                    let memory = Box::from_raw(value);
                    staging.copy_from_nonoverlapping((&raw const *memory).cast(), info.value.size);
                }
            }
            let target = if is_clone { None } else { info.target(staging) };
            let dead = target.filter(|&it| !self.slots.contains(it));
            let is_left_over = dead.is_some() || self.put(info, Listed(table, info), handle);
            if let (true, Some(drop)) = (is_left_over, info.value.drop) {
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
