//! From a type to its entry in the table, without trusting the registry's impls.
//!
//! Each function compares two constants, so an optimized build keeps no trace of the check.

use core::any::{TypeId, type_name};

use super::entries::RouteInfo;
use super::{Has, HasCue, HasResource, Kind};

/// A constant copy of `T`'s entry, whose fields fold into the caller.
#[inline(always)]
pub(crate) fn kind_of<R: Has<T>, T: 'static>() -> &'static Kind {
    check::<T>(const { &{ R::__LAYOUT.table.components[R::__ID].value.id } });
    claimed_kind::<R, T>()
}

/// The entry that the registry claims is `T`'s. It is from the table, but may be another type's.
#[inline(always)]
pub(in crate::kernel) fn claimed_kind<R: Has<T>, T>() -> &'static Kind {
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
