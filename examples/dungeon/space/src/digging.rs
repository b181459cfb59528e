use std::collections::BTreeSet;

use crate::{Dice, Map, Tile};

const ROOMS_ACROSS: i32 = 4;
const ROOMS_DOWN: i32 = 2;

/// Digs eight rooms, and a corridor from each to the next. Returns the map and each room's tiles.
pub fn dig(dice: &mut Dice) -> (Map, Vec<Vec<Tile>>) {
    let plots = Tile(0, 0).rectangle(Tile(ROOMS_ACROSS - 1, ROOMS_DOWN - 1));
    let mut rooms: Vec<_> = plots.map(|plot| room(plot, dice)).collect();
    // The lower row runs backward, so that each room lies beside the next.
    rooms[ROOMS_ACROSS as usize..].reverse();

    let mut floor: BTreeSet<_> = rooms.iter().flatten().copied().collect();
    let doors: Vec<_> = rooms.iter().filter_map(|room| dice.pick(room)).collect();
    for (&from, &to) in doors.iter().zip(doors.iter().cycle().skip(1)) {
        let bend = Tile(to.0, from.1);
        floor.extend(from.rectangle(bend).chain(bend.rectangle(to)));
    }

    let cell = |tile| if floor.contains(&tile) { '.' } else { '#' };
    let row = |y| (0..Map::WIDTH).map(|x| cell(Tile(x, y))).collect();
    let first = dice.roll(0..=ROOMS_ACROSS * ROOMS_DOWN - 1);
    rooms.rotate_left(first as usize);
    (Map((0..Map::HEIGHT).map(row).collect()), rooms)
}

fn room(plot: Tile, dice: &mut Dice) -> Vec<Tile> {
    let (width, height) = (Map::WIDTH / ROOMS_ACROSS, Map::HEIGHT / ROOMS_DOWN);
    let (left, top) = (plot.0 * width, plot.1 * height);
    let near = Tile(left + dice.roll(1..=4), top + dice.roll(1..=3));
    let far = Tile(left + width - dice.roll(2..=5), top + height - dice.roll(1..=3));
    near.rectangle(far).collect()
}
