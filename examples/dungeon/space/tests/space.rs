//! The module in the smallest game that includes it.

use dungeon_space::{Dice, Direction, Explored, Explorer, Map, Sight, Solid, Space, Tile, Walk};
use partwise::prelude::*;

register_components! { struct Cave { objects: 10, include: [Space] } }

fn cave(rows: &[&str]) -> (ObjectManager<Cave>, Schedule<Cave>) {
    let (mut objects, mut schedule) = (ObjectManager::<Cave>::new(), Schedule::new());
    *objects.resource_mut() = Map(rows.iter().map(|row| row.to_string()).collect());
    dungeon_space::add_systems(&mut schedule);
    (objects, schedule)
}

#[test]
fn of_two_walkers_to_one_tile_the_first_gets_it_and_rock_stops_both() {
    let (mut objects, _) = cave(&["..."]);
    let walkers = [0, 2].map(|x| objects.create((Tile(x, 0), Solid)).unwrap());
    objects.run(|mut commands: Commands<Cave>| {
        commands.send(walkers[0], Walk(Direction::East));
        commands.send(walkers[1], Walk(Direction::West));
        commands.publish(Walk(Direction::North));
    });
    assert_eq!(walkers.map(|it| *objects.get::<Tile>(it).unwrap()), [Tile(1, 0), Tile(2, 0)]);
}

#[test]
fn sight_ends_at_rock_and_at_its_range() {
    let (mut objects, mut schedule) = cave(&[".#......"]);
    let viewer = objects.create((Tile(2, 0), Sight::new(3))).unwrap();
    schedule.run(&mut objects, 0.0);
    let sight = objects.get::<Sight>(viewer).unwrap();
    assert_eq!(Vec::from_iter((0..8).filter(|&x| sight.sees(Tile(x, 0)))), [1, 2, 3, 4, 5]);
    assert!(objects.resource::<Explored>().0.is_empty());
}

#[test]
fn only_those_who_moved_look_again() {
    let (mut objects, mut schedule) = cave(&["..#.."]);
    let still = objects.create((Tile(0, 0), Sight::new(9))).unwrap();
    let mover = objects.create((Tile(1, 0), Sight::new(9), Solid, Explorer)).unwrap();
    schedule.run(&mut objects, 0.0);
    assert!(!objects.resource::<Explored>().0.contains(&Tile(4, 0)));

    *objects.resource_mut() = Map(vec![".....".into()]);
    objects.send(mover, Walk(Direction::East));
    schedule.run(&mut objects, 0.0);
    let sees_the_end = |viewer| objects.get::<Sight>(viewer).unwrap().sees(Tile(4, 0));
    assert_eq!([still, mover].map(sees_the_end), [false, true]);
    assert!(objects.resource::<Explored>().0.contains(&Tile(4, 0)));
}

#[test]
fn every_room_can_be_reached_from_the_first() {
    for seed in 0..20 {
        let (map, rooms) = dungeon_space::dig(&mut Dice(seed));
        assert_eq!(rooms.len(), 8);
        for room in &rooms {
            assert!(map.route(rooms[0][0], |tile| tile == room[0]).is_some(), "seed {seed}");
        }
    }
}
