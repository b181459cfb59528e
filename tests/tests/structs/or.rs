use partwise::{IncludingStopped, Or, QueryFilter, RegisteredIn};

use crate::game::*;

type A = Slot<0>;
type B = Slot<1>;

/// Objects with each choice of `A`, `B` and `Velocity`, by the bits of their `Position`.
fn every_kind() -> (Objects, Vec<Handle>) {
    let mut objects = Objects::new();
    let handles = Vec::from_iter((0..8).map(|bits| objects.create(Position(bits)).unwrap()));
    for bits in [7, 1, 5, 3] {
        objects.add(handles[bits], Slot::<0>(0)).unwrap();
    }
    for bits in [2, 7, 3, 6] {
        objects.add(handles[bits], Slot::<1>(0)).unwrap();
    }
    for bits in [6, 4, 7, 5] {
        objects.add(handles[bits], Velocity(0)).unwrap();
    }
    (objects, handles)
}

/// The positions that pass, which every way of asking must agree on.
#[track_caller]
fn passing<F: QueryFilter + RegisteredIn<Game>>(objects: &mut Objects, all: &[Handle]) -> Vec<i32> {
    objects.run(|joined: Query<Game, &Position, F>, slots: Query<Game, Option<&Position>, F>| {
        let found = Vec::from_iter(all.iter().filter_map(|&it| Some(joined.get(it)?.0)));
        let (mut stepped, mut folded) = (Vec::new(), Vec::new());
        for position in &joined {
            stepped.push(position.0);
        }
        joined.for_each(|position| folded.push(position.0));
        for mut walked in [stepped, folded, slots.iter().map(|it| it.unwrap().0).collect()] {
            walked.sort();
            assert_eq!(walked, found);
        }
        found
    })
}

#[test]
fn an_object_passes_once_if_any_filter_lets_it() {
    let (objects, all) = &mut every_kind();
    assert_eq!(passing::<Or<(With<A>,)>>(objects, all), [1, 3, 5, 7]);
    assert_eq!(passing::<Or<(With<A>, With<B>)>>(objects, all), [1, 2, 3, 5, 6, 7]);
    assert_eq!(passing::<Or<(With<A>, Without<B>)>>(objects, all), [0, 1, 3, 4, 5, 7]);
    assert_eq!(passing::<Or<(With<Velocity>, With<A>)>>(objects, all), [1, 3, 4, 5, 6, 7]);
    assert_eq!(passing::<Or<((), ())>>(objects, all).len(), 8);
}

#[test]
fn choices_and_tuples_nest() {
    type Same = Or<((With<A>, With<B>), (Without<A>, Without<B>))>;
    let (objects, all) = &mut every_kind();
    assert_eq!(passing::<Same>(objects, all), [0, 3, 4, 7]);
    assert_eq!(passing::<(Same, With<Velocity>)>(objects, all), [4, 7]);
    assert_eq!(passing::<Or<(Same, With<Velocity>)>>(objects, all), [0, 3, 4, 5, 6, 7]);
}

#[test]
fn a_stopped_component_is_neither_with_nor_without() {
    type Either = Or<(With<A>, Without<A>)>;
    let (objects, all) = &mut every_kind();
    objects.set_component_allowed::<A>(all[3], false).unwrap();
    assert_eq!(passing::<Either>(objects, all), [0, 1, 2, 4, 5, 6, 7]);
    assert_eq!(passing::<(Either, IncludingStopped)>(objects, all).len(), 8);
}

#[test]
fn a_choice_is_apart_from_what_rules_out_each_of_its_filters() {
    type JustOne = Or<((With<A>, Without<B>), (Without<A>, With<B>))>;
    type Write<'w, F> = Query<'w, Game, &'static mut Position, F>;
    let (mut objects, _) = every_kind();
    let counts = objects.run(
        |neither: Write<(Without<A>, Without<B>)>,
         one: Write<JustOne>,
         both: Write<(With<A>, With<B>)>| {
            [neither.iter().count(), one.iter().count(), both.iter().count()]
        },
    );
    assert_eq!(counts, [2, 4, 2]);
}
