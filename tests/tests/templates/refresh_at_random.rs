//! Random edits of template files, while their objects live.

use partwise::prelude::*;
use partwise::{FromTemplate, Value};
use partwise_tests::model::seeded;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

use crate::refresh::{Game, Health};

const NAMES: [&str; 3] = ["Base", "Heir", "Holder"];

/// `Health` is in every object, and `anchor` is a child of the root that is always there.
fn components() -> impl Strategy<Value = String> {
    let one = |all: &'static [&str]| select(all).prop_map(String::from);
    let path = || one(&[".", "/", "/anchor"]);
    let each = [
        one(&["", "Lamp: 1", "Lamp: 2"]).boxed(),
        one(&["", "Regen: 1"]).boxed(),
        one(&["", "Shape: { kind: Circle, radius: 1 }", "Shape: { kind: Square, side: 2 }"])
            .boxed(),
        one(&[
            "",
            "Bag: { list: [1, 2] }",
            "Bag: { list+: [2, 1], stats+: { a: 1 } }",
            "Bag: { set: [1], stats: { b: 2 } }",
        ])
        .boxed(),
        prop_oneof![Just(String::new()), path().prop_map(|it| format!("Aim: {{ at: {it} }}"))]
            .boxed(),
        prop_oneof![Just(String::new()), path().prop_map(|it| format!("Tether: {it}"))].boxed(),
        one(&[
            "Health: ",
            "Health: { now: 1 }",
            "Health: { max: 2 }",
            "Health: { now: 3, max: 3 }",
        ])
        .boxed(),
    ];
    each.prop_map(|all| Vec::from_iter(all.into_iter().filter(|it| !it.is_empty())).join(", "))
}

fn body(depth: usize, more_children: &'static str) -> BoxedStrategy<String> {
    let names =
        subsequence(&["a", "b", "c"][..depth.min(1) * 3], 0..=depth.min(1) * 3).prop_shuffle();
    let bodies =
        if depth == 0 { Just(Vec::new()).boxed() } else { vec(body(depth - 1, ""), 3).boxed() };
    (components(), names, bodies, select(&["", "", "", "allowed: false,"][..]))
        .prop_map(move |(components, names, bodies, allowed)| {
            let children = String::from_iter(names.iter().zip(bodies).map(|(name, body)| format!("{name}: {{ {body} }},")));
            format!("{allowed} components: {{ {components} }}, children: {{ {children} {more_children} }}")
        })
        .boxed()
}

fn load([base, heir, holder]: &[String; 3]) -> Templates<Game> {
    let text =
        format!("Base: {{ {base} }}\nHeir: {{ implements: Base, {heir} }}\nHolder: {{ {holder} }}");
    Templates::parse([("a.yaml", text)]).unwrap()
}

fn any_body() -> impl Strategy<Value = String> {
    body(2, "anchor: { components: { Health: } }")
}

/// All that can be seen of a subtree, with handles as positions in it.
fn describe(objects: &ObjectManager<Game>, root: Handle) -> Vec<String> {
    let all = Vec::from_iter([root].into_iter().chain(objects.tree().descendants(root)));
    let describe = |&object: &Handle| {
        let parts = objects
            .components(object)
            .map(|it| (it.name(), objects.data(object, it.name()).unwrap()));
        let text = format!("{} {}", objects.tree().is_allowed(object), Value::from_iter(parts));
        all.iter()
            .enumerate()
            .fold(text, |text, (at, it)| text.replace(&format!("\"{it}@0\""), &format!("#{at}")))
    };
    all.iter().map(describe).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn an_untouched_object_equals_a_fresh_spawn_and_a_changed_field_stays(
        mut bodies in [any_body(), any_body(), any_body()],
        edits in vec((0..3usize, any_body()), 1..4),
        victim in any::<Index>(),
    ) {
        let (mut objects, mut templates) = (ObjectManager::<Game>::with_id(0), load(&bodies));
        let mut spawn_all = || NAMES.map(|name| objects.spawn(&templates.get(name).unwrap()).unwrap());
        let (untouched, played) = (spawn_all(), spawn_all());
        let victims = Vec::from_iter(played.iter().flat_map(|&it| objects.tree().descendants(it)).chain(played));
        let victim = *victim.get(&victims);
        objects.get_mut::<Health>(victim).unwrap().now = 77;
        let mark = objects.get::<FromTemplate>(victim).unwrap().clone();

        for (template, body) in edits {
            bodies[template] = body;
            let before = std::mem::replace(&mut templates, load(&bodies));
            let report = objects.refresh(&before, &templates).unwrap();
            for (name, root) in NAMES.into_iter().zip(untouched) {
                let fresh = objects.spawn(&templates.get(name).unwrap()).unwrap();
                prop_assert_eq!(describe(&objects, root), describe(&objects, fresh));
                objects.destroy(fresh);
            }
            prop_assert_eq!(objects.get::<Health>(victim).map(|it| it.now), Some(77));
            for (object, what) in report.kept() {
                let top = objects.tree().ancestors(object).last().unwrap_or(object);
                prop_assert!(played.contains(&top), "{what}");
                prop_assert_eq!(objects.get::<FromTemplate>(top).unwrap().template(), mark.template());
            }
        }
    }
}
