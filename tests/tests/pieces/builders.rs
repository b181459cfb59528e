//! `ObjectBuilder`.

use std::rc::Rc;

use partwise::prelude::*;
use partwise::{Error, ObjectBuilder};
use partwise_tests::allocations::measure;
use static_assertions::{assert_impl_all, assert_not_impl_any};

use crate::game::*;

#[component]
struct Counted(Rc<()>);

register_components! { struct Local { objects: 2, components: [Counted] } }

assert_impl_all!(ObjectBuilder<Game>: Send, Sync);
assert_not_impl_any!(ObjectBuilder<Local>: Send, Sync);

#[test]
fn it_holds_one_value_of_each_type_until_it_is_built() {
    let (mut objects, mut builder) = (Objects::new(), ObjectBuilder::new());
    builder.add(Health(1)).add(Crown).add(Health(2)).add(Tile(0)).add(Writer(5));
    builder.get_mut::<Tile>().unwrap().0 = 7;
    assert_eq!((builder.remove::<Crown>(), builder.remove::<Crown>()), (Some(Crown), None));
    assert_eq!((builder.get(), builder.has::<Aim>()), (Some(&Health(2)), false));
    assert_eq!(format!("{builder:?}"), r#"ObjectBuilder {"Health", "Tile", "Writer"}"#);

    let parent = objects.create(()).unwrap();
    let made = objects.build_child(parent, &mut builder).unwrap();
    assert_eq!((objects.get(made), objects.components(made).count()), (Some(&Health(2)), 3));
    assert!(objects.with_value(&Tile(7)).eq([made]) && children(&objects, parent) == [made]);
    assert_eq!(diary(&mut objects), ["assemble 5"]);
    let empty = objects.build(&mut builder).unwrap();
    assert_eq!(objects.components(empty).count(), 0);
}

#[test]
fn a_refusal_makes_nothing_and_leaves_the_builder_full() {
    let mut objects = Objects::new();
    objects.create_many(0..2, |_, _| Crown).unwrap();
    let mut refusal = |fill: fn(&mut ObjectBuilder<Game>) -> &mut ObjectBuilder<Game>| {
        let mut builder = ObjectBuilder::new();
        fill(&mut builder).add(Tile(1));
        let error = objects.build(&mut builder).unwrap_err();
        let queued = objects.run(|mut commands: Commands<Game>| commands.build(&mut builder));
        assert_eq!((queued, objects.len(), builder.has::<Tile>()), (Err(error.clone()), 2, true));
        error
    };
    assert!(matches!(refusal(|it| it.add(Crown)), Error::PoolFull { .. }));
    assert!(matches!(refusal(|it| it.add(Armour(String::new()))), Error::Requires { .. }));
    assert!(matches!(refusal(|it| it.add(OwnedBy(Handle::DANGLING))), Error::Dead { .. }));
    let orphan = objects.build_child(Handle::DANGLING, &mut ObjectBuilder::new());
    assert!(matches!(orphan, Err(Error::Dead { .. })));
}

#[test]
fn a_queued_one_reserves_its_room_and_may_link_to_what_is_queued() {
    let (mut objects, mut builder) = (Objects::new(), ObjectBuilder::new());
    let [king, heir] = objects.run(|mut commands: Commands<Game>| {
        let king = commands.build(builder.add(Crown).add(Writer(1))).unwrap();
        let heir = commands.build_child(king, builder.add(Crown).add(OwnedBy(king))).unwrap();
        commands.add(heir, Crown).unwrap();
        assert!(commands.create(Crown).is_err() && !builder.has::<Crown>());
        [king, heir]
    });
    assert!(objects.linked_to::<OwnedBy>(king).eq([heir]) && children(&objects, king) == [heir]);
    assert_eq!((objects.count::<Crown>(), diary(&mut objects).len()), (2, 1));
}

#[test]
fn each_value_is_dropped_once_wherever_it_ends() {
    let (mut objects, count) = (ObjectManager::<Local>::new(), Rc::new(()));
    let (mut builder, value) = (ObjectBuilder::new(), || Counted(count.clone()));
    builder.add(value()).add(value()).clear();
    assert_eq!(Rc::strong_count(&count), 1);
    objects.run(|mut commands: Commands<Local>| {
        commands.build_child(Handle::DANGLING, builder.add(value())).unwrap();
        commands.build(builder.add(value())).unwrap();
    });
    builder.add(value());
    drop(builder);
    assert_eq!((Rc::strong_count(&objects.all::<Counted>()[0].0), objects.len()), (2, 1));
}

#[test]
fn a_warm_builder_allocates_nothing() {
    let (mut objects, mut builder) = (Objects::new(), ObjectBuilder::new());
    let mut frame = || {
        objects.build(builder.add(Health(1)).add(Tile(2))).unwrap();
        objects.run(|mut commands: Commands<Game>| {
            commands.build(builder.add(Health(1)).add(Tile(2))).unwrap();
        });
        objects.clear();
    };
    (0..2).for_each(|_| frame());
    assert_eq!(measure(frame).1.allocations, 0);
}
