//! The small game that the examples are played in.

pub use partwise::prelude::*;
use partwise_tests::ledger::Token;
pub use partwise_tests::model::{Refusal, record_failure, take_failures};

#[component]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position(pub i32);

#[component(requires(Position))]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Velocity(pub i32);

#[component]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Health(pub i32);

#[component]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frozen;

/// There is room for two.
#[component(capacity = 2)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crown(pub i32);

/// The ledger counts these.
#[component(capacity = 4)]
#[derive(Clone, Debug, Default)]
pub struct Loot(#[allow(dead_code, reason = "only its drop matters")] Token);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score(pub i32);

register_components! {
    pub struct Game {
        objects: 100,
        components: [Position, Velocity, #[packed] Health, Frozen, Crown, Loot],
        groups: [(Position, Velocity)],
        resources: [Score],
    }
}

pub type Objects = ObjectManager<Game>;

/// A manager with one object for each of these healths.
pub fn with_healths<const N: usize>(healths: [i32; N]) -> (Objects, [Handle; N]) {
    let mut objects = Objects::new();
    let handles = healths.map(|health| objects.create(Health(health)).unwrap());
    (objects, handles)
}

pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}
