//! What a template inherits, and in which order.

use partwise::prelude::*;

use crate::game::*;

const FARM: &str = "
Hero:
  abstract: true
  components:
    Health: { max: 100, regen: 1 }
    Tags: { list: [alive], stats: { wit: 1, grit: 2 } }
    Sword:
Villager:
  components:
    Tags: { list+: [local] }
Farmer:
  implements: [Hero, Villager]
  without: [Sword]
  components:
    Health: { max: 40 }
    Tags: { list+: [rural], stats+: { luck: 3, wit: 4 }, stats-: [grit] }
";

fn list(templates: &Templates<Game>, name: &str) -> Vec<String> {
    part::<Tags, _>(templates, name).unwrap().list
}

#[test]
fn an_heir_overrides_only_the_fields_it_gives() {
    let templates = yaml(FARM);
    assert_eq!(part(&templates, "Farmer"), Some(Health { max: 40, regen: 1.0 }));
    assert_eq!(part::<Sword, _>(&templates, "Farmer"), None);
}

#[test]
fn operators_add_to_and_take_from_lists_and_maps() {
    let tags: Tags = part(&yaml(FARM), "Farmer").unwrap();
    assert_eq!(tags.list, ["alive", "local", "rural"]);
    assert_eq!(tags.stats, [("luck".into(), 3), ("wit".into(), 4)].into());
}

