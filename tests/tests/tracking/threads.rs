//! Marks that several threads leave at once.

use partwise::prelude::*;
use partwise::{Changes, Lookup, Mut};

use crate::game::*;

fn crowd() -> Objects {
    let mut objects = Objects::new();
    objects.create_many(0..10_000, |number, _| Health(number)).unwrap();
    for handle in Vec::from_iter(objects.handles().step_by(3)) {
        objects.add(handle, Tile(0, 0)).unwrap();
    }
    objects.catch_up::<Hud>();
    objects
}

#[test]
fn the_parameters_of_one_system_work_on_threads_of_their_own() {
    fn spread(
        changes: Changes<Game, Hud, Health>,
        tiles: Lookup<Game, Tile>,
        placed: Query<Game, &mut Health, With<Tile>>,
        rest: Query<Game, Mut<Health>, Without<Tile>>,
    ) -> (usize, usize) {
        std::thread::scope(|scope| {
            scope.spawn(|| placed.for_each(|health| health.0 += 1));
            scope.spawn(|| rest.for_each(|mut health| health.0 += 1));
            let found = scope.spawn(|| tiles.with_value(&Tile(0, 0)).count());
            (scope.spawn(|| changes.count()).join().unwrap(), found.join().unwrap())
        })
    }

    let mut objects = crowd();
    assert_eq!(objects.run(spread), (0, 3_334));
    assert_eq!(objects.run(spread), (10_000, 3_334));
}

#[cfg(feature = "rayon")]
#[test]
fn par_for_each_marks_just_what_it_hands_out() {
    let mut objects = crowd();
    objects.query_mut::<&mut Health>().par_for_each(|health| health.0 += 1);
    assert_eq!(taken::<Hud, Health>(&mut objects).len(), 10_000);

    objects.query_mut::<(&mut Health, &Tile)>().par_for_each(|(health, _)| health.0 = 0);
    let changed = taken::<Hud, Health>(&mut objects);
    assert!(changed.iter().map(|change| change.handle()).eq(objects.owners::<Tile>()));

    objects.query_mut::<Mut<Health>>().par_for_each(|mut it| _ = it.set_if_changed(Health(0)));
    assert_eq!(taken::<Hud, Health>(&mut objects).len(), 10_000 - 3_334);
}
