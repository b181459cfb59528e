//! Holding the slices of a join to the mirror.

/// Checks that the runs of `slices` have the values of the objects with all these types, in the order
/// of their slots, and no others.
macro_rules! compare_slices {
    ($objects:ident, $mirror:ident, ($($Member:ident $slice:ident),*)) => {{
        let kinds = [$($Member::KIND),*];
        let mut whole = Vec::from_iter($mirror.owners(kinds[0]).filter(|&it| $mirror.has_all(it, &kinds)));
        whole.sort_by_key(|handle| handle.index());
        let mut whole = whole.into_iter();
        for ($($slice,)*) in $objects.query::<($(&$Member,)*)>().including_stopped().slices() {
            let lengths = [$($slice.len()),*];
            assert!(lengths.iter().all(|&len| len != 0 && len == lengths[0]), "{lengths:?}");
            for at in 0..lengths[0] {
                let owner = whole.next().expect("the slices have too many objects");
                $(assert!(std::ptr::eq(&$slice[at], $objects.get::<$Member>(owner).unwrap()));)*
            }
        }
        assert_eq!(whole.next(), None, "the slices of {kinds:?} lack an object");
    }};
}
pub(super) use compare_slices;
