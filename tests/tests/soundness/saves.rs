//! Serde impls that panic or fail, and a registry that shows a save the wrong types.

use partwise_tests::ledger::{Token, alive, with_fuse};
use partwise_tests::panics::{planned, survive};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::game::*;
use crate::registries::{Forged, Plain};

/// Saved as its number.
#[component]
#[derive(Clone, Default)]
struct Fickle(u8, Token);

const FAILS_TO_LOAD: u8 = 101;
const PANICS_TO_LOAD: u8 = 102;
const PANICS_TO_SAVE: u8 = 103;

impl Serialize for Fickle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        assert!(self.1.is_alive());
        if self.0 == PANICS_TO_SAVE { planned() } else { serializer.serialize_u8(self.0) }
    }
}

impl<'de> Deserialize<'de> for Fickle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u8::deserialize(deserializer)? {
            FAILS_TO_LOAD => Err(serde::de::Error::custom("not today")),
            PANICS_TO_LOAD => planned(),
            number => Ok(fickle(number)),
        }
    }
}

register_components! { struct Saved { objects: 8, components: [Fickle], resources: [Fickle] } }

fn fickle(number: u8) -> Fickle {
    Fickle(number, Token::default())
}

/// The last number is the resource's.
fn holding([numbers @ .., resource]: [u8; 4]) -> ObjectManager<Saved> {
    let mut objects = ObjectManager::<Saved>::new();
    assert!(numbers.into_iter().all(|number| objects.create(fickle(number)).is_ok()));
    objects.resource_mut::<Fickle>().0 = resource;
    objects
}

fn with_one(number: u8, place: usize) -> [u8; 4] {
    std::array::from_fn(|at| if at == place { number } else { 1 })
}

fn load(save: &str) -> serde_json::Result<ObjectManager<Saved>> {
    serde_json::from_str(save)
}

#[test]
fn a_value_that_fails_or_panics_in_a_load_leaves_those_before_it_dropped_once() {
    for place in 0..4 {
        let save = |number| serde_json::to_string(&holding(with_one(number, place))).unwrap();
        assert!(load(&save(FAILS_TO_LOAD)).unwrap_err().to_string().contains("not today"));
        assert!(survive(|| load(&save(PANICS_TO_LOAD))).is_none());
        assert_eq!(alive(), 0);
    }
}

#[test]
fn a_drop_that_panics_in_a_load_leaves_each_value_dropped_once() {
    for (place, successes) in [(2, 0), (2, 1), (2, 2), (3, 1), (4, 0)] {
        let save = serde_json::to_string(&holding(with_one(FAILS_TO_LOAD, place))).unwrap();
        assert!(with_fuse(Some(successes), || load(&save)).is_none());
        assert_eq!(alive(), 0);
    }
}

#[test]
fn a_value_that_panics_in_a_save_leaves_the_manager_as_it_was() {
    let objects = holding(with_one(PANICS_TO_SAVE, 1));
    assert!(survive(|| serde_json::to_string(&objects)).is_none());
    assert!(objects.all::<Fickle>().iter().map(|it| it.0).eq([1, PANICS_TO_SAVE, 1]));
    assert_eq!(alive(), 4);
}

#[test]
fn a_registry_that_visits_the_wrong_type_neither_saves_nor_loads() {
    #[derive(Component, Serialize)]
    #[component(name = "Text")]
    struct Address(u64);
    register_components! { struct Honest { objects: 4, components: [Address] } }

    let mut forged = ObjectManager::<Forged<Plain>>::new();
    forged.create(pair(7)).unwrap();
    assert_panics("disagree", || serde_json::to_string(&forged));

    let mut honest = ObjectManager::<Honest>::new();
    honest.create(Address(1)).unwrap();
    let save = serde_json::to_string(&honest).unwrap();
    assert_panics("disagree", || serde_json::from_str::<ObjectManager<Forged<Plain>>>(&save));
}

#[cfg(feature = "templates")]
#[test]
fn a_registry_that_visits_the_wrong_type_neither_shows_nor_patches_a_value() {
    let mut objects = ObjectManager::<Forged<Plain>>::new();
    let (full, empty) = (objects.create(pair(7)).unwrap(), objects.create(()).unwrap());
    assert_panics("disagree", || objects.data(full, "Text"));
    for handle in [full, empty] {
        assert_panics("disagree", || objects.patch(handle, "Text", &"1".parse().unwrap()));
    }
    assert_eq!(objects.all::<Text>(), [pair(7).0]);
}

#[cfg(feature = "templates")]
#[test]
fn a_clone_that_panics_in_a_spawn_leaves_no_object_and_no_value() {
    let text = "A: { components: { Fickle: 1 }, children: { b: { components: { Fickle: 2 } } } }";
    let template = Templates::<Saved>::parse([("a.yaml", text)]).unwrap().get("A").unwrap();
    let mut objects = ObjectManager::<Saved>::new();
    let before = alive();
    for successes in 0..2 {
        let queue = |mut commands: Commands<Saved>| commands.spawn(&template);
        assert!(with_fuse(Some(successes), || objects.run(queue)).is_none());
        assert!(with_fuse(Some(successes), || objects.spawn_with(&template, fickle(3))).is_none());
        assert_eq!((objects.len(), alive()), (0, before));
    }
    assert_eq!(std::iter::from_fn(|| objects.spawn(&template).ok()).count(), 4);
}
