//! Pieces.

use partwise::HandleMap;
use partwise::prelude::*;
use workloads::library::{BASELINE, PARTWISE};
use workloads::{Entry, Form, encode};

use crate::carried::{Aim, Health, Position, Velocity};

register_components! { struct Level { objects: 101_000, components: [Position, Velocity, Health, Aim] } }
register_components! { struct Chunk { objects: 1_000, components: [Position, Velocity, Health, Aim] } }

/// A leader and its children.
const SQUAD: usize = 10;
/// How many objects are extracted.
const CARRIED: usize = 1_000;

trait Scene: Has<Position> + Has<Velocity> + Has<Health> + Has<Aim> {}
impl<R: Has<Position> + Has<Velocity> + Has<Health> + Has<Aim>> Scene for R {}

/// A manager of squads, and their leaders.
fn squads<R: Scene>(size: usize) -> (ObjectManager<R>, Vec<Handle>) {
    let mut objects = ObjectManager::new();
    let body = |n: usize| (Position(n as f32, 1.0, 2.0), Velocity(0.5, 0.0, 0.0), Health(n as u32));
    let squad = |first| {
        let leader = objects.create(body(first)).expect("there is room");
        for number in (first + 1..first + SQUAD).rev() {
            let member = objects.create_child(leader, body(number)).expect("there is room");
            objects.add(leader, Aim(member)).expect("there is room");
        }
        leader
    };
    let leaders = (0..size).step_by(SQUAD).map(squad).collect();
    (objects, leaders)
}

fn health<R: Scene>(objects: &ObjectManager<R>, leaders: &[Handle]) -> u64 {
    let all = leaders.iter().flat_map(|&it| objects.parts_in_children::<Health>(it));
    all.map(|(_, health)| u64::from(health.0)).sum()
}

pub(crate) fn entries(size: usize) -> Vec<Entry> {
    vec![extracting(size), saving_a_chunk()]
}

/// A level, the leaders that are carried, another level, and the leaders that they became.
struct Levels {
    source: ObjectManager<Level>,
    leaders: Vec<Handle>,
    other: ObjectManager<Level>,
    map: HandleMap,
    made: Vec<Handle>,
    buffer: Vec<u8>,
}

impl Levels {
    fn new(size: usize) -> Self {
        let ((source, mut leaders), (other, _)) = (squads(size), squads(size));
        leaders.truncate(CARRIED / SQUAD);
        Self {
            source,
            leaders,
            other,
            map: HandleMap::new(),
            made: Vec::new(),
            buffer: vec![0; 64 * CARRIED],
        }
    }

    /// Undoes a pass.
    fn reset(&mut self) {
        self.made.drain(..).for_each(|made| assert!(self.other.destroy(made)));
        self.map = HandleMap::new();
    }

    fn checksum(&mut self) -> u64 {
        health(&self.other, &self.made)
    }
}

fn extracting(size: usize) -> Entry {
    #[inline(never)]
    fn extract_and_apply(it: &mut Levels, _: Form) {
        let len = encode(&it.source.extract(&it.leaders), &mut it.buffer);
        let input = &mut postcard::Deserializer::from_bytes(&it.buffer[..len]);
        it.other.apply(input, &mut it.map).expect("it fits");
        it.made.extend(it.leaders.iter().filter_map(|&leader| it.map.get(leader)));
    }
    Entry::prepared(
        PARTWISE,
        move || Levels::new(size),
        Levels::reset,
        extract_and_apply,
        Levels::checksum,
    )
}

fn saving_a_chunk() -> Entry {
    type State = ((ObjectManager<Chunk>, Vec<Handle>), Option<ObjectManager<Chunk>>, Vec<u8>);

    #[inline(never)]
    fn save_and_load(((source, _), loaded, buffer): &mut State, _: Form) {
        let len = encode(source, buffer);
        *loaded = postcard::from_bytes(&buffer[..len]).ok();
    }
    let set_up = || (squads(CARRIED), None, vec![0; 64 * CARRIED]);
    let checksum =
        |((_, leaders), loaded, _): &mut State| loaded.as_ref().map_or(0, |it| health(it, leaders));
    Entry::prepared(BASELINE, set_up, |it| it.1 = None, save_and_load, checksum)
}
