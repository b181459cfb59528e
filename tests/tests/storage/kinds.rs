//! Which kind a pool is, as its order and its memory show.

use partwise::Error;

use crate::game::*;

type A = Number<0>;
type B = Number<1>;
type C = Number<2>;

/// Whether a pool is in the order of its slots. A packed one is in the order of arrival.
fn is_direct<R: Has<T>, T: Component + Default>() -> bool {
    let mut objects = ObjectManager::<R>::new();
    let [low, high] = [(); 2].map(|()| objects.create(()).unwrap());
    [high, low].into_iter().for_each(|it| assert!(objects.add(it, T::default()).is_ok()));
    objects.owners::<T>().eq([low, high])
}

fn which_are_direct<R: Has<A> + Has<B> + Has<C>>() -> [bool; 3] {
    [is_direct::<R, A>(), is_direct::<R, B>(), is_direct::<R, C>()]
}

#[test]
fn a_pool_is_direct_from_half_of_objects_on() {
    register_components! { struct Even { objects: 100, components: [A, B = 50, C = 49] } }
    register_components! {
        struct Odd { objects: 101, default_capacity: 50, components: [A = 51, B, C = 2] }
    }
    assert_eq!(which_are_direct::<Even>(), [true, true, false]);
    assert_eq!(which_are_direct::<Odd>(), [true, false, false]);
}

