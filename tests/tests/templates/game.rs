//! The registry and the helpers that most of these tests share.

use std::collections::BTreeMap;
use std::fmt::Debug;

use partwise::prelude::*;
use partwise::{DataError, Name, Value};
use serde::{Deserialize, Serialize};

#[component(alias = "Hp")]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Health {
    #[serde(alias = "limit")]
    pub max: u32,
    pub regen: f32,
}

impl Default for Health {
    fn default() -> Self {
        Self { max: 10, regen: 0.1 }
    }
}

#[component]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tags {
    pub list: Vec<String>,
    pub stats: BTreeMap<String, i32>,
}

#[component]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sword;

/// It has no `Default`.
#[component]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub x: f32,
    pub y: f32,
}

#[component(requires(Position))]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Speed(pub f32);

#[component]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub text: String,
    pub shown: bool,
    pub note: Option<String>,
}

#[component]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Loot {
    pub drops: Vec<Prize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prize {
    pub item: String,
    pub count: u8,
}

#[component]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Store(pub BTreeMap<String, Value>);

#[component]
#[derive(Clone, Default)]
pub struct Opaque;

#[component]
#[derive(Default, Serialize, Deserialize)]
pub struct Unique;

register_components! {
    pub struct Game {
        objects: 5_000,
        components: [Name, Health, Tags, Sword = 3, Position, Speed, Label, Loot, Store, Opaque, Unique],
        retired: ["Mana"],
    }
}

pub fn yaml(text: &str) -> Templates<Game> {
    Templates::parse([("test.yaml", text)]).unwrap()
}

/// The component `T` of the template with this name.
pub fn part<T: Clone + 'static, R: Has<T>>(templates: &Templates<R>, name: &str) -> Option<T> {
    let mut objects = ObjectManager::<R>::new();
    let handle = objects.spawn(&templates.get(name).unwrap()).unwrap();
    objects.get::<T>(handle).cloned()
}

pub fn value(text: &str) -> Value {
    text.parse().unwrap()
}

pub fn mistakes<R: Registry>(files: &[(&str, &str)]) -> Vec<DataError> {
    Templates::<R>::parse(files.iter().copied()).unwrap_err().into_iter().collect()
}

/// Asserts that there are just these errors, each on its line and with its words.
#[track_caller]
pub fn assert_errors(errors: &[DataError], expected: &[(usize, &str)]) {
    let printed = errors.iter().map(|error| format!("\n{error}")).collect::<String>();
    assert_eq!(errors.len(), expected.len(), "{printed}");
    for (error, &(line, words)) in errors.iter().zip(expected) {
        let is_right = error.line().unwrap_or(0) == line && error.message().contains(words);
        assert!(is_right, "expected {words:?} on line {line}:{printed}");
    }
}

#[track_caller]
pub fn assert_refused(text: &str, expected: &[(usize, &str)]) {
    assert_errors(&mistakes::<Game>(&[("test.yaml", text)]), expected);
}

#[track_caller]
pub fn assert_part<T: Clone + Debug + PartialEq + 'static>(text: &str, name: &str, expected: T)
where
    Game: Has<T>,
{
    assert_eq!(part::<T, Game>(&yaml(text), name), Some(expected));
}