#[test]
fn a_chain_collects_every_field_in_any_file_order() {
    let mut files = [
        ("a.yaml", "Wrench: { implements: Tool, components: { Label: { text: wrench } } }"),
        ("b.toml", "[Tool]\nimplements = 'Item'\ncomponents.Label.shown = true"),
        ("c.json", r#"{ "Item": { "components": { "Label": { "note": "heavy" } } } }"#),
    ];
    for turn in 0..6 {
        files.swap(turn % 2, 2);
        let expected = Label { text: "wrench".into(), shown: true, note: Some("heavy".into()) };
        assert_eq!(part(&Templates::<Game>::parse(files).unwrap(), "Wrench"), Some(expected));
    }
}

#[test]
fn a_shared_ancestor_applies_once_and_before_its_heirs() {
    let templates = yaml(
        "
Base: { components: { Health: { max: 1 }, Tags: { list+: [base] } } }
Left: { implements: Base, components: { Health: { max: 2 }, Tags: { list+: [left] } } }
Right: { implements: Base, components: { Tags: { list+: [right] } } }
Both: { implements: [Left, Right] }
Again: { implements: [Right, Base, Both] }
",
    );
    assert_eq!(list(&templates, "Both"), ["base", "left", "right"]);
    assert_eq!(list(&templates, "Again"), ["base", "right", "left"]);
    assert_eq!(part::<Health, _>(&templates, "Both").unwrap().max, 2);
}

#[test]
fn an_empty_entry_keeps_what_is_inherited() {
    let text = "
A: { components: { Health: { max: 7 }, Position: { x: 1, y: 2 }, Speed: 3 } }
B: { implements: A, components: { Health: , Speed: {} } }
";
    assert_part(text, "B", Health { max: 7, regen: 0.1 });
    assert_part(text, "B", Speed(3.0));
}

#[test]
fn a_fields_value_is_replaced_whole() {
    let text = "
A: { components: { Tags: { list: [a], stats: { wit: 1 } }, Label: { note: hi } } }
B: { implements: A, components: { Tags: { list: [b], stats: { grit: 2 } }, Label: { note: null } } }
";
    assert_part(text, "B", Tags { list: vec!["b".into()], stats: [("grit".into(), 2)].into() });
    assert_part(text, "B", Label::default());
}

#[test]
fn without_acts_at_its_own_layer() {
    let text = "
Armed: { components: { Health: { max: 7, regen: 7 } } }
Bare: { abstract: true, without: Health }
Stripped: { implements: [Armed, Bare] }
Rearmed: { implements: [Bare, Armed] }
Reset: { implements: Armed, without: Health, components: { Health: { max: 1 } } }
";
    assert_eq!(part::<Health, _>(&yaml(text), "Stripped"), None);
    assert_part(text, "Rearmed", Health { max: 7, regen: 7.0 });
    assert_part(text, "Reset", Health { max: 1, regen: 0.1 });
}

#[test]
fn two_parents_may_remove_the_same_thing() {
    let templates = yaml(
        "
Base: { components: { Sword: , Tags: { list: [a, b, a] } } }
Left: { implements: Base, without: Sword, components: { Tags: { list-: [a] } } }
Right: { implements: Base, without: Sword, components: { Tags: { list-: [a] } } }
Both: { implements: [Left, Right] }
",
    );
    assert_eq!(list(&templates, "Both"), ["b"]);
}

#[test]
fn a_layer_sets_then_takes_then_adds_however_it_is_written() {
    let templates = yaml("A: { components: { Tags: { list+: [a], list-: [a], list: [a, b] } } }");
    assert_eq!(list(&templates, "A"), ["b", "a"]);
}

#[test]
fn aliases_of_components_and_fields_layer_with_their_main_names() {
    let text = "
A: { components: { Hp: { limit: 5, regen: 2 } } }
B: { implements: A, components: { Health: { max: 6 } } }
C: { implements: B, components: { Hp: { limit: 7 } } }
";
    for (name, max) in [("A", 5), ("B", 6), ("C", 7)] {
        assert_part(text, name, Health { max, regen: 2.0 });
    }
}

#[test]
fn abstract_templates_may_be_incomplete() {
    let text = "
Left: { abstract: yes, components: { Position: { x: 1 } } }
Fast: { abstract: true, components: { Speed: 9 } }
Whole: { implements: [Left, Fast], components: { Position: { y: 2 } } }
";
    assert_part(text, "Whole", Position { x: 1.0, y: 2.0 });
}

#[test]
fn a_map_component_layers_key_by_key() {
    let text = "
A: { components: { Store: { a: 1, gone: 2, list: [1], deep: { x: [1], y: 2 } } } }
B:
  implements: A
  components:
    Store: { C++: 3, list+: [2], deep+: { x+: [2] }, '-': [gone] }
";
    let expected = value("{ a: 1, C++: 3, list: [1, 2], deep: { x: [1, 2], y: 2 } }");
    assert_part(text, "B", Store(expected.as_map().unwrap().clone()));
}

#[test]
fn names_lists_what_can_be_spawned_and_get_refuses_the_rest() {
    let templates = yaml(FARM);
    assert!(templates.names().eq(["Farmer", "Villager"]));
    let refusal = |name| templates.get(name).unwrap_err().to_string();
    assert!(refusal("Hero").starts_with("test.yaml:2: template `Hero`: it is abstract"));
    assert_eq!(refusal("farmr"), "unknown template `farmr`; did you mean `Farmer`?");
    assert!(Templates::<Game>::default().get("Farmer").is_err());
}

#[test]
fn explain_tells_where_each_field_came_from() {
    let text = format!(
        "{FARM}  children:\n    hat: {{ allowed: no, components: {{ Health: , Sword: }} }}"
    );
    let explained = yaml(&text).explain("Farmer").unwrap();
    let rows = explained.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "));
    let expected = [
        "Farmer # test.yaml:11",
        "Health.max = 40 # Farmer at test.yaml:15",
        "Health.regen = 1 # Hero at test.yaml:5",
        "Tags.list = [\"alive\", \"local\", \"rural\"] # Hero at test.yaml:6, \
         then Villager at test.yaml:10, then Farmer at test.yaml:16",
        "Tags.stats = {\"wit\": 4, \"luck\": 3} # Hero at test.yaml:6, then Farmer at test.yaml:16",
        "Farmer/hat (not allowed) # test.yaml:18",
        "Name = \"hat\" # the child's key",
        "Health.max = 10 # the default",
        "Health.regen = 0.1 # the default",
        "Sword # Farmer/hat at test.yaml:18",
    ];
    assert_eq!(rows.collect::<Vec<_>>(), expected);
}

#[test]
fn two_mixins_may_remove_the_same_thing() {
    let mixin = "{ abstract: true, without: Sword, without_children: hat, \
                 components: { Tags: { list-: [a], stats-: [wit] } } }";
    let base = "{ children: { hat: }, components: { Sword: , Tags: { list: [a, b], stats: { wit: 1 } } } }";
    let text = format!(
        "Base: {base}\nLeft: {mixin}\nRight: {mixin}\nBoth: {{ implements: [Base, Left, Right] }}"
    );
    assert_part(&text, "Both", Tags { list: vec!["b".into()], ..Tags::default() });
    assert_eq!(part::<Sword, _>(&yaml(&text), "Both"), None);

    let idle = text.replace("Base, Left", "Left");
    let errors = mistakes::<Game>(&[("a.yaml", &idle)]);
    assert_eq!(errors.iter().filter(|it| it.template() == Some("Left")).count(), 4);
}

#[test]
fn a_retired_component_is_passed_over() {
    let text =
        "A: { components: { Mana: { max: 3 }, Sword: } }\nB: { implements: A, without: Mana }";
    assert_part(text, "B", Sword);
}

#[test]
fn a_template_tells_its_components_and_their_data() {
    let farmer = yaml(FARM).get("Farmer").unwrap();
    assert!(farmer.components().map(|it| it.name()).eq(["Health", "Tags"]));
    assert_eq!(farmer.data("Hp").unwrap(), value("{ max: 40, regen: 1.0 }"));
    assert_eq!(
        farmer.data("Sword").unwrap_err().to_string(),
        "template `Farmer`: it has no `Sword`"
    );
    assert!(farmer.data("Helth").unwrap_err().to_string().contains("did you mean `Health`?"));
}
