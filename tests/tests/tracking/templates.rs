//! Tracked types that come from templates or are written by name.

use partwise::Change::{Added, Changed};
use partwise::{Error, Templates, Value};

use crate::game::*;

fn templates() -> Templates<Game> {
    let text = "orc: { components: { Health: 5, Tile: [1, 2], Target: dangling } }";
    Templates::parse([("units.yaml", text)]).unwrap()
}

#[test]
fn what_a_template_spawns_is_watched_and_filed() {
    let (mut objects, templates) = (Objects::new(), templates());
    let orc = &templates.get("orc").unwrap();
    let first = objects.spawn(orc).unwrap();
    let second = objects.spawn_with(orc, Target(first)).unwrap();
    assert!(objects.with_value(&Tile(1, 2)).eq([first, second]));
    assert_eq!(taken::<Net, Target>(&mut objects), [Added(second)]);
    assert_eq!(sources::<Target>(&objects, first), [second]);

    objects.destroy(first);
    assert!(matches!(
        objects.spawn_with(orc, Target(first)).unwrap_err().error,
        Error::Dead { .. }
    ));
    let queued = objects
        .run(|mut commands: partwise::Commands<Game>| commands.spawn_with(orc, Target(first)));
    assert!(matches!(queued.unwrap_err().error, Error::Dead { .. }));
}

#[test]
fn a_patch_is_watched_and_filed_and_cannot_make_a_link_dangle() {
    let mut objects = Objects::new();
    let [king] = some(&mut objects);
    let page = objects.create((Tile(0, 0), Target(king))).unwrap();
    objects.catch_up::<Net>();
    let data = |text| serde_json::from_str::<Value>(text).unwrap();
    objects.patch(page, "Tile", &data("[3, 4]")).unwrap();
    assert!(objects.with_value(&Tile(3, 4)).eq([page]));
    assert_eq!(taken::<Net, Tile>(&mut objects), [Changed(page)]);

    let error = objects.patch(page, "Target", &data("\"dangling\"")).unwrap_err();
    assert!(error.to_string().contains("is dead"), "{error}");
    assert_eq!(sources::<Target>(&objects, king), [page]);
}
