//! The types that one change gives an object, with those that they bring by default.

use crate::kernel::table::{ComponentInfo, Registry, Table};
use crate::kernel::{Bundle, BundleInfo, Handle, Store};

type Info = &'static ComponentInfo;

/// A bundle's types, a single one, or those of a plan's root.
pub(super) trait Added: Copy {
    /// False if none requires or excludes anything.
    const HAS_RULES: bool = true;
    /// False if none brings anything.
    const HAS_DEFAULTS: bool = true;

    /// The first that passes the test, of those that come with a value.
    fn first_given(self, test: impl FnMut(Info) -> bool) -> Option<Info>;

    /// The same of those that they bring, and that aren't given too. Each comes once.
    fn first_brought(self, _test: impl FnMut(Info) -> bool) -> Option<Info> {
        None
    }

    /// The same of all.
    #[inline(always)]
    fn first(self, mut test: impl FnMut(Info) -> bool) -> Option<Info> {
        if const { Self::HAS_DEFAULTS } {
            self.first_given(&mut test).or_else(|| self.first_brought(test))
        } else {
            self.first_given(test)
        }
    }

    #[inline(always)]
    fn each(self, mut visit: impl FnMut(Info)) {
        self.first(
            #[inline(always)]
            |info| {
                visit(info);
                false
            },
        );
    }

    #[inline(always)]
    fn holds(self, id: usize) -> bool {
        self.first(|info| info.id == id).is_some()
    }

    #[inline(always)]
    fn gives(self, id: usize) -> bool {
        self.first_given(|info| info.id == id).is_some()
    }
}

/// [`Added::first_brought`], given the table.
#[inline(always)]
fn first_brought(
    table: &'static Table,
    added: impl Added,
    mut test: impl FnMut(Info) -> bool,
) -> Option<Info> {
    let mut found = None;
    added.first_given(|bringer| {
        let is_its_turn = |id| {
            let earliest = added.first_given(|it| it.id == id || it.brings.contains(&id));
            earliest.is_some_and(|it| it.id == bringer.id) && !added.gives(id)
        };
        // Backwards, so that most come before the types that require them.
        let brought = bringer.brings.iter().rev().filter(|&&id| is_its_turn(id));
        found = brought.map(|&id| &table.components[id]).find(|info| test(info));
        found.is_some()
    });
    found
}

impl<R: Registry, B: Bundle<R>> Added for BundleInfo<R, B> {
    const HAS_RULES: bool = BundleInfo::<R, B>::HAS_RULES;
    const HAS_DEFAULTS: bool = BundleInfo::<R, B>::HAS_DEFAULTS;

    #[inline(always)]
    fn first_given(self, test: impl FnMut(Info) -> bool) -> Option<Info> {
        self.find(test)
    }

    #[inline]
    fn first_brought(self, test: impl FnMut(Info) -> bool) -> Option<Info> {
        first_brought(&R::__LAYOUT.table, self, test)
    }
}

impl Added for () {
    const HAS_DEFAULTS: bool = false;

    #[inline(always)]
    fn first_given(self, _: impl FnMut(Info) -> bool) -> Option<Info> {
        None
    }
}

/// The component with this id.
impl Added for (&'static Table, usize) {
    fn first_given(self, mut test: impl FnMut(Info) -> bool) -> Option<Info> {
        Some(&self.0.components[self.1]).filter(|info| test(info))
    }

    fn first_brought(self, test: impl FnMut(Info) -> bool) -> Option<Info> {
        first_brought(self.0, self, test)
    }
}

impl<R: Registry> Store<R> {
    /// The first pool that is too full for what is brought, of those that are `wanted`.
    #[inline(always)]
    pub(super) fn first_full_default<A: Added>(
        &self,
        added: A,
        wanted: impl Fn(usize) -> bool,
    ) -> Option<Info> {
        if const { !A::HAS_DEFAULTS } {
            return None;
        }
        added.first_brought(|info| self.room(info.id) == 0 && wanted(info.id))
    }

    /// Gives a living object what these types bring and it lacks. There is room.
    #[inline]
    pub(super) fn bring<A: Added>(&mut self, handle: Handle, added: A) {
        if const { !A::HAS_DEFAULTS || !Self::HAS_DEFAULTS } {
            return;
        }
        added.first_brought(|info| {
            self.insert_default(handle, info.id);
            false
        });
    }

    /// The same for all the types that it has.
    #[inline(always)]
    pub(super) fn complete(&mut self, handle: Handle) {
        let mut from = 0;
        while const { Self::HAS_DEFAULTS }
            && let Some(id) = self.slots.next_component(handle.index(), from)
        {
            from = id + 1;
            self.info(id).brings.iter().for_each(|&id| self.insert_default(handle, id));
        }
    }
}

#[cfg(feature = "serde")]
impl<R: Registry> super::World<R> {
    /// Gives the objects of a save what their types bring, and checks their rules.
    ///
    /// # Errors
    /// The first object at fault, and why.
    pub(crate) fn complete_loaded(&mut self) -> Result<(), (Handle, crate::Error)> {
        let (store, table) = (&mut self.store, &R::__LAYOUT.table);
        for info in table.components.iter().filter(|info| !info.brings.is_empty()) {
            let mut from = 0;
            while let Some(position) = store.next_position(info.id, from) {
                let (owner, added) = (store.owner(info.id, position), (table, info.id));
                let lacks = |id| !store.slots.has(owner.index(), id);
                if let Some(full) = store.first_full_default(added, lacks) {
                    return Err((owner, full.full()));
                }
                self.has_pending_hooks |=
                    added.first(|it| it.has_hooks() && lacks(it.id)).is_some();
                store.bring(owner, added);
                from = position + 1;
            }
        }
        table.components.iter().filter(|info| info.has_rules()).try_for_each(|info| {
            store.owners(info.id).try_for_each(|owner| {
                let checked = info.check_rules(table, |id| store.slots.has(owner.index(), id));
                checked.map_err(|error| (owner, error))
            })
        })
    }
}