#[test]
fn a_group_makes_its_members_direct_unless_they_are_marked() {
    register_components! {
        struct Grouped { objects: 100, components: [A = 2, #[packed] B, C = 2], groups: [(A, B)] }
    }
    assert_eq!(which_are_direct::<Grouped>(), [true, false, false]);
}

#[test]
fn groups_may_overlap_repeat_and_have_many_members() {
    macro_rules! many {
        ($($n:literal)*) => {
            register_components! {
                struct Tangled {
                    objects: 100,
                    default_capacity: 2,
                    components: [A, B, C, $(Number<$n>),*],
                    groups: [(A, B), (B, C), (C, A), (B, A), (A, $(Number<$n>),*)],
                }
            }
        };
    }
    many!(3 4 5 6 7 8 9 10 11 12 13 14 15 16);
    assert_eq!(which_are_direct::<Tangled>(), [true; 3]);
    assert!(is_direct::<Tangled, Number<16>>());
}

#[component(packed)]
#[derive(Default)]
pub struct Marked;

#[test]
fn a_types_own_mark_holds_in_any_list() {
    register_components! {
        struct Grouped { objects: 100, components: [A, Marked], groups: [(A, Marked)] }
    }
    assert!(!is_direct::<Grouped, Marked>());
    assert!(ObjectManager::<Grouped>::new().slice::<Marked>().is_empty());
}

#[test]
fn marks_and_groups_come_through_modules_and_add_up() {
    register_module! { trait Sorting { components: [#[packed] A] } }
    register_module! { trait Left { components: [A, B = 2], groups: [(A, B)] } }
    register_module! { trait Right { components: [B = 2, C = 2], groups: [(B, C)] } }
    register_components! { struct Before { objects: 100, include: [Sorting, Left, Right] } }
    register_components! { struct After { objects: 100, include: [Right, Left, Sorting] } }
    register_components! {
        struct Own { objects: 100, include: [Right, Sorting], components: [A = 90, #[packed] C] }
    }
    assert_eq!(which_are_direct::<Before>(), [false, true, true]);
    assert_eq!(which_are_direct::<After>(), [false, true, true]);
    assert_eq!(which_are_direct::<Own>(), [false, true, false]);

    fn sort<R: Sorting>() -> usize {
        let mut objects = ObjectManager::<R>::new();
        [2, 1].into_iter().for_each(|number| _ = objects.create(Number::<0>(number)).unwrap());
        objects.sort_by(A::cmp);
        objects.slice::<A>()[0].0
    }
    assert_eq!([sort::<Before>(), sort::<After>(), sort::<Own>()], [1; 3]);
}

#[component]
#[derive(Default)]
struct Kilobyte(#[expect(dead_code, reason = "it only takes room")] [[u64; 32]; 4]);

#[test]
fn a_types_size_decides_nothing() {
    #[component]
    #[derive(Default)]
    struct Empty;
    register_components! { struct Common { objects: 100, components: [Empty, Kilobyte] } }
    register_components! {
        struct Rare { objects: 100, default_capacity: 49, components: [Empty, Kilobyte] }
    }
    assert!(is_direct::<Common, Empty>() && is_direct::<Common, Kilobyte>());
    assert!(!is_direct::<Rare, Empty>() && !is_direct::<Rare, Kilobyte>());
}

#[test]
fn a_direct_pool_takes_memory_for_each_slot_and_a_packed_one_by_its_capacity() {
    macro_rules! memory {
        ([$($entry:tt)*] $($more:tt)*) => {{
            register_components! { struct Sized { objects: 10_000, components: [A, $($entry)*], $($more)* } }
            Sized::MEMORY
        }};
    }
    let sizes = [
        (memory!([Kilobyte]), 10_000),
        (memory!([Kilobyte = 5_000]), 10_000),
        (memory!([Kilobyte = 10] groups: [(A, Kilobyte)]), 10_000),
        (memory!([Kilobyte = 4_999]), 4_999),
        (
            memory!([#[packed]
            Kilobyte = 6_000]),
            6_000,
        ),
        (memory!([Kilobyte = 10]), 10),
    ];
    for (memory, values) in sizes {
        let kilobytes = (memory - memory!([])) >> 10;
        assert!(
            (values..values + values / 50 + 8).contains(&kilobytes),
            "{kilobytes} for {values}"
        );
    }
}

#[test]
fn the_capacity_limits_every_kind_alike() {
    register_components! {
        struct Limited { objects: 200, components: [A = 100, B = 99, C = 3, Number<3> = 3], groups: [(A, C)] }
    }
    fn check<const N: usize>(capacity: usize)
    where
        Limited: Has<Number<N>>,
    {
        let mut objects = ObjectManager::<Limited>::new();
        let handles = fill(&mut objects);
        give::<_, N>(&mut objects, 200 - capacity..200);
        let refused = objects.add(handles[0], Number::<N>(0)).unwrap_err();
        assert!(matches!(refused.into(), Error::PoolFull { .. }));
        assert_eq!(objects.add(handles[199], Number::<N>(7)).unwrap(), Some(Number(199)));
        objects.destroy(handles[198]);
        objects.add(handles[0], Number::<N>(0)).unwrap();
        assert!(objects.create(Number::<N>(0)).is_err());
        assert_eq!(objects.count::<Number<N>>(), capacity);
    }
    check::<0>(100);
    check::<1>(99);
    check::<2>(3);
    check::<3>(3);
}

#[test]
fn a_value_in_a_direct_pool_never_moves() {
    let mut objects = Objects::new();
    let handles = fill(&mut objects);
    give::<_, 0>(&mut objects, 0..200);
    let address = |objects: &Objects| objects.get::<Direct>(handles[199]).map(std::ptr::from_ref);
    let before = address(&objects);
    give::<_, 1>(&mut objects, 100..200);
    objects.destroy_many(&handles[..150]);
    assert_eq!(address(&objects), before);
}

#[cfg(feature = "serde")]
#[test]
fn a_save_loads_whatever_kind_its_pools_have_become() {
    register_components! {
        struct Changed {
            objects: 13_000,
            components: [#[packed] Direct, OtherDirect = 300, Flat, OtherFlat = 300, Paged, OtherPaged = 900],
        }
    }
    fn check<const N: usize>()
    where
        Game: Has<Number<N>>,
        Changed: Has<Number<N>>,
    {
        let mut objects = Objects::new();
        fill(&mut objects);
        let slots = || (4_000..4_200).chain([12_999, 0]).chain((60..70).rev());
        give::<_, N>(&mut objects, slots());
        let save = postcard::to_allocvec(&objects).unwrap();
        let loaded: ObjectManager<Changed> = postcard::from_bytes(&save).unwrap();
        let found = loaded.handles().filter_map(|it| Some((it, loaded.get::<Number<N>>(it)?)));
        assert_eq!(
            found.filter(|(owner, value)| owner.index() == value.0).count(),
            slots().count()
        );
        assert_eq!(loaded.query::<&Number<N>>().iter().count(), slots().count());
    }
    for check in [check::<0>, check::<1>, check::<2>, check::<3>, check::<4>, check::<5>] {
        check();
    }
}
