//! Adding, reaching and removing components, and resources.

use crate::game::*;

#[test]
fn a_bundle_is_nothing_or_one_component_or_a_tuple_of_bundles() {
    let mut objects = Objects::new();
    let handles = [
        objects.create(()).unwrap(),
        objects.create(Health(1)).unwrap(),
        objects.create((Frozen, (), (Velocity(2), (Position(3),)))).unwrap(),
    ];
    let names = handles.map(|it| Vec::from_iter(objects.components(it).map(|kind| kind.name())));
    assert_eq!(names, [&[][..], &["Health"], &["Position", "Velocity", "Frozen"]]);
}

#[test]
fn add_returns_the_value_that_it_replaced() {
    let (mut objects, [hero]) = with_healths([1]);
    assert_eq!(objects.add(hero, Position(5)), Ok(None));
    assert_eq!(objects.add(hero, Health(2)), Ok(Some(Health(1))));
    assert_eq!(objects.all::<Health>(), [Health(2)]);
}

#[test]
fn replacing_needs_no_room() {
    let mut objects = Objects::new();
    let [king, _] = [1, 2].map(|it| objects.create(Crown(it)).unwrap());
    assert_eq!(objects.add(king, Crown(3)), Ok(Some(Crown(1))));
    assert_eq!(objects.add_all(king, (Crown(4), Health(4))), Ok(()));
    assert_eq!(objects.fetch::<(&Crown, &Health)>(king), Some((&Crown(4), &Health(4))));
}

#[test]
fn remove_gives_the_value_once_and_leaves_the_object() {
    let (mut objects, [first, second]) = with_healths([1, 2]);
    assert_eq!(objects.remove(first), Ok(Health(1)));
    assert_eq!(Refusal::of(objects.remove::<Health>(first)), Refusal::Missing(first, "Health"));
    assert!(objects.contains(first));
    assert_eq!(objects.get(second), Some(&Health(2)));
}

#[test]
fn remove_all_says_how_many_went() {
    let (mut objects, _) = with_healths([1, 2, 3]);
    assert_eq!(objects.remove_all::<Health>(), Ok(3));
    assert_eq!((objects.remove_all::<Health>(), objects.len()), (Ok(0), 3));
}

#[test]
fn fetch_reaches_several_components_of_one_object() {
    let mut objects = Objects::new();
    let ship = objects.create((Position(1), Velocity(2))).unwrap();
    let (position, velocity, health) =
        objects.fetch_mut::<(&mut Position, &Velocity, Option<&mut Health>)>(ship).unwrap();
    position.0 += velocity.0;
    assert_eq!(health, None);
    assert_eq!(objects.fetch::<(Handle, &Position)>(ship), Some((ship, &Position(3))));
    assert_eq!(objects.fetch::<(&Position, &Health)>(ship), None);
}

#[test]
fn a_requirement_must_be_present_or_in_the_same_bundle() {
    let (mut objects, [first, second]) = with_healths([1, 2]);
    let unmet = Refusal::Requires("Velocity", "Position");
    assert_eq!(Refusal::of(objects.add(first, Velocity(1))), unmet);
    assert_eq!(Refusal::of(objects.add_all(first, (Frozen, Velocity(1)))), unmet);
    assert_eq!(
        Refusal::of(Game::factory("Velocity").unwrap().add_default(&mut objects, first)),
        unmet
    );
    assert!(!objects.has::<Frozen>(first));
    objects.add_all(first, (Velocity(1), Position(1))).unwrap();
    objects.add(second, Position(2)).unwrap();
    objects.add(second, Velocity(2)).unwrap();
}

#[test]
fn a_required_component_can_be_replaced_but_not_removed() {
    let mut objects = Objects::new();
    objects.create(Position(0)).unwrap();
    let ship = objects.create((Position(1), Velocity(1))).unwrap();
    let needed = Refusal::RequiredBy("Position", "Velocity");
    assert_eq!(Refusal::of(objects.remove::<Position>(ship)), needed);
    assert_eq!(Refusal::of(objects.remove_all::<Position>()), needed);
    assert_eq!(objects.add(ship, Position(2)), Ok(Some(Position(1))));
    objects.remove::<Velocity>(ship).unwrap();
    assert_eq!(objects.remove_all::<Position>(), Ok(2));
}

#[component(requires(Loner))]
#[derive(Debug, PartialEq)]
struct Loner;
#[component(requires(Key))]
struct Lock;
#[component(requires(Lock))]
struct Key;
register_components! { struct Circular { objects: 4, components: [Loner, Lock, Key] } }

#[test]
fn a_type_that_requires_itself_comes_and_goes_alone() {
    let mut objects = ObjectManager::<Circular>::new();
    let handle = objects.create(Loner).unwrap();
    assert_eq!(objects.remove(handle), Ok(Loner));
    assert_eq!(objects.add(handle, Loner), Ok(None));
}

#[test]
fn two_types_that_require_each_other_are_added_together() {
    let mut objects = ObjectManager::<Circular>::new();
    let door = objects.create(()).unwrap();
    assert_eq!(Refusal::of(objects.add(door, Lock)), Refusal::Requires("Lock", "Key"));
    objects.add_all(door, (Lock, Key)).unwrap();
    assert_eq!(Refusal::of(objects.remove::<Key>(door)), Refusal::RequiredBy("Key", "Lock"));
    assert!(objects.destroy(door) && objects.all::<Key>().is_empty());
}

#[test]
fn a_resource_starts_as_its_default_and_outlasts_clear() {
    let (mut objects, _) = with_healths([1]);
    assert_eq!(objects.resource::<Score>(), &Score(0));
    objects.resource_mut::<Score>().0 = 5;
    objects.clear();
    assert_eq!((objects.is_empty(), objects.resource::<Score>()), (true, &Score(5)));
}

#[test]
fn generic_code_asks_for_the_types_that_it_needs() {
    fn heal<R: Has<Health> + HasResource<Score>>(objects: &mut ObjectManager<R>) {
        objects.query_mut::<&mut Health>().for_each(|health| health.0 += 1);
        objects.resource_mut::<Score>().0 -= 1;
    }
    let (mut objects, _) = with_healths([1]);
    heal(&mut objects);
    assert_eq!(
        (objects.all::<Health>().to_vec(), objects.resource::<Score>()),
        (vec![Health(2)], &Score(-1))
    );
}
