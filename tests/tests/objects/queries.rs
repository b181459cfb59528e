//! What a query visits, and the ways to walk it.

use crate::game::*;

#[test]
fn a_query_joins_and_filters() {
    let mut objects = Objects::new();
    let moving = objects.create((Position(0), Velocity(2))).unwrap();
    let frozen = objects.create((Position(0), Velocity(2), Frozen)).unwrap();
    let still = objects.create(Position(0)).unwrap();
    for (position, velocity) in
        objects.query_mut::<(&mut Position, &Velocity)>().without::<Frozen>()
    {
        position.0 += velocity.0;
    }
    assert_eq!([moving, frozen, still].map(|it| objects.get::<Position>(it).unwrap().0), [2, 0, 0]);
    assert_eq!(sorted(objects.query::<Handle>().with::<Frozen>()), [frozen]);
}

#[test]
fn an_optional_component_does_not_narrow_a_query() {
    let (mut objects, [first, second]) = with_healths([1, 2]);
    let bare = objects.create(()).unwrap();
    objects.add(second, Crown(7)).unwrap();
    for (health, crown) in objects.query_mut::<(&Health, Option<&mut Crown>)>() {
        crown.into_iter().for_each(|crown| crown.0 += health.0);
    }
    let crowns = objects.query::<(Handle, Option<&Crown>)>().into_iter();
    let crowns = sorted(crowns.map(|(handle, crown)| (handle, crown.map(|it| it.0))));
    assert_eq!(crowns, [(first, None), (second, Some(9)), (bare, None)]);
}

#[test]
fn a_shared_borrow_of_a_query_yields_shared_references() {
    let (mut objects, [hero]) = with_healths([1]);
    let mut query = objects.query_mut::<&mut Health>();
    for health in &mut query {
        health.0 += 1;
    }
    query.iter_mut().for_each(|health| health.0 += 1);
    let shared: [Option<&Health>; 3] =
        [query.get(hero), query.iter().next(), (&query).into_iter().next()];
    assert_eq!(shared, [Some(&Health(3)); 3]);
}

#[test]
fn lookups_honour_the_filters() {
    let (mut objects, [free, frozen]) = with_healths([1, 2]);
    objects.add(frozen, Frozen).unwrap();
    let mut query = objects.query_mut::<&mut Health>().without::<Frozen>();
    assert_eq!((query.get(free), query.get(frozen)), (Some(&Health(1)), None));
    assert_eq!(query.get_mut(frozen), None);
    assert_eq!(query.get_disjoint_mut([free, frozen]), None);
    assert_eq!(query.single(), Some(&mut Health(1)));
}

#[test]
fn get_disjoint_mut_refuses_one_object_twice() {
    let (mut objects, [first, second]) = with_healths([1, 2]);
    let mut query = objects.query_mut::<&mut Health>();
    assert_eq!(query.get_disjoint_mut([first, second, first]), None);
    let [a, b] = query.get_disjoint_mut([second, first]).unwrap();
    std::mem::swap(a, b);
    assert_eq!(objects.get(first), Some(&Health(2)));
}

#[test]
fn single_wants_exactly_one() {
    let (objects, _) = with_healths([1, 2]);
    assert_eq!(objects.query::<&Health>().single(), None);
    assert_eq!(objects.query::<&Crown>().single(), None);
}

#[test]
fn for_each_pair_meets_each_pair_once() {
    let (mut objects, _) = with_healths([0; 5]);
    objects.query_mut::<&mut Health>().for_each_pair(|a, b| (a.0, b.0) = (a.0 + 1, b.0 + 1));
    assert_eq!(objects.all::<Health>(), [Health(4); 5]);
}

#[test]
fn a_query_can_go_to_a_scoped_thread_while_another_queues() {
    let (mut objects, _) = with_healths([1, 2]);
    objects.run(|healths: Query<Game, &mut Health>, mut commands: Commands<Game>| {
        std::thread::scope(|scope| {
            scope.spawn(|| healths.for_each(|health| health.0 *= 10));
            commands.create(Health(3)).unwrap();
        });
    });
    assert_eq!(sorted(objects.all::<Health>().iter().map(|it| it.0)), [3, 10, 20]);
}

#[cfg(feature = "rayon")]
#[test]
fn par_for_each_visits_each_match_once() {
    let (mut objects, [frozen, ..]) = with_healths([0; 100]);
    objects.add(frozen, Frozen).unwrap();
    objects.query_mut::<&mut Health>().without::<Frozen>().par_for_each(|health| health.0 += 1);
    assert_eq!(objects.all::<Health>().to_vec()[0], Health(0));
    assert_eq!(objects.all::<Health>().to_vec()[1..], [Health(1); 99]);
}
