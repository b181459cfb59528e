//! Spawning objects of every make-up from templates.

use partwise::Template;
use partwise::prelude::*;
use serde_json::{Map, json};

use super::*;

/// Makes a test for each registry. Parsing needs bounds that only a named registry meets.
macro_rules! tests {
    ($($module:ident: $registry:ty),*) => {$(
        mod $module {
            use super::*;

            fn templates() -> Templates<$registry> {
                Templates::parse([("wide.json", text().as_str())]).unwrap()
            }

            #[test]
            fn a_spawned_object_joins_its_pools_and_groups() {
                spawn_each(&templates(), |objects, template| objects.spawn(template).unwrap());
            }

            #[test]
            fn so_does_one_that_a_command_spawns() {
                spawn_each(&templates(), |objects, template| {
                    objects.run(|mut commands: Commands<$registry>| commands.spawn(template).unwrap())
                });
            }

            #[test]
            fn a_bundle_completes_a_templates_groups_or_replaces_their_members() {
                spawn_each_with_a_bundle(&templates());
            }
        }
    )*};
}
tests!(few_grouped: FewGrouped, straddling: Straddling, many_chains: ManyChains);

/// A template for each mask, named after its number.
fn text() -> String {
    let template = |(number, mask): (usize, Mask)| {
        let ids = (0..PARTS).filter(|id| mask & 1 << id != 0);
        let parts = Map::from_iter(ids.map(|id| (format!("P{id}"), json!({ "number": number }))));
        (format!("T{number}"), json!({ "components": parts }))
    };
    serde_json::to_string(&Map::from_iter(masks().enumerate().map(template))).unwrap()
}

fn spawn_each<R: Wide>(
    templates: &Templates<R>,
    spawn: fn(&mut ObjectManager<R>, &Template<R>) -> Handle,
) {
    let mut objects = ObjectManager::new();
    let mut expected = populate(&mut objects);
    for (number, mask) in masks().enumerate() {
        let handle = spawn(&mut objects, &templates.get(&format!("T{number}")).unwrap());
        expected.push(Expected { handle, number, mask });
    }
    assert_holds(&mut objects, &expected);
}

fn spawn_each_with_a_bundle<R: Wide>(templates: &Templates<R>) {
    let (mut objects, mut expected) = (ObjectManager::new(), Vec::new());
    for (number, mask) in masks().enumerate() {
        let bundle = (
            P2 { number, ..P2::default() },
            P19 { number, ..P19::default() },
            P33 { number, ..P33::default() },
        );
        let template = templates.get(&format!("T{number}")).unwrap();
        let handle = objects.spawn_with(&template, bundle).unwrap();
        expected.push(Expected { handle, number, mask: mask | 1 << 2 | 1 << 19 | 1 << 33 });
    }
    assert_holds(&mut objects, &expected);
}
