//! Whole pools, and values that are known only by their id.

use core::any::TypeId;
use core::cmp::Ordering;
use core::fmt::Debug;

use super::Store;
use crate::kernel::bundle::Infos;
use crate::kernel::table::{Has, MAX_MEMBERS, Registry, info_of};
use crate::kernel::{Bundle, CheckedGroup, ComponentGroup, Handle};

impl<R: Registry> Store<R> {
    /// # Panics
    /// If the component `id` isn't `T`.
    #[inline(always)]
    fn slice<T: 'static>(&self, id: usize) -> *mut [T] {
        let pool = self.pool(id);
        pool.info.value.expect(TypeId::of::<T>());
        core::ptr::slice_from_raw_parts_mut(pool.values().cast(), pool.len())
    }

    /// Every value of the component `id`, which is `T`.
    #[inline]
    pub(crate) fn all<T: 'static>(&self, id: usize) -> &[T] {
        // SAFETY: the pool holds this many `T`s, and `&self` borrows them.
        unsafe { &*self.slice(id) }
    }

    #[inline]
    pub(crate) fn all_mut<T: 'static>(&mut self, id: usize) -> &mut [T] {
        // SAFETY: the pool holds this many `T`s, and `&mut self` borrows them.
        unsafe {
            self.pool(id).announce::<true>(0..self.len(id));
            &mut *self.slice(id)
        }
    }

    /// An object's component `id`, which is `T`.
    #[cfg(any(feature = "templates", feature = "inspector"))]
    pub(crate) fn value<T: 'static>(&self, id: usize, handle: Handle) -> Option<&T> {
        Some(&self.all(id)[self.find(id, handle)?])
    }

    /// The values of the objects that have a group.
    #[inline]
    pub(crate) fn group_mut<G>(&mut self, group: CheckedGroup<R, G>) -> G::Slices<'_>
    where
        G: ComponentGroup + Bundle<R>,
    {
        let (mut members, mut count) = ([0; MAX_MEMBERS], 0);
        group.bundle.infos().each(|info, _| (members[count], count) = (info.id, count + 1));
        let len = self.pool(members[0]).chain().map_or(0, |chain| chain.end(group.level));
        let mut values = members.into_iter().map(|id| self.pool(id).values());
        // SAFETY: the members are distinct and in `G`'s order, each has `len` values in the group,
        // and `&mut self` borrows them.
        unsafe {
            members[..count].iter().for_each(|&id| self.pool(id).announce::<true>(0..len));
            G::__slices(len, || values.next().expect("a tuple has at most 12"))
        }
    }

    /// Sorts each part of a pool: the objects of each depth, and those outside its groups.
    pub(crate) fn sort_by<T: 'static>(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering)
    where
        R: Has<T>,
    {
        let pool = self.pool(info_of::<R, T>().id);
        // SAFETY: the pool holds `T`s, which stay in place while they are compared.
        unsafe { pool.sort(self.table.components, &mut |a, b| compare(&*a.cast(), &*b.cast())) }
    }

    /// Orders an ungrouped pool like another.
    pub(crate) fn align(&mut self, id: usize, model: usize) {
        assert!(!self.info(id).is_grouped());
        if id != model {
            // SAFETY: both were just checked.
            unsafe { self.pool(id).align(self.pool(model)) }
        }
    }

    /// An object's component, if it has one and that is `Debug`.
    pub(crate) fn debug(&self, id: usize, handle: Handle) -> Option<&dyn Debug> {
        let (pool, debugger) = (self.pool(id), self.table.ability(R::__DEBUGS, id)?);
        // SAFETY: the value is of the debugger's type, and `&self` borrows it.
        Some(unsafe { &*(debugger.cast)(pool.value(pool.find(handle)?)) })
    }

    /// The default value of the component `id`, which is `T`, if it has one.
    #[cfg(feature = "templates")]
    pub(crate) fn default_of<T: 'static>(id: usize) -> Option<T> {
        let table = &R::__LAYOUT.table;
        table.components[id].value.expect(TypeId::of::<T>());
        let default = table.ability(R::__DEFAULTS, id)?;
        let mut value = core::mem::MaybeUninit::<T>::uninit();
        // SAFETY: the function writes a `T`.
        unsafe {
            (default.write)(value.as_mut_ptr().cast());
            Some(value.assume_init())
        }
    }
}
