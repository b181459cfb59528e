//! `version` and `load_with`.

use partwise::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::Health;

#[derive(Component, Serialize, Deserialize)]
#[component(requires(Health))]
struct Body(u32);

#[derive(Component, Serialize, Deserialize)]
#[component(name = "Body")]
struct OldBody(u32);

register_components! { struct Old { objects: 9, components: [OldBody] } }
register_components! { struct New { objects: 9, version: 2, components: [Body, Health] } }

fn old_save() -> (serde_json::Value, Handle) {
    let mut old = ObjectManager::<Old>::new();
    let hero = old.create(OldBody(7)).unwrap();
    (serde_json::to_value(&old).unwrap(), hero)
}

#[test]
fn a_migration_runs_before_requires_is_checked() {
    let (save, hero) = old_save();
    let refusal = ObjectManager::<New>::load_with(&save, |_, _| Ok(())).unwrap_err();
    assert!(refusal.to_string().starts_with("`Body` requires `Health`"), "{refusal}");
    let objects = ObjectManager::<New>::load_with(&save, |version, objects| {
        objects.add(hero, Health(version + 10))?;
        Ok(())
    });
    assert_eq!(objects.unwrap().get::<Health>(hero), Some(&Health(10)));
}

#[test]
fn a_migrations_error_comes_back() {
    let error = ObjectManager::<New>::load_with(old_save().0, |_, _| Err("too old".into()));
    assert_eq!(error.unwrap_err().to_string(), "the save of version 0 can't be migrated: too old");
}

#[test]
fn the_version_is_saved_and_a_newer_one_is_refused_before_any_value_is_read() {
    let mut new = ObjectManager::<New>::new();
    new.create(Health(1)).unwrap();
    let (bytes, mut seen) = (postcard::to_allocvec(&new).unwrap(), 0);
    let input = || postcard::Deserializer::from_bytes(&bytes);
    let note = |version, _: &mut _| {
        seen = version;
        Ok(())
    };
    ObjectManager::<New>::load_with(&mut input(), note).unwrap();
    assert_eq!(seen, 2);
    let error = ObjectManager::<Old>::load(&mut input()).unwrap_err().to_string();
    assert!(error.contains("version 2"), "{error}");
}
