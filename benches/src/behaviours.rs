//! Updates, cues and the tree.

use partwise::prelude::*;
use workloads::library::{BASELINE, PARTWISE};
use workloads::scenes::{DT, extra, parent_of};
use workloads::{Checksum, Entry, shuffled};

use crate::scene::Position;

#[component]
pub struct Timer {
    pub elapsed: f32,
    pub rate: f32,
}

impl<R: Has<Self>> Behaviour<R> for Timer {
    fn update(&mut self, _: &mut Context<R>, dt: f32) {
        self.elapsed += self.rate * dt;
    }
}

#[component]
struct Walker {
    speed: f32,
}

impl Behaviour<Updates> for Walker {
    fn update(&mut self, cx: &mut Context<Updates>, dt: f32) {
        if let Some(position) = cx.get_mut::<Position>(cx.handle()) {
            position.0.x += self.speed * dt;
        }
    }
}

register_components! {
    struct Updates { objects: 100_000, components: [Timer, Walker, Position] }
}

#[inline(never)]
fn update(objects: &mut ObjectManager<Updates>) {
    objects.update(DT);
}

#[inline(never)]
fn update_timers_by_query(objects: &mut ObjectManager<Updates>) {
    for timer in objects.query_mut::<&mut Timer>() {
        timer.elapsed += timer.rate * DT;
    }
}

pub fn timers(size: usize) -> Vec<Entry> {
    let set_up = move || {
        let mut objects = ObjectManager::<Updates>::new();
        for number in 0..size {
            objects.create(Timer { elapsed: 0.0, rate: number as f32 }).expect("there is room");
        }
        objects
    };
    let entry = |library, run| {
        Entry::new(library, set_up, run, |objects| {
            Checksum::unordered(objects.all::<Timer>().iter().map(|timer| timer.elapsed))
        })
    };
    vec![
        entry(PARTWISE, |objects, _| update(objects)),
        entry(BASELINE, |objects, _| update_timers_by_query(objects)),
    ]
}

pub fn walkers(size: usize) -> Entry {
    let set_up = move || {
        let mut objects = ObjectManager::new();
        for number in 0..size as u32 {
            let parts = (Walker { speed: number as f32 }, Position(extra(number)));
            objects.create(parts).expect("there is room");
        }
        objects
    };
    Entry::new(
        PARTWISE,
        set_up,
        |objects, _| update(objects),
        |objects| {
            Checksum::unordered(objects.all::<Position>().iter().map(|position| position.0.x))
        },
    )
}

#[component]
pub struct Tally(pub u32);

pub struct Hit(pub u32);

#[derive(Default)]
pub struct Total(pub u32);

#[derive(Default)]
pub struct Paused(pub bool);

impl<R: partwise::Routes<Hit, Self>> Listener<R, Hit> for Tally {
    fn on_cue(&mut self, _: &mut Context<R>, hit: &Hit) {
        self.0 = self.0.wrapping_add(hit.0);
    }
}

register_components! {
    pub struct Tallies {
        objects: 10_000,
        components: [Tally],
        resources: [Total, Paused],
        cues: [Hit => [Tally]],
    }
}

/// Numbered tallies, and their handles in a seeded order.
pub type Tallied = (ObjectManager<Tallies>, Vec<Handle>);

pub fn tallies(count: usize) -> Tallied {
    let mut objects = ObjectManager::new();
    let create = |number| objects.create(Tally(number)).expect("there is room");
    let ids: Vec<_> = (0..count as u32).map(create).collect();
    (objects, shuffled(count, 0).into_iter().map(|index| ids[index]).collect())
}

fn number(objects: &ObjectManager<Tallies>, id: Handle) -> u64 {
    objects.get::<Tally>(id).expect("it has one").0.into()
}

pub fn digest((objects, ids): &mut Tallied) -> u64 {
    Checksum::of(ids.iter().map(|&id| number(objects, id)))
}

#[inline(never)]
fn send_to_each((objects, ids): &mut Tallied) {
    for (amount, &id) in (1..).zip(&*ids) {
        objects.send(id, Hit(amount));
    }
}

#[inline(never)]
fn publish((objects, _): &mut Tallied) {
    objects.publish(Hit(3));
}

pub fn sending(size: usize) -> Entry {
    Entry::new(PARTWISE, move || tallies(size), |scene, _| send_to_each(scene), digest)
}

pub fn publishing(size: usize) -> Entry {
    Entry::new(PARTWISE, move || tallies(size), |scene, _| publish(scene), digest)
}

#[inline(never)]
fn grow(objects: &mut ObjectManager<Tallies>, ids: &mut Vec<Handle>, size: u32) {
    ids.clear();
    ids.push(objects.create(Tally(0)).expect("there is room"));
    for number in 1..size {
        ids.push(
            objects.create_child(ids[parent_of(number)], Tally(number)).expect("there is room"),
        );
    }
}

#[inline(never)]
fn fell(objects: &mut ObjectManager<Tallies>, root: Handle) {
    objects.destroy(root);
}

pub fn tree(size: usize) -> Entry {
    Entry::new(
        PARTWISE,
        move || (ObjectManager::new(), Vec::new(), size as u32),
        |(objects, ids, size), _| {
            grow(objects, ids, *size);
            fell(objects, ids[0]);
        },
        |(objects, ids, size)| {
            grow(objects, ids, *size);
            let (mut checksum, tree) = (Checksum(objects.len() as u64), objects.tree());
            for &id in ids.iter().filter(|&&id| tree.children(id).next().is_some()) {
                checksum.add(Checksum::of(tree.children(id).map(|child| number(objects, child))));
            }
            fell(objects, ids[0]);
            checksum.0
        },
    )
}
