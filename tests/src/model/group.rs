//! Holding one declared group to the mirror.

use partwise::prelude::*;

use super::Mirror;
use super::parts::{KINDS, Roster};
use crate::with_kind;

/// Where a slice starts, and its length.
pub(super) type Span = (*const u8, usize);

fn span<T>(slice: &[T]) -> Span {
    (slice.as_ptr().cast(), slice.len())
}

/// What `group_mut` returns.
pub(super) trait Slices {
    fn spans(self) -> Vec<Span>;
}

macro_rules! slices {
    ($(($($Member:ident $at:tt)*))*) => {$(
        impl<$($Member),*> Slices for ($(&mut [$Member],)*) {
            fn spans(self) -> Vec<Span> {
                vec![$(span(self.$at)),*]
            }
        }
    )*};
}
slices! { (A 0 B 1) (A 0 B 1 C 2) (A 0 B 1 C 2 D 3) (A 0 B 1 C 2 D 3 E 4) }

/// Checks what `group_mut` gives for these types.
macro_rules! compare_group {
    ($objects:ident, $mirror:ident, ($($Member:ident),*)) => {{
        let spans = $crate::model::group::Slices::spans($objects.group_mut::<($($Member,)*)>());
        $crate::model::group::compare_spans($objects, $mirror, &[$($Member::KIND),*], &spans);
    }};
}
pub(super) use compare_group;

/// The objects that have the whole group, and no others, lead each member's pool, in one order.
pub(super) fn compare_spans<R: Roster>(
    objects: &ObjectManager<R>,
    mirror: &Mirror,
    group: &[usize],
    spans: &[Span],
) {
    let whole = Vec::from_iter(mirror.owners(group[0]).filter(|&it| mirror.has_all(it, group)));
    let front =
        |kind| with_kind!(kind, T => Vec::from_iter(objects.owners::<T>().take(whole.len())));
    let mut leaders = front(group[0]);
    for (&kind, &slice) in group.iter().zip(spans) {
        let name = KINDS[kind].name;
        let expected = with_kind!(kind, T => span(&objects.all::<T>()[..whole.len()]));
        assert_eq!(slice, expected, "the slice of {name} in the group {group:?}");
        assert_eq!(front(kind), leaders, "the order of {name} in the group {group:?}");
    }
    leaders.sort();
    assert_eq!(leaders, whole, "the objects of the group {group:?}");
}
