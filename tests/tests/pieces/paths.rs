//! Paths and names in templates.

use std::cell::Cell;
use std::collections::BTreeMap;

use partwise::prelude::*;
use partwise::{MapHandles, Name, TemplateName};
use serde::{Deserialize, Serialize};

use crate::game::{Aim, Health, Target};

#[derive(Component, Clone, Serialize, Deserialize)]
struct Mount {
    #[serde(alias = "upon")]
    on: Handle,
    file: String,
    #[serde(default)]
    anger: BTreeMap<Handle, u8>,
    /// It isn't `Sync`, so each thread reads the data again.
    #[serde(default)]
    uses: Cell<u8>,
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Order {
    Guard { whom: Handle, note: String },
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Either {
    Object(Handle),
    Text(String),
}

#[derive(Clone, Serialize, Deserialize)]
struct Hidden(Handle);

#[derive(Component, Clone, Serialize, Deserialize)]
struct Secret {
    plan: Hidden,
}

#[derive(Component, MapHandles, Clone, Serialize, Deserialize)]
struct Loot(Vec<(TemplateName, u8)>);

#[derive(Component, Clone, Serialize, Deserialize)]
struct Room {
    tiles: Vec<char>,
    legend: BTreeMap<char, Handle>,
}

#[derive(MapHandles, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Cue {
    Look { at: Handle, seconds: u8 },
    Play { at: String, volume: u8 },
}

#[derive(Component, Clone, Serialize, Deserialize)]
struct Scene(Vec<Cue>);

register_components! {
    struct Game {
        objects: 30,
        components: [Name, Health, Aim, Target, Mount, Order, Either, Secret, Loot, Room, Scene],
    }
}

fn parse(text: &str) -> Result<Templates<Game>, String> {
    Templates::parse([("a.yaml", text)]).map_err(|errors| errors.to_string())
}

fn spawn(text: &str, name: &str) -> (ObjectManager<Game>, Handle) {
    let mut objects = ObjectManager::new();
    let root = objects.spawn(&parse(text).unwrap().get(name).unwrap()).unwrap();
    (objects, root)
}

const TANKS: &str = "
Tank:
  components:
    Aim: { at: [., /, ./turret, /turret/barrel, dangling] }
  children:
    turret:
      components: { Target: .. }
      children:
        barrel: { components: { Aim: { at: [/, ../../hatch, ../barrel/..] } } }
    hatch:
Convoy:
  children:
    first: { implements: Tank }
    second:
      implements: Tank
      components: { Aim: { at+: [/, /first] } }
";

#[test]
fn a_path_starts_at_its_object_or_at_the_root_of_the_template_that_wrote_it() {
    let (objects, convoy) = spawn(TANKS, "Convoy");
    let child = |parent, name| objects.child_named(parent, name).unwrap();
    let [first, second] = ["first", "second"].map(|name| child(convoy, name));
    for (tank, more) in [(first, vec![]), (second, vec![convoy, first])] {
        let (turret, hatch) = (child(tank, "turret"), child(tank, "hatch"));
        let barrel = child(turret, "barrel");
        let own = vec![tank, tank, turret, barrel, Handle::DANGLING];
        assert_eq!(objects.get::<Aim>(tank).unwrap().at, [own, more].concat());
        assert_eq!(objects.get::<Aim>(barrel).unwrap().at, [tank, hatch, turret]);
        assert!(objects.linked_to::<Target>(tank).eq([turret]));
    }
}

#[test]
fn only_handles_are_paths_also_as_keys_and_in_tagged_enums() {
    let text = "
A:
  children:
    b:
      components:
        Mount: { upon: /, file: /, anger: { .: 1, ..: 2 } }
        Order: { kind: Guard, note: ../x, whom: .. }
        Either: /
";
    let template = parse(text).unwrap().get("A").unwrap();
    let check = move || {
        let mut objects = ObjectManager::<Game>::new();
        let a = objects.run(|mut commands: Commands<Game>| commands.spawn(&template)).unwrap();
        let b = objects.child_named(a, "b").unwrap();
        let mount = objects.get::<Mount>(b).unwrap();
        assert_eq!((mount.on, &*mount.file, &mount.anger), (a, "/", &[(b, 1), (a, 2)].into()));
        assert_eq!(objects.get(b), Some(&Order::Guard { whom: a, note: "../x".into() }));
        assert_eq!(objects.get(b), Some(&Either::Text("/".into())));
    };
    std::thread::spawn(check).join().unwrap();
}

#[test]
fn letters_that_look_like_paths_hide_no_handle() {
    let room = format!("{{ tiles: [{}], legend: {{ .: ., /: / }} }}", "., /, ".repeat(100));
    let (objects, a) = spawn(&format!("A: {{ components: {{ Room: {room} }} }}"), "A");
    let Room { tiles, legend } = objects.get(a).unwrap();
    assert_eq!((tiles, legend), (&['.', '/'].repeat(100), &[('.', a), ('/', a)].into()));
}

#[test]
fn text_stays_if_only_a_variant_that_is_given_up_takes_it_as_a_handle() {
    let cues = "[{ at: ., volume: 1 }, { at: /a.ogg, volume: 1 }, { at: ., seconds: 2 }]";
    let (objects, a) = spawn(&format!("A: {{ components: {{ Scene: {cues} }} }}"), "A");
    let play = |at: &str| Cue::Play { at: at.into(), volume: 1 };
    let wanted = [play("."), play("/a.ogg"), Cue::Look { at: a, seconds: 2 }];
    assert_eq!(objects.get::<Scene>(a).unwrap().0, wanted);
}

#[test]
fn an_alias_has_the_root_of_each_place_where_it_is_used() {
    let text = "
A:
  components: { Target: &root / }
  children: { b: { components: { Target: *root } } }
";
    let (objects, a) = spawn(text, "A");
    assert_eq!(objects.linked_to::<Target>(a).count(), 2);
}

#[test]
fn an_abstract_template_may_leave_a_path_to_its_heirs_and_parents() {
    let text = "
Gun: { abstract: true, components: { Aim: { at: [.., ./sight] } } }
Tank: { children: { gun: { implements: Gun, children: { sight: } } } }
";
    let (objects, tank) = spawn(text, "Tank");
    assert_eq!(objects.all::<Aim>()[0].at[0], tank);
}

#[test]
fn each_mistake_is_found_at_load_with_its_line() {
    for (text, wanted) in [
        (
            "A:\n  components: { Target: ./turet }\n  children: { turret: }",
            &["a.yaml:2", "`./turet`", "did you mean `turret`"][..],
        ),
        (
            "A:\n  components:\n    Aim: { at: [., ..] }",
            &["a.yaml:3", "Aim.at[1]", "make it `abstract`"],
        ),
        (
            "A: { components: { Target: /b }, children: { b: } }\nB: { implements: A, without_children: [b] }",
            &["a.yaml:1", "B", "`/b`"],
        ),
        (
            "A: { children: { b: , c: { components: { Target: ../b } } } }\n\
             B: { implements: A, children: { d: } }\nC: { implements: B, without_children: b }",
            &["a.yaml:1", "template `C`", "`../b`"],
        ),
        ("A: { components: { Secret: { plan: . } } }", &["`Secret.plan`", "#[derive(MapHandles)]"]),
        ("A: { components: { Target: b }, children: { b: } }", &["expected a handle", "a path"]),
        (
            "Coin:\nA:\n  components:\n    Loot: [[Coin, 1], [Con, 2]]",
            &["a.yaml:4", "Loot[1][0]", "did you mean `Coin`"],
        ),
        ("B: { abstract: true }\nA: { components: { Loot: [[B, 1]] } }", &["`B` is abstract"]),
        ("A: { components: { Target: ./b/b }, children: { b: { implements: A } } }", &["a cycle"]),
    ] {
        let error = parse(text).unwrap_err();
        assert!(wanted.iter().all(|it| error.contains(it)), "{error}");
    }
}

#[test]
fn a_name_in_a_broken_file_is_not_reported_and_one_outside_loading_is_any_text() {
    let files =
        [("a.yaml", "A: { components: { Loot: [[Coin, 1]] } }"), ("b.json", "{ \"Coin\": ")];
    assert_eq!(Templates::<Game>::parse(files).unwrap_err().len(), 1);
    assert_eq!(serde_json::from_str::<TemplateName>("\"Gone\"").unwrap().as_str(), "Gone");
}

#[test]
fn extend_is_all_or_nothing_and_reload_keeps_it() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("extended.yaml");
    std::fs::write(&path, "Rat: { components: { Health: 1 } }").unwrap();
    let mut templates = Templates::<Game>::load(&path).unwrap();
    std::fs::write(&path, "Rat: { components: { Health: 2 } }").unwrap();
    let king = ("mod.yaml", "King: { implements: Rat, components: { Loot: [[Rat, 3]] } }");
    assert!(
        templates
            .extend([king, ("bad.yaml", "Rat:")])
            .unwrap_err()
            .to_string()
            .contains("duplicate")
    );
    assert!(templates.names().eq(["Rat"]));
    templates.extend([king]).unwrap();
    assert_eq!(templates.get("King").unwrap().get(), Some(&Health(1)));
    templates.reload().unwrap();
    assert_eq!(templates.get("King").unwrap().get(), Some(&Health(2)));
}

#[test]
fn spawn_child_with_takes_a_parent_and_a_bundle_that_wins_over_a_path() {
    let (mut objects, convoy) = spawn(TANKS, "Convoy");
    let template = parse(TANKS).unwrap().get("Tank").unwrap();
    let tank = objects.spawn_child_with(convoy, &template, Aim { at: vec![convoy] }).unwrap();
    assert_eq!(objects.tree().parent(tank), Some(convoy));
    assert_eq!(objects.get::<Aim>(tank).unwrap().at, [convoy]);
}
