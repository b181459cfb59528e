//! Bringing the changes of templates to living objects.

use std::collections::{BTreeMap, HashSet};

use partwise::prelude::*;
use partwise::{Change, Error, FromTemplate, Name, RefreshReport};
use partwise_tests::allocations::measure;
use serde::{Deserialize, Serialize};

macro_rules! types {
    ($($item:item)*) => {$(#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)] $item)*};
}

types! {
    pub struct Health { pub now: u32, pub max: u32, #[serde(skip)] pub bar: u8 }
    pub struct Bag { pub list: Vec<u8>, pub set: HashSet<u8>, pub stats: BTreeMap<String, u8> }
    pub struct Lamp(pub u8);
    #[component(requires(Health))]
    pub struct Regen(pub u8);
    pub struct Aim { pub at: Option<Handle>, pub range: u8 }
    #[component(link)]
    pub struct Tether(pub Handle);
    #[serde(tag = "kind")]
    pub enum Shape { #[default] Dot, Circle { radius: u8 }, Square { side: u8 } }
    pub struct Crown;
}

#[derive(Default, Serialize, Deserialize)]
pub struct Journal(Vec<String>);

pub struct Eye;

register_components! {
    pub struct Game {
        objects: 2_000,
        components: [FromTemplate, Name, Health, Bag, Lamp, Regen, Aim, Tether, Shape, Crown = 2],
        resources: [Journal],
        watchers: [Eye => [Health]],
    }
}

impl Behaviour<Game> for Lamp {
    fn assemble(&mut self, cx: &mut Context<Game>) {
        cx.resource_mut::<Journal>().0.push(format!("on {}", self.0));
    }

    fn disassemble(&mut self, cx: &mut Context<Game>) {
        cx.resource_mut::<Journal>().0.push(format!("off {}", self.0));
    }
}

/// One object of the template `T`, whose text changes.
struct Live {
    objects: ObjectManager<Game>,
    templates: Templates<Game>,
    root: Handle,
}

fn parse(body: &str) -> Templates<Game> {
    Templates::parse([(
        "a.yaml",
        format!("Other: {{ components: {{ Health: }} }}\nT: {{ {body} }}"),
    )])
    .unwrap()
}

impl Live {
    fn new(body: &str) -> Self {
        let (mut objects, templates) = (ObjectManager::new(), parse(body));
        let root = objects.spawn(&templates.get("T").unwrap()).unwrap();
        Self { objects, templates, root }
    }

    fn change(&mut self, body: &str) -> RefreshReport {
        self.objects.resource_mut::<Journal>().0.clear();
        let before = std::mem::replace(&mut self.templates, parse(body));
        self.objects.refresh(&before, &self.templates).unwrap()
    }

    fn kept(&mut self, body: &str) -> Vec<String> {
        self.change(body).kept().map(|(_, what)| what.into()).collect()
    }

    fn get<T: 'static>(&mut self) -> &mut T
    where
        Game: Has<T>,
    {
        self.objects.get_mut(self.root).unwrap()
    }

    fn child(&self, name: &str) -> Handle {
        self.objects.child_named(self.root, name).unwrap()
    }

    fn children(&self) -> String {
        self.objects
            .tree()
            .children(self.root)
            .map(|it| self.objects.get::<Name>(it).unwrap().as_str())
            .collect()
    }

    fn journal(&self) -> &[String] {
        &self.objects.resource::<Journal>().0
    }
}

#[test]
fn each_spawned_object_remembers_its_template_and_its_path() {
    let live = Live::new("children: { a: { children: { b: } }, a/b: }");
    let marks = live.objects.all::<FromTemplate>().iter().map(|it| (it.template(), it.path()));
    assert!(marks.eq([("T", ""), ("T", "/a"), ("T", "/a/b"), ("T", r"/a\/b")]));
    let error =
        Templates::<Game>::parse([("a.yaml", "A: { components: { FromTemplate: [B, ''] } }")])
            .unwrap_err();
    assert!(error.to_string().contains("spawning sets it"));
}

#[test]
fn a_field_follows_in_place_unless_the_game_has_changed_it() {
    let mut live = Live::new("components: { Health: { now: 1, max: 1 }, Lamp: 1 }");
    *live.get() = Health { now: 5, max: 1, bar: 7 };
    live.objects.spawn(&live.templates.get("Other").unwrap()).unwrap();
    live.objects.set_allowed(live.root, false).unwrap();
    live.objects.catch_up::<Eye>();

    let report = live.change("components: { Health: { now: 2, max: 2 }, Lamp: 2 }");
    assert!(live.objects.changes::<Eye, Health>().eq([Change::Changed(live.root)]));
    assert_eq!(*live.get::<Health>(), Health { now: 5, max: 2, bar: 7 });
    assert_eq!((live.get::<Lamp>().0, live.journal().len()), (2, 0));
    assert_eq!(report.changed(), [live.root]);
    assert_eq!(
        report.to_string(),
        format!("objects changed: 1\n{}: `Health.now` stays as the game has it", live.root)
    );
}

#[test]
fn maps_follow_key_by_key_and_a_list_is_one_value() {
    let mut live = Live::new("components: { Bag: { list: [1, 2], stats: { a: 1, b: 1, c: 1 } } }");
    live.get::<Bag>().stats.extend([("b".into(), 9), ("own".into(), 9)]);
    assert_eq!(
        live.kept("components: { Bag: { list: [2, 1], stats: { b: 2, c: 2, d: 2 } } }"),
        ["Bag.stats.b"]
    );
    let stats = [("b", 9), ("c", 2), ("d", 2), ("own", 9)].map(|(key, it)| (key.into(), it)).into();
    assert_eq!(*live.get::<Bag>(), Bag { list: vec![2, 1], stats, ..Bag::default() });

    live.get::<Bag>().list.reverse();
    assert_eq!(
        live.kept("components: { Bag: { list: [3], stats: { b: 2, c: 2, d: 2 } } }"),
        ["Bag.list"]
    );
}

#[test]
fn objects_follow_after_a_save_whatever_order_their_hash_sets_have() {
    let mut live =
        Live::new("components: { Bag: { set: [1, 2, 3, 4, 5, 6, 7, 8] } }, children: { a: }");
    live.objects = postcard::from_bytes(&postcard::to_allocvec(&live.objects).unwrap()).unwrap();
    assert_eq!(live.kept("components: { Bag: { set: [9] } }"), [""; 0]);
    assert_eq!((live.get::<Bag>().set.clone(), live.objects.len()), ([9].into(), 1));
}

#[test]
fn a_list_beside_a_set_still_has_its_order() {
    let bag = |list| format!("components: {{ Bag: {{ set: [1, 2, 3, 4, 5, 6], list: {list} }} }}");
    let mut live = Live::new(&bag("[1, 2]"));
    assert_eq!(live.kept(&bag("[2, 1]")), [""; 0]);
    assert_eq!(live.get::<Bag>().list, [2, 1]);
}

#[test]
fn variants_are_not_mixed() {
    let mut live = Live::new("components: { Shape: { kind: Circle, radius: 1 } }");
    live.change("components: { Shape: { kind: Square, side: 1 } }");
    assert_eq!(*live.get::<Shape>(), Shape::Square { side: 1 });
    *live.get() = Shape::Square { side: 9 };
    assert_eq!(live.kept("components: { Shape: { kind: Circle, radius: 2 } }"), ["Shape"]);
    assert_eq!(*live.get::<Shape>(), Shape::Square { side: 9 });
}

#[test]
fn components_and_children_come_and_go_with_their_hooks() {
    let mut live =
        Live::new("components: { Lamp: 1 }, children: { a: { components: { Lamp: 2 } }, b: }");
    let b = live.child("b");
    live.change("children: { c: { children: { d: { components: { Lamp: 4 } } } }, b: { components: { Lamp: 3 } } }");
    let mut journal = live.journal().to_vec();
    journal.chunks_mut(2).for_each(<[_]>::sort);
    assert_eq!(journal, ["off 1", "off 2", "on 3", "on 4"]);
    assert_eq!((live.children(), live.child("b"), live.objects.len()), ("cb".into(), b, 4));
}

#[test]
fn what_the_game_added_removed_or_changed_stays() {
    let mut live = Live::new(
        "components: { Lamp: 1, Aim: }, children: { a: { components: { Lamp: 1 } }, b: , c: , d: }",
    );
    live.get::<Lamp>().0 = 9;
    live.objects.remove::<Aim>(live.root).unwrap();
    live.objects.add(live.root, Shape::Square { side: 9 }).unwrap();
    live.objects.get_mut::<Lamp>(live.child("a")).unwrap().0 = 9;
    live.objects.create_child(live.child("b"), Crown).unwrap();
    live.objects.destroy(live.child("c"));
    live.objects.add(live.child("d"), Crown).unwrap();
    let saved = serde_json::to_string(&live.objects.extract(&[live.root])).unwrap();

    let mut kept = live.kept(
        "components: { Aim: { range: 2 }, Shape: }, children: { c: { components: { Lamp: } } }",
    );
    kept.sort();
    assert_eq!(kept, ["/a", "/b", "/c", "/d", "Aim", "Lamp", "Shape"]);
    assert_eq!(serde_json::to_string(&live.objects.extract(&[live.root])).unwrap(), saved);
}

#[test]
fn requirements_hold_whatever_the_game_has_done() {
    let mut live = Live::new("components: { Health: }");
    live.objects.add(live.root, Regen(1)).unwrap();
    assert_eq!(live.kept(""), ["Health"]);

    let mut live = Live::new("components: { Health: }");
    live.objects.remove::<Health>(live.root).unwrap();
    assert_eq!(live.kept("components: { Health: , Regen: }"), ["Regen"]);
    assert!(!live.objects.has::<Regen>(live.root));
}

#[test]
fn paths_lead_to_the_objects_of_each_copy_and_to_new_ones() {
    let mut live = Live::new("components: { Aim: { at: ./a }, Tether: ./a }, children: { a: }");
    let copy = live.objects.duplicate(live.root).unwrap();
    live.change("components: { Aim: { at: ./b }, Tether: ./b }, children: { b: { components: { Tether: / } } }");
    for root in [live.root, copy] {
        let b = live.objects.child_named(root, "b").unwrap();
        assert_eq!(live.objects.get::<Aim>(root).unwrap().at, Some(b));
        assert!(live.objects.linked_to::<Tether>(b).eq([root]));
        assert!(live.objects.linked_to::<Tether>(root).eq([b]));
    }
    assert_eq!(live.objects.len(), 4);
}

#[test]
fn a_path_to_a_child_that_is_gone_is_not_followed() {
    let mut live = Live::new("components: { Aim: { at: . } }, children: { a: }");
    live.objects.destroy(live.child("a"));
    let kept =
        live.kept("components: { Aim: { at: ./a, range: 2 }, Tether: ./a }, children: { a: }");
    assert_eq!(kept, ["Aim.at", "Tether"]);
    assert_eq!(live.get::<Aim>().clone(), Aim { at: Some(live.root), range: 2 });
}

#[test]
fn a_child_that_is_taken_away_or_copied_still_follows_and_one_taken_away_is_not_destroyed() {
    let mut live =
        Live::new("children: { a: { components: { Lamp: 1 } }, b: { components: { Lamp: 1 } } }");
    let a = live.child("a");
    live.objects.detach(a);
    let copy = live.objects.duplicate(live.child("b")).unwrap();
    live.objects.set_parent(copy, live.root).unwrap();
    live.change("children: { a: { components: { Lamp: 2 } }, b: { components: { Lamp: 2 } } }");
    assert_eq!(*live.objects.all::<Lamp>(), [Lamp(2), Lamp(2), Lamp(2)]);
    assert_eq!(live.kept("children: { b: { components: { Lamp: 2 } } }"), ["/a"]);
    assert!(live.objects.contains(a));
}

#[test]
fn order_and_switches_follow_among_the_games_own_children() {
    let mut live = Live::new("children: { a: , b: , c: }");
    live.objects.create_child(live.root, Name::new("X")).unwrap();
    live.change("children: { c: , n: , a: { allowed: false }, b: }");
    assert_eq!(live.children(), "cnabX");
    assert!(!live.objects.tree().is_allowed(live.child("a")));

    let c = live.child("c");
    live.objects.detach(c);
    live.objects.set_parent(c, live.root).unwrap();
    assert_eq!(live.kept("children: { b: , n: , a: , c: }"), ["children"]);
    assert_eq!(live.children(), "nabXc");
    assert!(live.objects.tree().is_allowed(live.child("a")));
}

#[test]
fn a_refresh_that_does_not_fit_changes_nothing() {
    let mut live = Live::new("components: { Lamp: 1 }");
    (0..2).for_each(|_| _ = live.objects.duplicate(live.root).unwrap());
    let saved = serde_json::to_string(&live.objects).unwrap();
    let many = String::from_iter((0..700).map(|it| format!("c{it}: ,")));
    for (body, is_pool) in [
        ("components: { Lamp: 2, Crown: }".into(), true),
        (format!("children: {{ {many} }}"), false),
    ] {
        let error = live.objects.refresh(&live.templates, &parse(&body)).unwrap_err().into();
        assert!(if is_pool {
            matches!(error, Error::PoolFull { .. })
        } else {
            matches!(error, Error::ObjectsFull { .. })
        });
        assert_eq!(serde_json::to_string(&live.objects).unwrap(), saved);
    }
}

#[test]
fn refreshing_twice_changes_nothing_more() {
    let mut live = Live::new("components: { Lamp: 1 }, children: { a: }");
    let before = live.templates.clone();
    live.change("components: { Lamp: 2, Crown: }, children: { b: }");
    assert_eq!(live.objects.refresh(&before, &live.templates).unwrap(), RefreshReport::default());
}

#[test]
fn objects_of_other_templates_cost_no_memory() {
    let bytes = |others| {
        let mut live = Live::new("components: { Health: { max: 1 } }");
        let (other, after) =
            (live.templates.get("Other").unwrap(), parse("components: { Health: { max: 2 } }"));
        (0..others).for_each(|_| _ = live.objects.spawn(&other).unwrap());
        measure(|| live.objects.refresh(&live.templates, &after).unwrap()).1.allocated
    };
    assert_eq!(bytes(1), bytes(1_500));
}
