//! Loading under the registry that saved.

use std::rc::Rc;

use partwise::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::formats::{EVERY_FORMAT, Format};
use crate::game::*;

#[test]
fn a_stored_handle_reaches_the_loaded_object_also_from_a_hook() {
    let mut objects = Objects::new();
    let prey = objects.create(at(4.0)).unwrap();
    let hunter = objects.create((Mood::Chasing(prey), Actor::default())).unwrap();
    for format in EVERY_FORMAT {
        let mut loaded: Objects = format.carry(&objects).unwrap();
        let Some(&Mood::Chasing(stored)) = loaded.get::<Mood>(hunter) else { panic!("no mood") };
        assert_eq!(loaded.get::<Position>(stored), Some(&at(4.0)));
        loaded.update(1.0);
        assert!(!loaded.contains(prey));
    }
}

#[test]
fn both_copies_make_the_same_handles_and_keep_the_dead_ones_dead() {
    for format in EVERY_FORMAT {
        let mut objects = Objects::new();
        let handles = [(); 9].map(|()| objects.create(()).unwrap());
        let dead = [handles[5], handles[1], handles[8]];
        assert_eq!(dead.map(|handle| objects.destroy(handle)), [true; 3]);
        let mut loaded: Objects = format.carry(&objects).unwrap();
        for _ in 0..5 {
            assert_eq!(loaded.create(()).unwrap(), objects.create(()).unwrap());
        }
        assert_eq!(dead.map(|handle| loaded.contains(handle)), [false; 3]);
    }
}

#[test]
fn a_hook_that_a_panic_left_owing_runs_before_the_next_phase_and_not_in_the_load() {
    let mut objects = Objects::new();
    despite_trips(|| objects.create(Actor { trips_on: Some(Hook::Assemble) }));
    for format in EVERY_FORMAT {
        let mut loaded = format.carry(&objects).unwrap();
        assert_eq!(take_log(&mut loaded), ["Assemble 0v1"]);
        loaded.update(1.0);
        assert_eq!(take_log(&mut loaded), ["Resume 0v1", "Update 0v1"]);
    }
}

#[test]
fn what_was_done_and_undone_leaves_no_trace_in_the_bytes() {
    let [plain, mut busy] = [(); 2].map(|()| {
        let mut objects = Objects::with_id(1);
        objects.create(at(1.0)).unwrap();
        objects.create(at(2.0)).unwrap();
        objects
    });
    let [a, b] = busy.handles().collect::<Vec<_>>()[..] else { panic!("two objects") };
    busy.set_parent(a, b).unwrap();
    busy.add_all(a, (Actor::default(), Crown)).unwrap();
    busy.set_allowed(b, false).unwrap();
    busy.detach(a);
    busy.set_allowed(b, true).unwrap();
    busy.remove::<Actor>(a).unwrap();
    busy.remove::<Crown>(a).unwrap();
    assert_ne!(Format::Postcard.save(&busy), Format::Postcard.save(&plain));
    take_log(&mut busy);
    for format in EVERY_FORMAT {
        assert_eq!(format.save(&busy), format.save(&plain));
    }
}

/// JSON text with the keys of every map in reverse alphabetical order.
pub fn reversed(value: &Value) -> String {
    let Value::Object(map) = value else { return value.to_string() };
    let mut entries: Vec<_> =
        map.iter().map(|(key, value)| format!("{key:?}:{}", reversed(value))).collect();
    entries.sort_by(|a, b| b.cmp(a));
    format!("{{{}}}", entries.join(","))
}

#[test]
fn json_loads_with_its_keys_in_any_order() {
    let value = serde_json::to_value(scene()).unwrap();
    let backward = serde_json::from_str(&reversed(&value)).unwrap();
    for loaded in [backward, serde_json::from_value::<Objects>(value).unwrap()] {
        assert_eq!(Format::Postcard.save(&loaded), Format::Postcard.save(&scene()));
    }
}

#[test]
fn a_manager_can_be_part_of_a_larger_save() {
    #[derive(Serialize, Deserialize)]
    struct Slot {
        title: String,
        objects: Objects,
        minutes: u32,
    }

    /// Serde reads this kind of enum through a buffer of its own.
    #[derive(Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum File {
        Quick(Slot),
    }

    let slot = Slot { title: "Cave".into(), objects: scene(), minutes: 9 };
    let slot: Slot = postcard::from_bytes(&Format::Postcard.save(&slot)).unwrap();
    let File::Quick(slot) = serde_json::from_slice(&Format::Json.save(&File::Quick(slot))).unwrap();
    assert_eq!((describe(&slot.objects), slot.minutes), (describe(&scene()), 9));
}

#[test]
fn ron_with_struct_names_loads() {
    let config = ron::ser::PrettyConfig::new().struct_names(true).new_line("\r\n").indentor("\t");
    let text = ron::ser::to_string_pretty(&scene(), config).unwrap();
    assert_eq!(describe(&ron::from_str(&text).unwrap()), describe(&scene()));
}

#[test]
fn transient_components_are_absent_and_transient_resources_are_default() {
    #[component(transient)]
    struct Sprite(#[expect(dead_code)] Rc<()>);
    #[derive(Default)]
    struct Frames(u32);
    register_components! {
        struct Shown {
            objects: 9,
            components: [Sprite, Position, #[transient] Crown],
            groups: [(Sprite, Position)],
            resources: [#[transient] Frames],
        }
    }

    let mut objects = ObjectManager::<Shown>::new();
    let hero = objects.create((Sprite(Rc::new(())), at(1.0), Crown)).unwrap();
    objects.resource_mut::<Frames>().0 = 60;
    for format in EVERY_FORMAT {
        let mut loaded = format.carry::<Shown>(&objects).unwrap();
        assert_eq!(loaded.components(hero).map(|it| it.name()).collect::<Vec<_>>(), ["Position"]);
        assert_eq!(loaded.resource::<Frames>().0, 0);
        loaded.add(hero, Sprite(Rc::new(()))).unwrap();
        assert_eq!(loaded.query::<(&Sprite, &Position)>().slices().next().unwrap().1, [at(1.0)]);
    }
}
