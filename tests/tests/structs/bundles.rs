use partwise::Error;

use crate::game::*;

#[derive(Bundle, Debug, PartialEq)]
struct Labelled<B>(B, Label);

fn labelled<B>(bundle: B) -> Labelled<B> {
    Labelled(bundle, Label("one".into()))
}

#[test]
fn a_struct_enters_its_group_as_a_tuple_does() {
    let mut objects = Objects::new();
    objects.create(Position(9)).unwrap();
    objects.create(body(1, 2)).unwrap();
    objects.create_many(3..4, |at, _| body(at, 4)).unwrap();
    let (positions, velocities) =
        objects.query::<(&Position, &Velocity)>().slices().next().unwrap();
    assert_eq!(positions, [Position(1), Position(3)]);
    assert_eq!(velocities, [Velocity(2), Velocity(4)]);
}

#[test]
fn structs_and_tuples_nest_in_each_other() {
    #[derive(Bundle)]
    struct Nothing;

    let mut objects = Objects::new();
    let it = objects.create((Nothing, labelled((body(1, 2), Slot::<0>(3))))).unwrap();
    let (velocity, slot, label) = objects.fetch::<(&Velocity, &Slot<0>, &Label)>(it).unwrap();
    assert_eq!((velocity.0, slot.0, &*label.0), (2, 3, "one"));
}

#[test]
fn adding_a_struct_replaces_what_the_object_has() {
    let mut objects = Objects::new();
    let it = objects.create(Position(0)).unwrap();
    objects.add_all(it, body(1, 2)).unwrap();
    assert_eq!(objects.fetch::<(&Position, &Velocity)>(it), Some((&Position(1), &Velocity(2))));
}

#[test]
fn a_refused_struct_is_handed_back_whole() {
    let mut objects = Objects::new();
    objects.create_many(0..4, |_, _| labelled(())).unwrap();
    let rejected = objects.create(labelled(body(1, 2))).unwrap_err();
    assert!(matches!(rejected.error, Error::PoolFull { .. }));
    assert_eq!(rejected.value, labelled(body(1, 2)));
    assert_eq!(objects.count::<Position>(), 0);
}

#[test]
fn commands_and_hooks_queue_structs() {
    fn queue<R: Registry, B: Bundle<R>>(commands: &mut Commands<R>, bundle: B) -> Handle {
        commands.create(bundle).ok().unwrap()
    }
    let mut objects = Objects::new();
    let made =
        objects.run(|mut commands: Commands<Game>| queue(&mut commands, labelled(body(1, 2))));
    assert_eq!(position(&objects, made), 1);

    let script = objects.create(Script(|cx| cx.add_all(cx.handle(), body(3, 4)).unwrap())).unwrap();
    objects.update(1.0);
    assert_eq!(position(&objects, script), 3);
}

#[test]
fn a_struct_may_have_more_fields_than_a_tuple() {
    macro_rules! wide {
        ($($n:tt)*) => {{
            #[derive(Bundle)]
            struct Wide($(Slot<$n>),*);
            #[derive(QueryData)]
            struct View<'w>($(&'w mut Slot<$n>),*);
            #[derive(SystemParam)]
            struct Queries<'w>($(Query<'w, Game, &'static mut Slot<$n>>),*);

            let mut objects = Objects::new();
            let it = objects.create(Wide($(Slot($n)),*)).unwrap();
            objects.run(|all: Queries| { $(all.$n.for_each(|slot| slot.0 += 1);)* });
            let view = objects.fetch_mut::<View>(it).unwrap();
            vec![$(view.$n.0),*]
        }};
    }
    assert_eq!(wide!(0 1 2 3 4 5 6 7 8 9 10 11 12), Vec::from_iter(1..14));
}
