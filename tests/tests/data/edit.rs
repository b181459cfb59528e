//! Changing components and resources in place, by name.

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use partwise::prelude::*;
use partwise::{DataErrors, Error};
use partwise_tests::allocations::measure;
use serde::{Deserialize, Serialize};

use crate::game::*;

const SHAPE: Shape = Shape { radius: 1.0, mesh: 2 };

fn body() -> Body {
    let (labels, collider) = (vec!["rock".into()], Some(7));
    let rest = Body { contacts: 3, secret: 4, joint: 5, drag: 6, ..Body::default() };
    Body { mass: 1.0, top_speed: 2, labels, shape: SHAPE, collider, ..rest }
}

#[track_caller]
fn assert_edits<T: Component + Debug + PartialEq>(old: T, name: &str, layer: &str, expected: T)
where
    Game: Has<T>,
{
    let mut objects = ObjectManager::<Game>::new();
    let handle = objects.create(old).unwrap();
    objects.edit(handle, name, &value(layer)).unwrap();
    assert_eq!(objects.get(handle), Some(&expected));
}

#[test]
fn an_edit_keeps_every_field_that_it_does_not_name_with_all_that_serde_skips() {
    let edits = |layer, expected| assert_edits(body(), "Body", layer, expected);
    edits("{ mass: 80 }", Body { mass: 80.0, ..body() });
    edits("{ topSpeed: 9, drag: 9 }", Body { top_speed: 9, drag: 9, ..body() });
    edits("{ pace: 9 }", Body { top_speed: 9, ..body() });
    edits("{ tags-: [rock] }", Body { labels: vec![], ..body() });
    edits("{ secret: 9 }", Body { secret: 9, ..body() });
    edits("{ shape: { radius: 3 } }", Body { shape: Shape { radius: 3.0, mesh: 0 }, ..body() });
    edits("{}", body());
    edits("null", body());
}

#[test]
fn skipped_fields_stay_in_tuples_and_within_a_variant() {
    assert_edits(Sound(1, 2), "Sound", "[9]", Sound(9, 2));
    let on = |power, joint| Motor::On { power, joint };
    assert_edits(on(1, 2), "Motor", "{ On: { power: 9 } }", on(9, 2));
    assert_edits(on(1, 2), "Motor", "Off", Motor::Off);
}

#[test]
fn a_flattened_field_is_made_anew_only_if_one_of_its_keys_is_named() {
    let sight = |id, shape| Sight { id, eye: SHAPE, shape };
    assert_edits(sight(1, SHAPE), "Sight", "{ id: 9 }", sight(9, SHAPE));
    assert_edits(
        sight(1, SHAPE),
        "Sight",
        "{ radius: 9 }",
        sight(1, Shape { radius: 9.0, mesh: 0 }),
    );
}

#[test]
fn what_a_types_own_code_makes_of_an_edit_holds() {
    assert_edits(Span { low: 1, high: 5 }, "Span", "{ low: 9 }", Span { low: 5, high: 9 });
    let health = |now, max| Health { now, max, bar: 7 };
    assert_edits(health(10, 10), "Health", "{ max: 4 }", health(4, 4));
}

#[test]
fn an_edit_runs_no_hooks_where_a_patch_does() {
    let mut objects = ObjectManager::<Game>::new();
    let handle = objects.create(body()).unwrap();
    objects.edit(handle, "Body", &value("{ mass: 2 }")).unwrap();
    assert_eq!(objects.resource::<Rules>().hooks, 1);
    objects.patch(handle, "Body", &value("{ mass: 3 }")).unwrap();
    assert_eq!(objects.resource::<Rules>().hooks, 3);
    assert_eq!(objects.get(handle), Some(&Body { mass: 3.0, ..body() }));
}

