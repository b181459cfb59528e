use partwise::Bundle;
use partwise::prelude::*;
use serde::{Deserialize, Serialize};

#[component]
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
struct Health(u32);

#[component]
#[derive(Debug, PartialEq)]
struct Post(u32);

register_components! { struct Game { objects: 10, components: [Health, Post] } }

#[derive(Bundle, Debug)]
struct Veteran(Health, Post);

#[test]
fn a_struct_replaces_or_joins_a_templates_components() {
    let templates = Templates::parse([("units.yaml", "Guard: { components: { Health: 5 } }")]);
    let (guard, mut objects) = (templates.unwrap().get("Guard").unwrap(), ObjectManager::new());
    objects.spawn(&guard).unwrap();
    objects.spawn_with(&guard, Veteran(Health(6), Post(1))).unwrap();
    objects.run(|mut commands: Commands<Game>| {
        commands.spawn_with(&guard, Veteran(Health(7), Post(2))).unwrap();
    });
    assert_eq!(objects.all::<Health>(), [Health(5), Health(6), Health(7)]);
    assert_eq!(objects.all::<Post>(), [Post(1), Post(2)]);
}
