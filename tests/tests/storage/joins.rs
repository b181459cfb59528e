//! Joins and filters over each pair of kinds, against looking each object up.

use partwise::Or;

use crate::game::*;

/// Whether a slot has a type. Words are full, empty or mixed, and some blocks have few or no values.
fn has(number: usize, slot: usize) -> bool {
    let is_rare = number >= 4;
    let (word, block) = (slot / 64, slot / 4_096);
    if [63, 64].contains(&word) {
        return true;
    }
    match (noise(number, word) % if is_rare { 60 } else { 4 }, block) {
        (_, 2) => number.is_multiple_of(2) && slot == 9_000,
        (0, _) => !is_rare || noise(number, slot).is_multiple_of(8),
        (1, _) => noise(number, slot).is_multiple_of(2),
        _ => false,
    }
}

/// The packed pools are in no order. A few objects are dead, and with `stops` some are stopped.
fn scene(stops: bool) -> Objects {
    fn populate<const N: usize>(objects: &mut Objects, handles: &[Handle], stops: bool)
    where
        Game: Has<Number<N>>,
    {
        let mut slots = Vec::from_iter((0..Game::OBJECTS).filter(|&slot| has(N, slot)));
        slots.sort_by_key(|&slot| noise(N + 10, slot));
        give::<_, N>(objects, slots.iter().copied());
        for &slot in slots.iter().step_by(40).filter(|_| stops) {
            objects.set_component_allowed::<Number<N>>(handles[slot], false).unwrap();
        }
    }
    let mut objects = Objects::new();
    let handles = fill(&mut objects);
    for each in
        [populate::<0>, populate::<1>, populate::<2>, populate::<3>, populate::<4>, populate::<5>]
    {
        each(&mut objects, &handles, stops);
    }
    for &handle in handles.iter().step_by(101).filter(|_| stops) {
        objects.set_allowed(handle, false).unwrap();
    }
    handles.iter().step_by(211).for_each(|&handle| assert!(objects.destroy(handle)));
    objects
}

/// What lookups say of one object and two types.
#[derive(Clone, Copy)]
struct Facts {
    slot: usize,
    runs: bool,
    has: [bool; 2],
    running: [bool; 2],
}

/// The slots that a query visits. `for`, `for_each` and `count` have code of their own, so all are tried.
macro_rules! visited {
    ($query:expr, $item:pat => $slot:expr) => {{
        let (mut stepped, mut folded) = (Vec::new(), Vec::new());
        for $item in $query {
            stepped.push($slot);
        }
        $query.for_each(|$item| folded.push($slot));
        assert_eq!((&stepped, stepped.len()), (&folded, $query.into_iter().count()));
        stepped
    }};
}

fn same(a: usize, b: usize) -> usize {
    assert_eq!(a, b, "the values are of two objects");
    a
}

fn check<const A: usize, const B: usize>(objects: &mut Objects)
where
    Game: Has<Number<A>> + Has<Number<B>>,
{
    let facts = Vec::from_iter(objects.handles().map(|it| Facts {
        slot: it.index(),
        runs: objects.tree().is_running(it),
        has: [objects.has::<Number<A>>(it), objects.has::<Number<B>>(it)],
        running: [
            objects.is_component_running::<Number<A>>(it),
            objects.is_component_running::<Number<B>>(it),
        ],
    }));
    let expect = |name: &str, mut slots: Vec<usize>, matches: fn(Facts) -> bool| {
        slots.sort_unstable();
        let expected = Vec::from_iter(facts.iter().filter(|&&it| matches(it)).map(|it| it.slot));
        assert!(!expected.is_empty() && slots == expected, "{name} of {A} and {B}");
    };

    let join =
        visited!(objects.query_mut::<(&mut Number<A>, &Number<B>)>(), (a, b) => same(a.0, b.0));
    expect("the join", join, |it| it.running == [true; 2]);
    let all =
        visited!(objects.query::<&Number<A>>().with::<Number<B>>().including_stopped(), a => a.0);
    expect("`with`", all, |it| it.has == [true; 2]);
    let without = visited!(objects.query::<&Number<A>>().without::<Number<B>>(), a => a.0);
    expect("`without`", without, |it| it.running[0] && !it.has[1]);

    let options = visited!(
        objects.query::<(&Number<A>, Option<&Number<B>>)>(),
        (a, b) => (a.0, b.map(|b| same(a.0, b.0)))
    );
    expect("the option", options.iter().map(|it| it.0).collect(), |it| it.running[0]);
    expect("`Some`", options.iter().filter_map(|it| it.1).collect(), |it| it.running == [true; 2]);

    let ordered = visited!(
        objects.query::<(&Number<A>, &Number<B>)>().in_order_of::<Number<B>>(),
        (a, b) => same(a.0, b.0)
    );
    let mut pool = objects.all::<Number<B>>().iter();
    assert!(ordered.iter().all(|&slot| pool.any(|b| b.0 == slot)), "the order of {B}");
    expect("`in_order_of`", ordered, |it| it.running == [true; 2]);

    type Either<const A: usize, const B: usize> = Or<(With<Number<A>>, With<Number<B>>)>;
    let either = objects
        .run(|all: Query<Game, Handle, Either<A, B>>| visited!(all.iter(), it => it.index()));
    expect("`Or`", either, |it| it.running != [false; 2]);
    type Unless<const A: usize, const B: usize> = Or<(Without<Number<A>>, With<Number<B>>)>;
    let unless = objects
        .run(|all: Query<Game, Handle, Unless<A, B>>| visited!(all.iter(), it => it.index()));
    expect("`Or` with `Without`", unless, |it| it.runs && (!it.has[0] || it.running[1]));
    let led =
        objects.run(|all: Query<Game, &Number<A>, Unless<A, B>>| visited!(all.iter(), a => a.0));
    expect("`Or` beside a term", led, |it| it.running == [true; 2]);
}

fn check_each_pair(mut objects: Objects) {
    let checks: [[fn(&mut Objects); 3]; 3] = [
        [check::<0, 1>, check::<0, 3>, check::<0, 5>],
        [check::<2, 1>, check::<2, 3>, check::<2, 5>],
        [check::<4, 1>, check::<4, 3>, check::<4, 5>],
    ];
    checks.as_flattened().iter().for_each(|check| check(&mut objects));
}

#[test]
fn queries_find_what_lookups_find() {
    check_each_pair(scene(false));
}

#[test]
fn so_they_do_among_stopped_objects_and_components() {
    check_each_pair(scene(true));
}

#[test]
fn a_join_goes_by_slot_whatever_the_order_of_its_packed_pools() {
    let objects = scene(false);
    assert!(!objects.all::<Flat>().iter().is_sorted());
    assert!(objects.query::<(&Flat, &OtherPaged)>().iter().is_sorted());
}
