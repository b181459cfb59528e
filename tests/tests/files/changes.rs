//! A file that is read by a later version of its types.

use partwise::file::ErrorKind::Value;
use partwise::file::{Error, from_bytes, to_bytes};
use partwise::prelude::*;
use serde::{Deserialize, Serialize};

use crate::assert_refused;

fn old_save() -> Vec<u8> {
    #[derive(Serialize)]
    #[expect(dead_code, reason = "it gives `Mage` its number")]
    enum Class {
        Knight,
        Mage,
    }
    #[derive(Component, Serialize)]
    struct Stats {
        health: u32,
        mana: u32,
        class: Class,
    }
    register_components! { struct Old { objects: 1, components: [Stats] } }

    let mut objects = ObjectManager::<Old>::new();
    objects.create(Stats { health: 300, mana: 4, class: Class::Mage }).ok().unwrap();
    to_bytes(&objects).unwrap()
}

/// Reads the old save with these fields in `Stats`, and prints the value.
macro_rules! read_as {
    ($($fields:tt)*) => {{
        #[derive(Component, Debug, Deserialize)]
        #[allow(dead_code, reason = "the fields are only printed")]
        struct Stats { $($fields)* }
        register_components! { struct New { objects: 1, components: [Stats] } }

        let objects: Result<ObjectManager<New>, Error> = from_bytes(&old_save());
        objects.map(|objects| format!("{:?}", objects.all::<Stats>()[0]))
    }};
}

#[test]
fn reordered_fields_and_variants_keep_their_values() {
    #[derive(Debug, Deserialize)]
    enum Class {
        Archer,
        Knight,
        Mage,
    }
    let stats = read_as!(class: Class, mana: u32, health: u32);
    assert_eq!(stats.unwrap(), "Stats { class: Mage, mana: 4, health: 300 }");
}

#[test]
fn a_removed_field_is_passed_over() {
    assert_eq!(read_as!(mana: u32).unwrap(), "Stats { mana: 4 }");
}

#[test]
fn an_added_field_has_its_default_or_is_named() {
    let stats = read_as!(#[serde(default)] luck: u32, health: u32);
    assert_eq!(stats.unwrap(), "Stats { luck: 0, health: 300 }");
    let cause = "`Stats` can't be read: missing field `luck`";
    assert_refused(read_as!(luck: u32, health: u32), Value, cause);
}

#[test]
fn a_renamed_field_needs_its_alias() {
    assert_eq!(read_as!(#[serde(alias = "mana")] magic: u32).unwrap(), "Stats { magic: 4 }");
    assert_refused(read_as!(magic: u32), Value, "missing field `magic`");
}

#[test]
fn a_number_keeps_its_value_in_another_type_or_is_refused() {
    assert_eq!(read_as!(health: i64, mana: f32).unwrap(), "Stats { health: 300, mana: 4.0 }");
    assert_refused(read_as!(health: u8), Value, "`Stats` can't be read: invalid value");
    assert_refused(read_as!(health: String), Value, "`Stats` can't be read: invalid type");
}

#[test]
fn a_removed_variant_is_named() {
    #[derive(Debug, Deserialize)]
    enum Class {
        Knight,
        Archer,
    }
    assert_refused(read_as!(class: Class), Value, "unknown variant `Mage`");
}

#[test]
fn a_removed_type_is_named_unless_it_is_retired() {
    #[derive(Component, Serialize, Deserialize)]
    struct Other;
    register_components! { struct Without { objects: 1, components: [Other] } }
    register_components! { struct Retired { objects: 1, components: [Other], retired: ["Stats"] } }

    let refusal = from_bytes::<ObjectManager<Without>>(&old_save());
    assert_refused(refusal, Value, "has the component `Stats`, which is ");
    assert_eq!(from_bytes::<ObjectManager<Retired>>(&old_save()).unwrap().len(), 1);
}
