//! Copying, spawning, transferring and building. A row's size is that of one subtree.

use partwise::prelude::*;
use partwise::{HandleMap, ObjectBuilder, Template};
use serde_json::{Map, json};
use workloads::library::{BASELINE, PARTWISE};
use workloads::{CARRIED, Entry, Form, Work};

use crate::carried::{Aim, Health, Position, Velocity};

register_components! { struct Level { objects: 2 * CARRIED, components: [Position, Velocity, Health, Aim] } }

type Objects = ObjectManager<Level>;

/// A manager with the subtrees to carry, and room for a pass's worth more here and in another.
struct Levels {
    size: usize,
    source: Objects,
    roots: Vec<Handle>,
    other: Objects,
    map: HandleMap,
    template: Template<Level>,
    builder: ObjectBuilder<Level>,
    made: Vec<Handle>,
}

fn body() -> (Position, Velocity, Health) {
    (Position(0.0, 1.0, 2.0), Velocity(0.5, 0.0, 0.0), Health(7))
}

fn subtree(objects: &mut Objects, size: usize) -> Handle {
    let root = objects.create(body()).expect("it fits");
    objects.add(root, Aim(root)).expect("it fits");
    (1..size).for_each(|_| _ = objects.create_child(root, (body(), Aim(root))).expect("it fits"));
    root
}

fn template(size: usize) -> Template<Level> {
    let (position, velocity, health) = body();
    let object = |aim| json!({ "components": { "Position": position, "Velocity": velocity, "Health": health, "Aim": aim } });
    let mut root = object(".");
    root["children"] = Map::from_iter((1..size).map(|it| (format!("c{it}"), object("..")))).into();
    let templates = Templates::parse([("squad.json", json!({ "Squad": root }).to_string())]);
    templates.and_then(|it| it.get("Squad")).expect("it is valid")
}

impl Levels {
    fn new(size: usize) -> Self {
        let mut source = Objects::new();
        let roots = (0..CARRIED / size).map(|_| subtree(&mut source, size)).collect();
        let (other, map, builder, made) = Default::default();
        Self { size, source, roots, other, map, template: template(size), builder, made }
    }

    /// Undoes a pass.
    fn reset(&mut self) {
        self.other.clear();
        self.source.destroy_many(&self.made);
        self.made.clear();
        for root in &mut self.roots {
            if !self.source.contains(*root) {
                *root = subtree(&mut self.source, self.size);
            }
        }
    }

    /// Counts the new objects that aim at their own root.
    fn checksum(&mut self) -> u64 {
        let aims = |root| [&self.source, &self.other].map(|it| it.parts_in_children::<Aim>(root));
        let own = self
            .made
            .iter()
            .map(|&root| aims(root).into_iter().flatten().filter(|it| it.1.0 == root).count());
        own.sum::<usize>() as u64
    }
}

macro_rules! each_subtree {
    ($($name:ident: |$it:ident, $root:pat_param| $carry:expr;)*) => {$(
        #[inline(never)]
        fn $name($it: &mut Levels, _: Form) {
            $it.made.extend($it.roots.iter().map(|&$root| $carry));
        }
    )*};
}

each_subtree! {
    by_hand: |it, _| subtree(&mut it.source, it.size);
    duplicate: |it, root| it.source.duplicate(root).expect("it fits");
    spawn: |it, _| it.source.spawn(&it.template).expect("it fits");
    transfer: |it, root| it.source.transfer(root, &mut it.other, &mut it.map).expect("it fits");
}

#[inline(never)]
fn build(it: &mut Levels, _: Form) {
    for _ in 0..CARRIED {
        let (position, velocity, health) = body();
        it.other.build(it.builder.add(position).add(velocity).add(health)).expect("it fits");
    }
}

pub(crate) fn entries(work: Work, size: usize) -> Vec<Entry> {
    let entry = |library, pass| {
        Entry::prepared(library, move || Levels::new(size), Levels::reset, pass, Levels::checksum)
    };
    let count = |it: &mut Levels| it.other.count::<Health>() as u64;
    match work {
        Work::Duplicate => vec![entry(PARTWISE, duplicate), entry(BASELINE, by_hand)],
        Work::SpawnTree => vec![entry(PARTWISE, spawn), entry(BASELINE, by_hand)],
        Work::Transfer => vec![entry(PARTWISE, transfer), entry(BASELINE, duplicate)],
        _ => vec![Entry::prepared(PARTWISE, || Levels::new(1), Levels::reset, build, count)],
    }
}
