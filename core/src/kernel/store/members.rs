//! The members of a chain, for the changes that move all their values.

use core::marker::PhantomData;

use crate::kernel::Invariant;
use crate::kernel::table::{ComponentInfo, Has, MAX_MEMBERS, Registry, Table};

/// The types in one chain of a store's table, or none.
pub(in crate::kernel) trait Members: Copy {
    fn each(self, visit: impl FnMut(&ComponentInfo));

    /// How many of the chain's `groups` an object has, by the test of whether it has a member.
    #[inline(always)]
    fn depth(self, groups: usize, has: impl Fn(usize) -> bool) -> usize {
        let mut depth = groups;
        self.each(
            #[inline(always)]
            |member| {
                if member.format.level < depth && !has(member.id) {
                    depth = member.format.level;
                }
            },
        );
        depth
    }
}

/// The members of a type's chain, looked up as they are visited.
#[derive(Clone, Copy)]
pub(in crate::kernel) struct Listed<'a>(
    pub(in crate::kernel) &'a Table,
    pub(in crate::kernel) &'a ComponentInfo,
);

impl Members for Listed<'_> {
    #[inline(always)]
    fn each(self, mut visit: impl FnMut(&ComponentInfo)) {
        for &member in self.1.members() {
            visit(&self.0.components[member]);
        }
    }
}

/// Picks one of a registry's components at compile time, or none.
pub(in crate::kernel) trait Pick<R> {
    const ID: Option<usize>;
}

/// The component `T`.
pub(in crate::kernel) struct Type<T>(Invariant<T>);

impl<R: Has<T>, T> Pick<R> for Type<T> {
    const ID: Option<usize> = Some(R::__ID);
}

/// The members of a picked component's chain, as constants. So their sizes and formats fold away.
pub(in crate::kernel) struct Known<R, P>(Invariant<(R, P)>);

impl<R, P> Clone for Known<R, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R, P> Copy for Known<R, P> {}

impl<R: Registry, P: Pick<R>> Known<R, P> {
    pub(in crate::kernel) const MEMBERS: Self = Self(PhantomData);
    /// Whether the picked component is the first member of a chain.
    pub(super) const LEADS_CHAIN: bool = match Self::copy(P::ID) {
        Some(info) => matches!(info.format.chain, Some(chain) if chain.first == info.id),
        None => false,
    };
    const IDS: &'static [usize] = match P::ID {
        Some(id) => R::__LAYOUT.table.components[id].members(),
        None => &[],
    };

    /// The picked component itself.
    #[inline(always)]
    pub(super) fn picked() -> Option<&'static ComponentInfo> {
        const { &Self::copy(P::ID) }.as_ref()
    }

    const fn member(at: usize) -> Option<ComponentInfo> {
        if at < Self::IDS.len() { Self::copy(Some(Self::IDS[at])) } else { None }
    }

    const fn copy(id: Option<usize>) -> Option<ComponentInfo> {
        match id {
            Some(id) => Some(R::__LAYOUT.table.components[id]),
            None => None,
        }
    }
}

impl<R: Registry, P: Pick<R>> Members for Known<R, P> {
    #[inline(always)]
    fn each(self, mut visit: impl FnMut(&ComponentInfo)) {
        macro_rules! visit {
            ($($at:literal)*) => {$(
                if const { $at < Self::IDS.len() }
                    && let Some(info) = const { &Self::member($at) }
                {
                    visit(info);
                }
            )*};
        }
        const { assert!(MAX_MEMBERS == 12) };
        visit!(0 1 2 3 4 5 6 7 8 9 10 11);
    }
}
