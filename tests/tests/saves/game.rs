//! A game with one of everything that a save holds. The fixtures were saved from it, so its types
//! keep their names and fields.

use std::fmt::Write;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use partwise::Name;
use partwise::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub x: f32,
    pub y: f32,
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(requires(Position))]
pub struct Velocity(pub i32);

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mood {
    Calm,
    Chasing(Handle),
    Singing { song: String },
}

/// So rare that its index is paged.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(capacity = 3)]
pub struct Crown;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Hook {
    Assemble,
    Resume,
    Suspend,
    Disassemble,
    Update,
}

/// Logs its hooks, and panics once in the one that it trips on.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Actor {
    pub trips_on: Option<Hook>,
}

impl Actor {
    fn note(&mut self, cx: &mut Context<Game>, hook: Hook) {
        let line = format!("{hook:?} {}", cx.handle());
        cx.resource_mut::<Log>().0.push(line);
        if self.trips_on.take_if(|it| *it == hook).is_some() {
            resume_unwind(Box::new(hook));
        }
    }
}

impl Behaviour<Game> for Actor {
    fn assemble(&mut self, cx: &mut Context<Game>) {
        self.note(cx, Hook::Assemble);
    }

    fn resume(&mut self, cx: &mut Context<Game>) {
        self.note(cx, Hook::Resume);
    }

    fn suspend(&mut self, cx: &mut Context<Game>) {
        self.note(cx, Hook::Suspend);
    }

    fn disassemble(&mut self, cx: &mut Context<Game>) {
        self.note(cx, Hook::Disassemble);
    }

    fn update(&mut self, cx: &mut Context<Game>, _: f32) {
        self.note(cx, Hook::Update);
        if let Some(&Mood::Chasing(prey)) = cx.get::<Mood>(cx.handle()) {
            cx.destroy(prey);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Log(pub Vec<String>);

register_components! {
    pub struct Game {
        objects: 200,
        components: [#[packed] Position, Velocity, Mood, Crown, Actor, Name],
        groups: [(Position, Velocity)],
        resources: [Log],
    }
}

pub type Objects = ObjectManager<Game>;

pub fn at(x: f32) -> Position {
    Position { x, y: 0.1 }
}

/// Makes a change in which an actor may trip. Any other panic passes through.
pub fn despite_trips<T>(change: impl FnOnce() -> T) -> Option<T> {
    match catch_unwind(AssertUnwindSafe(change)) {
        Err(panic) if !panic.is::<Hook>() => resume_unwind(panic),
        result => result.ok(),
    }
}

pub fn take_log(objects: &mut Objects) -> Vec<String> {
    std::mem::take(&mut objects.resource_mut::<Log>().0)
}

/// All that the public API shows of a manager, found without saving it.
pub fn describe(objects: &Objects) -> String {
    let (mut text, tree) = (String::new(), objects.tree());
    for handle in objects.handles() {
        let children: Vec<_> = tree.children(handle).collect();
        let switches = (tree.is_allowed(handle), tree.is_running(handle));
        let types: Vec<_> = objects.components(handle).map(|it| it.name()).collect();
        writeln!(text, "{:?}", (handle, tree.parent(handle), children, switches, types)).unwrap();
    }
    macro_rules! pools {
        ($($type:ty),*) => {$(
            for (owner, value) in objects.owners::<$type>().zip(objects.all::<$type>()) {
                assert!(objects.contains(owner));
                assert!(std::ptr::eq(objects.get::<$type>(owner).unwrap(), value));
                let allowed = objects.is_component_allowed::<$type>(owner);
                let running = objects.is_component_running::<$type>(owner);
                assert_eq!(running, allowed && tree.is_running(owner));
                writeln!(text, "{owner} {value:?} {allowed}").unwrap();
            }
        )*};
    }
    pools!(Position, Velocity, Mood, Crown, Actor, Name);
    let moving: Vec<_> = objects.query::<(Handle, &Position, &Velocity)>().into_iter().collect();
    writeln!(text, "{moving:?}\n{:?}", objects.resource::<Log>()).unwrap();
    text
}

/// A small world that uses every part of the format.
pub fn scene() -> Objects {
    // No test can wait for a slot to reach its last generation, so the first one starts there.
    let worn = r#"{ "format": 1, "manager": 7, "pools": {}, "resources": {}, "objects": {
        "generations": "268435455", "free": "0", "spent": "",
        "children": "", "parents": "", "disallowed": "" } }"#;
    let mut objects: Objects = serde_json::from_str(worn).unwrap();
    let last = objects.create(()).unwrap();
    objects.destroy(last);

    let [rock, king, guard, page, ghost, sleeper, a, b, c, d] =
        [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0].map(|x| objects.create(at(x)).unwrap());
    objects.add_all(king, (Name::new("Þór 王"), Crown, Actor::default())).unwrap();
    objects.add_all(page, (Velocity(-4), Mood::Singing { song: "la \"la\"".into() })).unwrap();
    objects.add_all(guard, (Velocity(3), Mood::Chasing(rock), Actor::default())).unwrap();
    objects.add(rock, Mood::Calm).unwrap();
    for child in [page, guard, sleeper] {
        objects.set_parent(child, king).unwrap();
    }
    objects.set_component_allowed::<Velocity>(page, false).unwrap();
    objects.set_component_allowed::<Actor>(king, false).unwrap();
    objects.set_allowed(sleeper, false).unwrap();
    objects.create_child(sleeper, Actor::default()).unwrap();
    objects.destroy(d);
    objects.create(Name::new("reborn")).unwrap();
    objects.destroy_many(&[a, b, c]);
    objects.add(ghost, Actor { trips_on: Some(Hook::Disassemble) }).unwrap();
    assert_eq!(despite_trips(|| objects.destroy(ghost)), None);
    objects.set_dt(0.25);
    objects
}
