//! `duplicate_remapped` and `remap`.

use partwise::HandleMap;
use partwise::prelude::*;

use crate::game::*;

#[test]
fn a_copy_aims_at_its_own_turret_before_any_hook_runs() {
    let mut objects = Objects::new();
    let [original, _, _, enemy] = tank(&mut objects);
    let copy = objects.duplicate_remapped(original).unwrap();
    check_tank(&objects, copy, enemy);
    check_tank(&objects, original, enemy);
    assert_eq!(diary(&mut objects), ["assemble 1", "assemble 2"]);
}

#[test]
fn so_does_a_queued_one() {
    let mut objects = Objects::new();
    let [original, _, _, enemy] = tank(&mut objects);
    let copy = objects.run(|mut commands: Commands<Game>| commands.duplicate_remapped(original));
    check_tank(&objects, copy.unwrap(), enemy);
}

#[test]
fn a_plain_duplicate_still_aims_at_the_originals() {
    let mut objects = Objects::new();
    let [original, turret, _, enemy] = tank(&mut objects);
    let copy = objects.duplicate(original).unwrap();
    assert_eq!(objects.get::<Aim>(copy).unwrap().at, [turret, enemy]);
}

#[test]
fn remap_mends_components_and_resources_and_tells_the_watchers_of_only_those() {
    let (mut level, mut next, mut map) = (Objects::new(), Objects::new(), HandleMap::new());
    let hero = level.create(()).unwrap();
    let [fan, other] =
        [hero, Handle::DANGLING].map(|it| next.create(Aim { at: vec![it] }).unwrap());
    next.resource_mut::<Camera>().0 = hero;
    let moved = level.transfer(hero, &mut next, &mut map).unwrap();
    next.catch_up::<Net>();
    next.remap(&map);
    assert_eq!(next.get::<Aim>(fan).unwrap().at, [moved]);
    assert_eq!(next.get::<Aim>(other).unwrap().at, [Handle::DANGLING]);
    assert_eq!(next.resource::<Camera>().0, moved);
    assert!(next.changes::<Net, Aim>().eq([partwise::Change::Changed(fan)]));
}
