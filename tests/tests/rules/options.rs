use partwise::Bundle;
use partwise::prelude::*;
use partwise_tests::panics::{planned, survive};

use crate::game::*;

#[derive(Bundle)]
struct Noble {
    stone: Option<Stone>,
    regalia: Option<(Crown, Option<Alive>)>,
}

#[test]
fn an_optional_part_is_there_if_it_is_some_at_any_depth() {
    let mut objects = Objects::new();
    let mut made = |bundle| {
        let object = objects.create::<Noble>(bundle).map_err(|it| it.error).unwrap();
        types(&objects, object)
    };
    assert!(made(Noble { stone: None, regalia: None }).is_empty());
    assert_eq!(
        made(Noble { stone: Some(Stone), regalia: Some((Crown(1), None)) }),
        ["Stone", "Crown"]
    );
    assert_eq!(
        made(Noble { stone: None, regalia: Some((Crown(2), Some(Alive))) }),
        ["Alive", "Crown"]
    );
}

#[test]
fn only_a_part_that_is_there_needs_room_and_a_refused_bundle_comes_back() {
    let mut objects = Objects::new();
    objects.create_many(0..2, |number, _| Crown(number)).unwrap();
    let commoner = objects.create((Alive, None::<Crown>)).unwrap();
    assert_eq!(handed_back(objects.create((Alive, Some(Crown(3))))), (Alive, Some(Crown(3))));
    assert_eq!(refusal(objects.add_all(commoner, (Stone, Some(Crown(3))))), "PoolFull Crown");
    objects.run(|mut commands: Commands<Game>| {
        assert_eq!(refusal(commands.create((Alive, Some(Crown(3))))), "PoolFull Crown");
        assert_eq!(refusal(commands.add_all(commoner, Some(Crown(3)))), "PoolFull Crown");
        commands.add_all(commoner, (Stone, None::<Crown>)).unwrap();
    });
    assert_eq!((objects.len(), types(&objects, commoner)), (3, vec!["Alive", "Stone"]));
}

#[test]
fn none_leaves_a_component_alone_and_some_replaces_it() {
    let mut objects = Objects::new();
    let object = objects.create((Global(1), Crown(1))).unwrap();
    hooks(&mut objects);
    objects.add_all(object, (None::<Global>, Some(Crown(2)))).unwrap();
    assert!(hooks(&mut objects).is_empty());
    assert_eq!((objects.get(object), objects.get(object)), (Some(&Global(1)), Some(&Crown(2))));
    objects.add_all(object, Some(Global(2))).unwrap();
    assert_eq!(hooks(&mut objects), ["disassemble", "assemble"]);
}

#[test]
fn rules_that_depend_on_an_optional_part_are_checked_by_the_call() {
    let mut objects = Objects::new();
    assert_eq!(refusal(objects.create((Breath, None::<Alive>))), "Requires Breath Alive");
    assert_eq!(refusal(objects.create(Some(Breath))), "Requires Breath Alive");
    assert_eq!(refusal(objects.create((Alive, Some(Dead)))), "Excludes Alive Dead");
    objects.run(|mut commands: Commands<Game>| {
        assert_eq!(refusal(commands.create((Some(Dead), Some(Alive)))), "Excludes Dead Alive");
    });
    assert!(objects.is_empty());
    objects.create((Breath, Some(Alive), None::<Dead>)).unwrap();
    let defaulted = objects.create((Transform(1), None::<Global>)).unwrap();
    assert_eq!(objects.get(defaulted), Some(&Global(0)));
}

#[test]
fn a_batch_is_undone_with_no_hooks_if_one_of_its_objects_is_refused() {
    let mut objects = Objects::new();
    let older = objects.create(Crown(0)).unwrap();
    let crowned = |number, _| (Camera, (number != 1).then_some(Crown(number)));
    let killed = |number, _| (Camera, Alive, (number == 2).then_some(Dead));
    assert_eq!(refusal(objects.create_many(0..3, crowned)), "PoolFull Crown");
    assert_eq!(refusal(objects.create_many(0..3, killed)), "Excludes Alive Dead");
    objects.run(|mut commands: Commands<Game>| {
        assert_eq!(refusal(commands.create_many(0..3, crowned)), "PoolFull Crown");
    });
    objects.run(|mut commands: Commands<Game>| {
        assert_eq!(refusal(commands.create_many(0..3, killed)), "Excludes Alive Dead");
    });
    assert_eq!(Vec::from_iter(objects.handles()), [older]);
    assert!(hooks(&mut objects).is_empty());

    objects.create_many(0..2, crowned).unwrap();
    objects.create_many(0..9, |_, _| ()).unwrap();
    assert_eq!((objects.count::<Crown>(), objects.count::<Global>()), (2, 2));
}

#[test]
fn an_optional_link_must_have_a_living_target_and_goes_with_it() {
    #[component(link)]
    struct Follows(Handle);
    register_components! { struct Pond { objects: 4, components: [Follows] } }

    let mut objects = ObjectManager::<Pond>::new();
    let duck = objects.create(None::<Follows>).ok().unwrap();
    let duckling = objects.create(Some(Follows(duck))).ok().unwrap();
    assert_eq!(Vec::from_iter(objects.linked_to::<Follows>(duck)), [duckling]);
    objects.destroy(duck);
    assert!(!objects.has::<Follows>(duckling) && objects.create(Some(Follows(duck))).is_err());
}

#[test]
fn optional_parts_of_a_refused_batch_are_dropped_one_by_one() {
    #[component]
    struct Mine<const N: u8>;
    impl<const N: u8> Drop for Mine<N> {
        fn drop(&mut self) {
            planned()
        }
    }
    register_components! { struct Field { objects: 4, components: [Mine<0> = 1, Mine<1>] } }

    let mut objects = ObjectManager::<Field>::new();
    assert!(survive(|| objects.create_many(0..2, |_, _| Some((Mine::<0>, Mine::<1>)))).is_none());
    assert!(objects.is_empty());
}
