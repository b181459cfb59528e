//! From a type to its entry in the table, without trusting the registry's impls.
//!
//! Each function compares two constants, so an optimized build keeps no trace of the check.

use core::any::{TypeId, type_name};

use super::entries::RouteInfo;
use super::{ComponentInfo, Has, HasCue, HasResource};

/// A constant copy of `T`'s entry, whose fields fold into the caller.
#[inline(always)]
pub(crate) fn info_of<R: Has<T>, T: 'static>() -> &'static ComponentInfo {
    check::<T>(const { &{ R::__LAYOUT.table.components[R::__ID].value.id } });
    claimed_info::<R, T>()
}

/// The entry that the registry claims is `T`'s. It is from the table, but may be another type's.
#[inline(always)]
pub(in crate::kernel) fn claimed_info<R: Has<T>, T>() -> &'static ComponentInfo {
    const { &{ R::__LAYOUT.table.components[R::__ID] } }
}

#[inline(always)]
pub(crate) fn resource_id<R: HasResource<T>, T: 'static>() -> usize {
    check::<T>(const { &{ R::__LAYOUT.table.resources[R::__ID].value.id } });
    R::__ID
}

#[inline(always)]
pub(crate) fn routes_of<R: HasCue<C>, C: 'static>() -> &'static [RouteInfo] {
    check::<C>(const { &{ R::__LAYOUT.table.cues[R::__ID].value.id } });
    const { R::__LAYOUT.table.cues[R::__ID].routes }
}

#[inline(always)]
fn check<T: 'static>(listed: &TypeId) {
    let is_listed = *listed == const { TypeId::of::<T>() };
    if !is_listed {
        mismatch(type_name::<T>());
    }
}

#[cold]
fn mismatch(name: &str) -> ! {
    panic!("the registry claims to list `{name}`, but doesn't: its impl was not made by the macro")
}
