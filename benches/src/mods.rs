//! Loading mods, refreshing living objects, and finding objects by the names of their components.

use std::fs;
use std::hint::black_box;
use std::path::PathBuf;

use partwise::prelude::*;
use partwise::{FromTemplate, Value};
use serde::{Deserialize, Serialize};
use workloads::library::{BASELINE, PARTWISE};
use workloads::{Checksum, Entry};

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Health {
    now: u32,
    max: u32,
}

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Place {
    x: f32,
    y: f32,
}

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Tags(Vec<String>);

register_components! {
    struct Game { objects: 100_000, components: [FromTemplate, Health, Place, Tags] }
}

const KINDS: usize = 50;
/// The first kinds, which implement `Monster`.
const MONSTERS: usize = 3;

fn kinds(monster_health: u32) -> Templates<Game> {
    let mut text =
        format!("Monster: {{ components: {{ Health: {{ max: {monster_health} }} }} }}\n");
    text.extend((0..KINDS).map(|kind| match kind {
        ..MONSTERS => format!("K{kind}: {{ implements: Monster, components: {{ Place: }} }}\n"),
        _ if kind % 5 == 0 => {
            format!("K{kind}: {{ components: {{ Health: , Place: , Tags: }} }}\n")
        }
        _ => format!("K{kind}: {{ components: {{ Health: , Place: }} }}\n"),
    }));
    Templates::parse([("kinds.yaml", text)]).expect("the templates are right")
}

struct Scene {
    objects: ObjectManager<Game>,
    monsters: Vec<Handle>,
    /// The set that the objects follow, and the one that they are to follow next, with the monsters' health.
    sets: [(Templates<Game>, u32); 2],
    found: u64,
}

impl Scene {
    fn new(size: usize, next_health: u32) -> Self {
        let (sets, mut objects) =
            ([1, next_health].map(|it| (kinds(it), it)), ObjectManager::new());
        let mut monsters = Vec::new();
        for kind in (0..KINDS).cycle().take(size) {
            let template = sets[0].0.get(&format!("K{kind}")).expect("it is listed");
            let object = objects.spawn(&template).expect("there is room");
            monsters.extend((kind < MONSTERS).then_some(object));
        }
        Self { objects, monsters, sets, found: 0 }
    }

    #[inline(never)]
    fn refresh(&mut self) {
        black_box(self.objects.refresh(&self.sets[0].0, &self.sets[1].0).expect("all fits"));
        self.sets.reverse();
    }

    #[inline(never)]
    fn edit(&mut self) {
        let value = Value::from_iter([("max", self.sets[1].1)]);
        for &monster in &self.monsters {
            self.objects.edit(monster, "Health", &value).expect("it has one");
        }
        self.sets.reverse();
    }

    /// The least that tells which template each object is from.
    #[inline(never)]
    fn glance(&mut self) {
        let marks = self.objects.query::<&FromTemplate>();
        black_box(marks.into_iter().filter(|mark| mark.template() == "Monster").count());
    }

    #[inline(never)]
    fn match_by_name(&mut self) {
        let [health, place, tags] = ["Health", "Place", "Tags"]
            .map(|it| Game::factory(black_box(it)).expect("it is listed"));
        self.found = self
            .objects
            .matching(&[health, place], &[tags])
            .map(|it| it.to_bits() as u32 as u64)
            .sum();
    }

    #[inline(never)]
    fn match_by_type(&mut self) {
        let query = self.objects.query::<(Handle, &Health, &Place)>().without::<Tags>();
        self.found = query.into_iter().map(|it| it.0.to_bits() as u32 as u64).sum();
    }

    fn checksum(&mut self) -> u64 {
        Checksum::of(
            self.objects.all::<Health>().iter().map(|it| it.max.into()).chain([self.found]),
        )
    }
}

pub fn refreshing(size: usize) -> Vec<Entry> {
    let scene = move || Scene::new(size, 2);
    vec![
        Entry::new(PARTWISE, scene, |scene, _| scene.refresh(), Scene::checksum),
        Entry::new(BASELINE, scene, |scene, _| scene.edit(), Scene::checksum),
    ]
}

/// The second set is loaded from the same text, and may have one more source that no object is from.
pub fn refreshing_nothing(size: usize, has_more: bool) -> Vec<Entry> {
    let scene = move || {
        let mut scene = Scene::new(size, 1);
        if has_more {
            scene.sets[1].0.extend([("more.yaml", "Unused:")]).expect("it is right");
        }
        scene
    };
    vec![
        Entry::new(PARTWISE, scene, |scene, _| scene.refresh(), Scene::checksum),
        Entry::new(BASELINE, scene, |scene, _| scene.glance(), Scene::checksum),
    ]
}

pub fn matching(size: usize) -> Vec<Entry> {
    let scene = move || Scene::new(size, 1);
    vec![
        Entry::new(PARTWISE, scene, |scene, _| scene.match_by_name(), Scene::checksum),
        Entry::new(BASELINE, scene, |scene, _| scene.match_by_type(), Scene::checksum),
    ]
}

/// A base game, and mods of which each patches its template and adds an heir of it.
struct Mods {
    folder: tempfile::TempDir,
    mods: Vec<PathBuf>,
    per_load: usize,
    loaded: Vec<Templates<Game>>,
}

impl Mods {
    fn new(count: usize, per_load: usize) -> Self {
        let folder = tempfile::tempdir().expect("there is a folder for temporary files");
        let write = |name: &str, text: &str| {
            let path = folder.path().join(name);
            fs::create_dir(&path)
                .and_then(|()| fs::write(path.join("a.yaml"), text))
                .expect("it can be written");
            path
        };
        write("base", "Rat: { components: { Tags: , Health: } }");
        let mods = (0..count).map(|it| {
            let patch = format!("Rat: {{ patch: true, components: {{ Tags: {{ '+': [t{it}] }} }} }}");
            write(&it.to_string(), &format!("{patch}\nM{it}: {{ implements: Rat, components: {{ Health: {{ max: {it} }} }} }}"))
        });
        let mods = mods.collect();
        Self { folder, mods, per_load, loaded: Vec::new() }
    }

    #[inline(never)]
    fn load(&mut self) {
        let base = self.folder.path().join("base");
        let load =
            |mods| Templates::load_all([&base].into_iter().chain(mods)).expect("they are right");
        self.loaded.extend(self.mods.chunks(self.per_load).map(load));
    }
}

pub fn tenfold(size: usize) -> Vec<Entry> {
    let entry = |library, per_load| {
        Entry::prepared(
            library,
            move || Mods::new(size, per_load),
            |mods| mods.loaded.clear(),
            |mods, _| mods.load(),
            |mods| {
                let rats = mods.loaded.iter().map(|set| set.get("Rat").expect("it is there"));
                rats.map(|rat| rat.get::<Tags>().expect("it has them").0.len() as u64).sum()
            },
        )
    };
    vec![entry(PARTWISE, size), entry(BASELINE, size / 10)]
}
