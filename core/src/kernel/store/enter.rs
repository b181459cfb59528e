//! Creating objects, and giving them components.

#[cfg(feature = "templates")]
use alloc::boxed::Box;

use super::Store;
use crate::kernel::bundle::{Bundle, BundleInfo, CheckedBundle, DropEach};
use crate::kernel::log::Seen;
use crate::kernel::pool::Pool;
use crate::kernel::table::{Abilities, ComponentInfo, Defaulter, Registry};
use crate::kernel::{Handle, Slots};

impl<R: Registry> Store<R> {
    /// Whether any type brings another by default.
    pub(crate) const HAS_DEFAULTS: bool = {
        let mut infos = R::__LAYOUT.table.components;
        while let [ComponentInfo { brings: [], .. }, rest @ ..] = infos {
            infos = rest;
        }
        !infos.is_empty()
    };

    /// The first of a bundle's pools that is full, of those that are `wanted`.
    #[inline(always)]
    pub(crate) fn first_full<B: Bundle<R>>(
        &self,
        infos: BundleInfo<R, B>,
        wanted: impl Fn(usize) -> bool,
    ) -> Option<&'static ComponentInfo> {
        infos.find(
            // SAFETY: a bundle's infos are from this registry's table.
            #[inline(always)]
            |info| !unsafe { Pool::new(self.untyped.base, info) }.has_room() && wanted(info.id),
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
        if const { BundleInfo::<R, B>::HAS_OPTIONS } {
            self.create(handle, flags, const { CheckedBundle::new() }.infos(), ());
            return self.insert(handle, infos, bundle).drop_each();
        }
        let (base, is_stopped) = (self.untyped.base, flags & Slots::STOPPED != 0);
        // SAFETY: the infos are the bundle's own, and none is optional, so it stages a value for each.
        // The object is new, so it has no value yet, and a pool that can't fill has room.
        unsafe {
            infos.visit(
                #[inline(always)]
                |info| assert!(Pool::new(base, info).has_room()),
            );
            let (pools, slots) = self.pools_and_slots();
            let vacant = slots.vacant(handle.index());
            bundle.__stage(pools, handle.index());
            let mut record = vacant.occupy(handle, flags);
            infos.visit(
                #[inline(always)]
                |info| record.gain(info),
            );
            infos.visit(
                #[inline(always)]
                |info| {
                    let pool = Pool::new(base, info);
                    pool.enter(handle, pool.first_flags(is_stopped));
                },
            );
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
        let (pools, slots) = self.pools_and_slots();
        // SAFETY: the bundle's infos exist, and the record is that of this living object.
        unsafe { bundle.__insert(pools, &mut slots.record(handle.index()), handle) }
    }

    /// Where to stage an object's component `id` for [`put`](Self::put).
    ///
    /// # Panics
    /// If the object isn't alive.
    #[inline]
    pub(in crate::kernel) fn staging(&mut self, id: usize, owner: Handle) -> *mut u8 {
        assert!(self.slots.contains(owner));
        self.pool(id).staging(owner.index())
    }

    /// Gives an object the staged value. Returns true if it had one, which is now staged instead.
    ///
    /// # Safety
    /// A value of the type is in its [`staging`](Self::staging), and nothing has changed since.
    #[inline]
    pub(in crate::kernel) unsafe fn put(&mut self, id: usize, owner: Handle) -> bool {
        let (pool, mut record) = self.pool_and_record(id, owner);
        // SAFETY: `staging` saw that the object is alive.
        unsafe { pool.put(&mut record, owner) }
    }

    /// Gives a living object the default value of a type, unless it has one. There is room.
    pub(crate) fn insert_default(&mut self, handle: Handle, id: usize) {
        // Without this test every program would compile all its types' `Default`s.
        if const { !Self::HAS_DEFAULTS } {
            return;
        }
        if !self.slots.has(handle.index(), id) {
            let inserted = self.insert_from(handle, id, Source::Default(R::__DEFAULTS));
            inserted.expect("no link comes by default");
        }
    }

    /// [`insert`](Self::insert) for the component `id`. It drops the value that it replaces.
    ///
    /// # Errors
    /// The target of a link, if that isn't alive. The link is dropped.
    ///
    /// # Panics
    /// Also if the source can't give a value of that type.
    pub(crate) fn insert_from(
        &mut self,
        handle: Handle,
        id: usize,
        source: Source,
    ) -> Result<(), Handle> {
        let (table, info, staging) = (self.table, self.info(id), self.staging(id, handle));
        // SAFETY: each source is checked to be of this type, and stages one value unless it panics.
        // A value that was replaced is staged in its turn, and is no one's.
        unsafe {
            match source {
                Source::Default(all) => {
                    (table.ability(all, id).expect("it is `Default`").write)(staging)
                }
                #[cfg(feature = "templates")]
                Source::Boxed(value) => unbox(info, value, staging),
            }
            let dead = info.target(staging).filter(|&it| !self.slots.contains(it));
            let is_left_over = dead.is_some() || self.put(id, handle);
            if let (true, Some(drop)) = (is_left_over, info.value.drop) {
                drop(staging);
            }
            dead.map_or(Ok(()), Err)
        }
    }
}

/// Moves a value out of its box.
///
/// # Safety
/// `place` is valid for writing a value of the info's type.
#[cfg(feature = "templates")]
pub(in crate::kernel) unsafe fn unbox(
    info: &ComponentInfo,
    value: Box<dyn core::any::Any>,
    place: *mut u8,
) {
    info.value.expect((*value).type_id());
    // SAFETY: the type was just checked. The box is freed, but its value isn't dropped.
    unsafe {
        let memory =
            Box::from_raw(Box::into_raw(value) as *mut core::mem::ManuallyDrop<dyn core::any::Any>);
        place.copy_from_nonoverlapping((&raw const *memory).cast(), info.value.size);
    }
}

/// Where a value comes from whose type the caller knows only by its id. The abilities are passed
/// in, so that a program compiles only those that it uses.
pub(crate) enum Source {
    Default(Abilities<Defaulter>),
    #[cfg(feature = "templates")]
    Boxed(Box<dyn core::any::Any>),
}