#[test]
fn a_refused_edit_names_its_cause_and_changes_nothing() {
    let mut objects = ObjectManager::<Game>::new();
    let handle = objects.create((body(), Opaque)).unwrap();
    for (name, layer, cause) in [
        ("Body", "{ mass: 2, topSpeed: 300 }", "`Body.topSpeed`: expected a whole number from 0"),
        ("Body", "{ mas: 2 }", "did you mean `mass`?"),
        ("Body", "{ collider: 2 }", "unknown field `collider`"),
        ("Body", "{ contacts: 2 }", "`contacts` can't be set"),
        ("Bdy", "{}", "did you mean `Body`?"),
        ("Rules", "{}", "is a resource"),
        ("Door", "{}", "has no `Door`"),
        ("Opaque", "{}", "`Serialize`"),
    ] {
        let error = objects.edit(handle, name, &value(layer)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(objects.get(handle), Some(&body()));
    }
    objects.destroy(handle);
    let error = Error::from(objects.edit(handle, "Body", &value("{}")).unwrap_err());
    assert!(matches!(error, Error::Dead { .. }));
}

#[test]
fn resources_are_read_and_edited_by_name_or_alias() {
    let mut objects = ObjectManager::<Game>::new();
    objects.resource_mut::<Rules>().hooks = 2;
    objects.edit_resource("Laws", &value("{ gravity: 9.8 }")).unwrap();
    assert_eq!(objects.resource::<Rules>(), &Rules { gravity: 9.8, hooks: 2 });
    assert_eq!(objects.resource_data("Rules").unwrap(), value("{ gravity: 9.8, hooks: 2 }"));

    objects.resource_mut::<Wind>().gusts = 3;
    objects.edit_resource("Wind", &value("{ speed: 1 }")).unwrap();
    assert_eq!(objects.resource::<Wind>(), &Wind { speed: 1, gusts: 3 });
}

#[test]
fn a_resource_that_is_unknown_or_absent_is_refused() {
    let mut objects = ObjectManager::<Game>::new();
    for (name, cause) in [
        ("Rule", "did you mean `Rules`?"),
        ("Body", "is a component"),
        ("Window", "not been provided"),
    ] {
        assert!(objects.resource_data(name).unwrap_err().to_string().contains(cause));
        assert!(objects.edit_resource(name, &1.into()).unwrap_err().to_string().contains(cause));
    }
    objects.provide(Window(640));
    objects.edit_resource("Window", &800.into()).unwrap();
    assert_eq!(objects.resource::<Window>().0, 800);
}

#[test]
fn a_factory_lists_its_owners_in_the_pools_order() {
    let mut objects = ObjectManager::<Game>::new();
    let [a, b, c] = [(); 3].map(|()| objects.create(Door::default()).unwrap());
    objects.create(Opaque).unwrap();
    objects.destroy(a);
    let owners: Vec<_> = Game::factory("Door").unwrap().owners(&objects).collect();
    assert_eq!(owners, [b, c]);
    assert!(objects.owners::<Door>().eq(owners));
}

#[test]
fn a_refusal_leaks_nothing_if_a_drop_panics() {
    #[component]
    #[derive(Clone, Serialize, Deserialize)]
    struct Bomb {
        armed: bool,
    }
    impl Default for Bomb {
        fn default() -> Self {
            Self { armed: true }
        }
    }
    impl Drop for Bomb {
        fn drop(&mut self) {
            if self.armed {
                resume_unwind(Box::new(()));
            }
        }
    }
    register_components! { struct Mined { objects: 2, components: [Bomb = 1] } }

    let mut objects = ObjectManager::<Mined>::new();
    let mined = objects.create(Bomb { armed: false }).unwrap();
    let other = objects.create(()).unwrap();
    let assert_no_leak = |call: &mut dyn FnMut() -> Result<(), DataErrors>| {
        let mut panics = || assert!(catch_unwind(AssertUnwindSafe(&mut *call)).is_err());
        panics();
        let ((), usage) = measure(panics);
        assert_eq!(usage.allocated, usage.freed);
    };
    for layer in ["{ armed: false }", "{ armed: 5 }"].map(value) {
        assert_no_leak(&mut || objects.patch(other, "Bomb", &layer));
    }
    let layer = value("{ armed: true, fuse: 1 }");
    assert_no_leak(&mut || objects.edit(mined, "Bomb", &layer));
    let files = [("a.yaml", "A: { components: { Bomb: { armed: 5 } } }")];
    assert_no_leak(&mut || Templates::<Mined>::parse(files).map(drop));
}
