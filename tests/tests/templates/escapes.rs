//! Data that a layer would take for something else, and data that serde reads from a copy.

use std::collections::BTreeMap;

use partwise::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::{assert_errors, mistakes, part, value};

macro_rules! components {
    ($($item:item)*) => {$(#[component] #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)] $item)*};
}

components! {
    struct Grade { from: u32 }
    struct Grades(BTreeMap<String, Grade>);
    struct Aim(Option<Grade>);
    #[serde(tag = "kind")]
    enum Chest { Full { items: Vec<u8>, spare: Option<Vec<u8>>, coins: BTreeMap<String, u8>, lock: Option<u8> } }
    struct Rota { #[serde(flatten)] days: BTreeMap<u8, u8> }
}

register_components! { struct Game { objects: 8, components: [Grades, Aim, Chest, Rota] } }

fn grades(all: &[(&str, u32)]) -> Grades {
    Grades(all.iter().map(|&(name, from)| (name.into(), Grade { from })).collect())
}

fn load(text: &str) -> Templates<Game> {
    Templates::parse([("a.yaml", text)]).unwrap()
}

#[test]
fn a_key_that_ends_like_an_operator_has_a_spelling() {
    let templates = load("
A: { components: { Grades: { S+: { $is: { from: 98 } }, S: { from: 95 }, S-: { $is: { from: 92 } } } } }
B: { implements: A, components: { Grades: { S+: { from: 99 }, A+: { $is: { from: 90 } } } } }");
    assert_eq!(part(&templates, "A"), Some(grades(&[("S+", 98), ("S", 95), ("S-", 92)])));
    assert_eq!(
        part(&templates, "B"),
        Some(grades(&[("S+", 99), ("S", 95), ("S-", 92), ("A+", 90)]))
    );
}

#[test]
fn a_key_that_would_wipe_out_another_is_a_mistake_that_shows_the_spelling() {
    for (other, words) in [
        (
            "S+: { from: 98 }",
            "`S+` would overwrite the `from` of `S`; for a key of its own, write `S+: { $is: … }`",
        ),
        ("S-: { from: 92 }", "write `S-: { $is: … }`"),
    ] {
        let text = format!("A: {{ components: {{ Grades: {{ {other}, S: {{ from: 95 }} }} }} }}");
        assert_errors(&mistakes::<Game>(&[("a.yaml", &text)]), &[(1, words)]);
        let mut objects = ObjectManager::<Game>::new();
        let (song, layer) =
            (objects.create(grades(&[])).unwrap(), format!("{{ {other}, S: {{ from: 95 }} }}"));
        assert!(
            objects.edit(song, "Grades", &value(&layer)).unwrap_err().to_string().contains(words)
        );
    }
}

#[test]
fn a_plus_still_changes_what_is_inherited_or_aliased() {
    let templates = load(
        "
A: { components: { Grades: { S: &top { from: 95 } } } }
B: { implements: A, components: { Grades: { S+: { from: 96 }, A: *top, A+: { from: 90 } } } }",
    );
    assert_eq!(part(&templates, "B"), Some(grades(&[("S", 96), ("A", 90)])));
}

#[test]
fn data_with_such_keys_can_be_given_to_any_object() {
    let (mut objects, all) =
        (ObjectManager::<Game>::new(), grades(&[("Blood A+", 1), ("O", 2), ("O-", 3), ("-", 4)]));
    let original = objects.create(all.clone()).unwrap();
    let data = objects.data(original, "Grades").unwrap();
    for give in [ObjectManager::patch, ObjectManager::edit, ObjectManager::set] {
        let other = objects.create(grades(&[("O", 9)])).unwrap();
        give(&mut objects, other, "Grades", &data).unwrap();
        assert_eq!(objects.get(other), Some(&all));
    }
    assert_eq!(part(&load(&format!("A: {{ components: {{ Grades: {data} }} }}")), "A"), Some(all));
}

#[test]
fn data_spells_none_so_that_it_can_be_given_back() {
    let mut objects = ObjectManager::<Game>::new();
    let none = objects.create(Aim(None)).unwrap();
    let data = objects.data(none, "Aim").unwrap();
    assert_eq!(data, value("{ $is: null }"));
    for give in [ObjectManager::patch, ObjectManager::edit, ObjectManager::set] {
        let some = objects.create(Aim(Some(Grade { from: 1 }))).unwrap();
        give(&mut objects, some, "Aim", &data).unwrap();
        assert_eq!(objects.get(some), Some(&Aim(None)));
    }
    let text = "A: { components: { Aim: { from: 1 } } }\nB: { implements: A, components: { Aim: { $is: null } } }";
    assert_eq!(part(&load(text), "B"), Some(Aim(None)));
}

#[test]
fn empty_collections_and_numbers_as_keys_read_alike_where_serde_copies_the_data() {
    let templates = load(
        "A: { components: { Chest: { kind: Full, lock: , spare: , items: , coins: }, Rota: { 1: 2 } } }",
    );
    assert_eq!(
        part(&templates, "A"),
        Some(Chest::Full { items: vec![], spare: None, coins: [].into(), lock: None })
    );
    assert_eq!(part(&templates, "A"), Some(Rota { days: [(1, 2)].into() }));
}
