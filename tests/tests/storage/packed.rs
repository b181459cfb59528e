//! The slice of a packed pool, and sorting it.

use partwise::Change::Changed;
use partwise_tests::panics::{planned, survive};

use crate::game::*;

/// Values in 300 scattered slots, of which every third is switched off.
fn scattered<const N: usize>() -> Objects
where
    Game: Has<Number<N>>,
{
    let mut objects = Objects::new();
    let handles = fill(&mut objects);
    let slots = || (0..300).map(|at| at * 4_099 % 13_000);
    give::<_, N>(&mut objects, slots());
    give::<_, 0>(&mut objects, slots());
    for slot in slots().filter(|slot| slot % 3 == 0) {
        objects.set_component_allowed::<Number<N>>(handles[slot], false).unwrap();
    }
    objects
}

#[track_caller]
fn assert_values_are_with_their_objects<const N: usize>(objects: &Objects)
where
    Game: Has<Number<N>>,
{
    let slots = numbers(objects.slice::<Number<N>>());
    assert!(objects.owners::<Number<N>>().map(Handle::index).eq(slots.iter().copied()));
    assert!(
        objects.owners::<Number<N>>().all(|it| objects.get(it) == Some(&Number::<N>(it.index())))
    );
    let running = Vec::from_iter(slots.into_iter().filter(|slot| slot % 3 != 0));
    assert_eq!(numbers(objects.query::<&Number<N>>()), running);
    let join = objects.query::<(&Direct, &Number<N>)>().in_order_of::<Number<N>>();
    assert_eq!(numbers(join.iter().map(|(direct, _)| direct)), running);
}

#[test]
fn a_slice_has_every_value_and_the_last_fills_a_gap() {
    let mut objects = Objects::new();
    let handles = [1, 2, 3, 4].map(|it| objects.create(Number::<2>(it)).unwrap());
    objects.set_allowed(handles[2], false).unwrap();
    objects.destroy(handles[0]);
    assert_eq!(numbers(objects.slice::<Flat>()), [4, 2, 3]);
    objects.slice_mut::<Flat>()[0].0 = 9;
    assert_eq!(objects.get::<Flat>(handles[3]), Some(&Number(9)));
    assert_eq!(objects.all::<Flat>(), objects.slice::<Flat>());
}

#[test]
fn a_sort_takes_owners_and_switches_along_and_breaks_ties_by_slot() {
    fn check<const N: usize>()
    where
        Game: Has<Number<N>>,
    {
        let mut objects = scattered::<N>();
        let mut expected = numbers(objects.slice::<Number<N>>());
        expected.sort_by_key(|&slot| (slot % 7, slot));
        objects.sort_by::<Number<N>>(|a, b| (a.0 % 7).cmp(&(b.0 % 7)));
        assert_eq!(numbers(objects.slice::<Number<N>>()), expected);
        assert_values_are_with_their_objects::<N>(&objects);
    }
    check::<2>();
    check::<4>();
}

#[test]
fn a_comparison_that_panics_leaves_each_value_with_its_object() {
    let mut objects = scattered::<4>();
    for calls in [0_u32, 1, 20, 400, 1_000] {
        let mut left = calls;
        let compare = |a: &Paged, b: &Paged| {
            left = left.checked_sub(1).unwrap_or_else(|| planned());
            noise(calls as usize, a.0).cmp(&noise(calls as usize, b.0))
        };
        assert!(survive(|| objects.sort_by(compare)).is_none());
        assert_eq!(objects.count::<Paged>(), 300);
        assert_values_are_with_their_objects::<4>(&objects);
    }
}

#[test]
fn for_watchers_a_sort_changes_nothing_and_a_mutable_slice_everything() {
    struct Hud;
    register_components! {
        struct Watched { objects: 9, components: [#[packed] Flat], watchers: [Hud => [Flat]] }
    }
    let mut objects = ObjectManager::<Watched>::new();
    let [a, b, c] = [3, 1, 2].map(|it| objects.create(Number::<2>(it)).unwrap());
    objects.catch_up::<Hud>();
    objects.get_mut::<Flat>(a).unwrap().0 = 4;
    objects.sort_by(Flat::cmp);
    assert_eq!(numbers(objects.slice::<Flat>()), [1, 2, 4]);
    assert_eq!(Vec::from_iter(objects.changes::<Hud, Flat>()), [Changed(a)]);
    objects.slice_mut::<Flat>();
    assert_eq!(Vec::from_iter(objects.changes::<Hud, Flat>()), [b, c, a].map(Changed));
}
