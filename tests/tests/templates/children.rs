//! Templates with children.

use partwise::Name;
use partwise::prelude::*;

use crate::game::*;

/// Each object of the subtree as its name and its health, with a `!` if it isn't allowed.
fn outline(text: &str, name: &str) -> String {
    let mut objects = ObjectManager::<Game>::new();
    let root = objects.spawn(&yaml(text).get(name).unwrap()).unwrap();
    let tree = objects.tree();
    let describe = |handle| {
        let depth = ">".repeat(tree.ancestors(handle).count());
        let name = objects.get::<Name>(handle).unwrap().as_str();
        let health = objects.get::<Health>(handle).map(|it| format!("={}/{}", it.max, it.regen));
        let stopped = if tree.is_allowed(handle) { "" } else { "!" };
        format!("{depth}{name}{}{stopped}", health.unwrap_or_default())
    };
    tree.descendants(root).map(describe).collect::<Vec<_>>().join(" ")
}

const KNIGHT: &str = "
Hat: { abstract: true, components: { Health: { max: 1, regen: 1 } }, children: { feather: } }
Helm: { implements: Hat, components: { Health: { max: 2 } } }
Squire:
  children:
    hat: { implements: Hat, allowed: false, components: { Health: { regen: 5 } } }
    boots:
    belt:
Knight:
  implements: Squire
  without_children: boots
  children:
    cloak:
    hat: { implements: Helm, children: { feather: { components: { Health: } } } }
Duke:
  implements: Knight
  children:
    hat: { allowed: true, without: Health, without_children: [feather] }
";

#[test]
fn children_come_named_and_in_the_order_written() {
    assert_eq!(outline(KNIGHT, "Squire"), ">hat=1/5! >>feather >boots >belt");
}

#[test]
fn children_merge_by_name_with_each_ancestor_once() {
    assert_eq!(outline(KNIGHT, "Knight"), ">hat=2/5! >>feather=10/0.1 >belt >cloak");
    assert_eq!(outline(KNIGHT, "Duke"), ">hat >belt >cloak");
}

#[test]
fn a_childs_key_names_it_unless_its_own_entry_gives_a_name() {
    let text = "
Hat: { components: { Name: Straw hat } }
A: { children: { hat: { implements: Hat }, cap: { components: { Name: Red cap } } } }
";
    assert_eq!(outline(text, "A"), ">hat >Red cap");
}

#[test]
fn children_need_no_name_in_the_registry() {
    register_components! { struct Nameless { objects: 4, components: [Sword] } }
    let text = "A: { children: { blade: { components: { Sword: } } } }";
    let templates = Templates::<Nameless>::parse([("a.yml", text)]).unwrap();
    let mut objects = ObjectManager::<Nameless>::new();
    let root = objects.spawn(&templates.get("A").unwrap()).unwrap();
    assert!(objects.tree().children(root).eq(objects.owners::<Sword>()));
    assert_eq!(objects.len(), 2);
}

#[test]
fn a_child_may_implement_its_parent_if_that_ends() {
    let text = "
Slime: { components: { Health: { max: 8 } }, children: { drop: { implements: Droplet } } }
Droplet: { implements: Slime, without_children: drop, components: { Health: { regen: 2 } } }
";
    assert_eq!(outline(text, "Slime"), ">drop=8/2");
}

#[test]
fn a_child_that_contains_itself_is_a_cycle() {
    let text =
        "A: { children: { x: { implements: B } } }\nB: { children: { y: { implements: A } } }";
    assert_refused(text, &[(1, "A/x (implements B) -> B/y (implements A) -> A/x")]);
}

#[test]
fn a_child_must_be_complete_only_where_it_is_spawned() {
    let base = "Base: { abstract: true, children: { a: { components: { Position: { x: 1 } } } } }";
    let heir =
        "Heir: { implements: Base, children: { a: { components: { Position: { y: 1 } } } } }";
    assert_eq!(outline(&format!("{base}\n{heir}"), "Heir"), ">a");
    let heirs = format!("{base}\nB: {{ implements: Base }}\nC: {{ implements: Base }}");
    assert_refused(&heirs, &[(1, "template `Base/a`, `Position`: missing field `y`")]);
}

#[test]
fn mistakes_in_children_name_their_path() {
    assert_refused(
        "
A:
  abstract: true
  children:
    hat:
      abstract: true
      children:
        pin: { components: { Health: { mox: 1 } } }
B: { implements: A, without_children: [hut] }
",
        &[
            (6, "template `A/hat`, `abstract`: a child can't be abstract"),
            (8, "template `A/hat/pin`, `Health.mox`: unknown field"),
            (9, "can't remove `hut`, as it isn't there; did you mean `hat`?"),
        ],
    );
}
