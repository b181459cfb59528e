//! Impls written by hand, which give a real registry's ids to types that it doesn't list.

use partwise::__private::{Cast, Casts, Options};
use partwise::{HasCue, HasPart};
use partwise_tests::panics::message_of;

use crate::game::*;

/// Taken for a `Text`, it would be a wild pointer.
#[derive(Debug, Default)]
struct Impostor([usize; 3]);

impl Component for Impostor {}

impl Has<Impostor> for Game {
    const __ID: usize = 0;
}

impl HasResource<Impostor> for Game {
    const __ID: usize = 0;
}

impl HasCue<Impostor> for Game {
    const __ID: usize = 0;
}

fn impostor() -> Impostor {
    Impostor([1; 3])
}

/// Each call must panic, name the type, and change nothing.
macro_rules! assert_each_refused {
    (|$objects:ident, $it:ident| $($call:expr;)*) => {
        let (mut $objects, handles) = counting(3);
        let $it = handles[1];
        $(
            let message = message_of(|| { let _ = $call; });
            let is_named = message.contains("claims to list") && message.contains("Impostor");
            assert!(is_named, "{}: {message}", stringify!($call));
            assert_intact(&mut $objects, &handles);
            assert_eq!($objects.len(), 3, "{}", stringify!($call));
        )*
        assert_eq!(std::iter::from_fn(|| $objects.create(pair(0)).ok()).count(), Game::OBJECTS - 3);
    };
}

#[test]
fn a_false_has_reads_nothing() {
    assert_each_refused! { |objects, it|
        objects.has::<Impostor>(it);
        objects.get::<Impostor>(it);
        objects.get_mut::<Impostor>(it);
        objects.fetch::<Option<&Impostor>>(it);
        objects.all::<Impostor>();
        objects.all_mut::<Impostor>();
        objects.slice::<Impostor>();
        objects.slice_mut::<Impostor>();
        objects.query_mut::<(&mut Impostor, &mut Number)>().slices().count();
        objects.query::<&Impostor>().iter().count();
        objects.query_mut::<(&Number, &mut Impostor)>().get_mut(it).is_some();
        objects.sort_by::<Impostor>(|a, b| a.0.cmp(&b.0));
    }
}

#[test]
fn a_false_has_changes_nothing() {
    assert_each_refused! { |objects, it|
        objects.create((Number::default(), impostor()));
        objects.create_child(it, (Marker, impostor()));
        objects.create_many(0..2, |_, _| (Number::default(), impostor()));
        objects.add(it, impostor());
        objects.add_all(it, (Number::default(), impostor()));
        objects.remove::<Impostor>(it);
        objects.remove_all::<Impostor>();
        objects.run(|mut queue: Commands<Game>| queue.create((Number::default(), impostor())));
        objects.run(|mut queue: Commands<Game>| queue.add_all(it, (Marker, impostor())));
        objects.run(|mut queue: Commands<Game>| queue.remove::<Impostor>(it));
    }
}

#[test]
fn a_false_has_cannot_make_two_queries_seem_disjoint() {
    type Some<'w> = Query<'w, Game, &'static mut Number, With<Text>>;
    type Rest<'w> = Query<'w, Game, &'static mut Number, Without<Impostor>>;
    assert_each_refused! { |objects, it|
        objects.run(|mut some: Some, mut rest: Rest| some.get_mut(it) == rest.get_mut(it));
    }
}

#[test]
fn a_false_resource_or_cue_reaches_nothing() {
    assert_each_refused! { |objects, it|
        objects.resource::<Impostor>();
        objects.resource_mut::<Impostor>();
        objects.run(|_: Res<Impostor>| ());
        objects.run(|_: ResMut<Impostor>| ());
        objects.publish(impostor());
        objects.send(it, impostor());
        objects.run(|mut queue: Commands<Game>| queue.publish(impostor()));
        objects.run(|mut queue: Commands<Game>| queue.send(it, impostor()));
    }
}

#[test]
fn a_system_that_catches_the_refusal_goes_on_with_a_sound_queue() {
    let (mut objects, mut handles) = counting(2);
    objects.run(|mut commands: Commands<Game>| {
        assert_panics("claims to list", || commands.create((Number::default(), impostor())));
        handles.push(commands.create(pair(2)).unwrap());
    });
    assert_intact(&mut objects, &handles);
    assert_eq!(objects.len(), 3);
}

#[test]
fn a_cast_from_another_type_is_never_applied() {
    trait Numbers {}
    impl Numbers for Impostor {}
    impl HasPart<dyn Numbers> for Game {
        const __CASTS: Casts<dyn Numbers> =
            Casts::of_interface(&[Some(Cast::<dyn Numbers>::new::<Impostor>(|it| it, |it| it))]);
    }

    let (mut objects, handles) = counting(1);
    assert_panics("disagree", || objects.parts::<dyn Numbers>(handles[0]).count());
    assert_panics("disagree", || objects.all_parts_mut::<dyn Numbers>().count());
    assert_panics("disagree", || objects.parts_mut::<Impostor>(handles[0]).count());
}

#[test]
fn casts_past_the_end_of_the_list_reach_no_pool() {
    struct Beyond;
    impl HasPart<Beyond> for Game {
        const __CASTS: Casts<Beyond> =
            Casts::of_interface(&[None, None, None, Some(Cast::new::<Beyond>(|it| it, |it| it))]);
    }

    let (objects, handles) = counting(1);
    assert_eq!(objects.parts::<Beyond>(handles[0]).count(), 0);
    assert_panics("out of bounds", || objects.all_parts::<Beyond>().count());
}

#[test]
fn a_component_written_by_hand_gets_no_more_room_than_there_are_objects() {
    struct Greedy(#[expect(dead_code)] u64);
    impl Component for Greedy {
        const __OPTIONS: Options = Options::NONE.capacity(usize::MAX);
    }
    register_components! { struct Small { objects: 2, components: [Greedy] } }

    let mut objects = ObjectManager::<Small>::new();
    assert_eq!(std::iter::from_fn(|| objects.create(Greedy(1)).ok()).count(), 2);
    assert_eq!(Small::FACTORIES[0].capacity(), 2);
}
