//! What a designer is told about files in error.

use partwise::prelude::*;

use crate::game::*;

#[test]
fn a_misspelt_field_is_an_error_with_the_nearest_name_in_every_format() {
    let files = [
        ("a.yaml", "Farmer:\n  components:\n    Health:\n      mxa: 4\n"),
        ("a.toml", "[Farmer]\n\n[Farmer.components.Health]\nmxa = 4\n"),
        ("a.json", "{\"Farmer\": {\n\"components\": {\n\"Health\": {\n\"mxa\": 4}}}}"),
    ];
    for (name, text) in files {
        let [error] = &mistakes::<Game>(&[(name, text)])[..] else { panic!("{name}") };
        assert_eq!((error.file(), error.line()), (Some(name), Some(4)));
        assert_eq!((error.template(), error.field()), (Some("Farmer"), Some("Health.mxa")));
        let words = "template `Farmer`, `Health.mxa`: unknown field `mxa`; did you mean `max`?";
        assert_eq!(error.to_string(), format!("{name}:4: {words}"));
    }
}

#[test]
fn all_kinds_of_mistake_are_reported_together() {
    assert_refused(
        "
Hero: { components: { Tags: { list: [alive] } } }
A: { implements: Heor }
B: { components: { Helth: } }
C: { componets: {} }
D: { components: { Health: { max: lots } } }
E: { components: { Position: { x: 1 } } }
F: { components: { Speed: 1 } }
G: { implements: Hero, without: Sword }
H: { implements: Hero, components: { Tags: { list-: [alvie] } } }
I: { implements: J }
J: { implements: I }
K: { Health: { max: 1 } }
L: { components: { Opaque: , Unique: } }
M: { components: { Health: 5 }, abstract: maybe }
N: [1]
",
        &[
            (3, "unknown template `Heor`; did you mean `Hero`?"),
            (4, "unknown component `Helth`; did you mean `Health`?"),
            (5, "unknown key `componets`; did you mean `components`?"),
            (6, "`Health.max`: wrong type: expected a whole number from 0 (u32), found `lots`"),
            (7, "template `E`, `Position`: missing field `y`"),
            (8, "`Speed` requires `Position`"),
            (9, "can't remove `Sword`"),
            (10, "`Tags.list`: can't remove `alvie`, as it isn't there; did you mean `alive`?"),
            (12, "a cycle: I -> J -> I"),
            (13, "a component goes under `components`"),
            (14, "doesn't implement `Serialize`"),
            (14, "doesn't implement `Clone`"),
            (15, "`abstract`: wrong type"),
            (15, "`Health`: wrong type: expected a map of fields, found `5`"),
            (16, "template `N`: wrong type: expected a map"),
        ],
    );
}

#[test]
fn every_mistake_inside_one_component_is_found() {
    assert_refused(
        "
A:
  components:
    Loot:
      drops:
        - { item: a, count: 256 }
        - { item: b, cuont: 1 }
        - { item: [c], count: -1 }
        - { item: d }
        - { item: e, count: 1, rare: true }
    Position:
",
        &[
            (6, "`Loot.drops[0].count`: expected a whole number from 0 to 255"),
            (7, "`Loot.drops[1].cuont`: unknown field `cuont`; did you mean `count`?"),
            (8, "`Loot.drops[2].item`: wrong type: expected text, found a list"),
            (8, "`Loot.drops[2].count`"),
            (9, "`Loot.drops[3]`: missing field `count`"),
            (10, "unknown field `rare`; known are `count`, `item`"),
            (11, "missing field `x`"),
            (11, "missing field `y`"),
        ],
    );
}

#[test]
fn a_mistake_is_not_repeated_for_each_heir() {
    assert_refused(
        "
Z1: { implements: Base, components: { Health: { regen: 2 }, Position: { x: 2 } } }
Z2: { implements: [Other, Z1], components: { Tags: { list+: [b] } } }
Other: { components: { Health: { max: 1 } } }
Base:
  without: Sword
  components:
    Health: { max: x }
    Position: { x: 1 }
    Tags: { list: [[a]], lost: 1 }
",
        &[(6, "`Base`"), (8, "`Base`"), (9, "`Base`"), (10, "`Base`"), (10, "`Base`")],
    );
}

#[test]
fn a_mistake_is_found_where_no_spawnable_template_shows_it() {
    assert_refused(
        "
Unused: { abstract: true, without: Sword, components: { Position: { x: left, z: 1 } } }
Base: { abstract: true, components: { Health: { max: -1 } } }
Heir: { implements: Base, components: { Health: { max: 1 } } }
",
        &[(2, "`Position.x`"), (2, "`Position.z`"), (2, "`Sword`"), (3, "`Health.max`")],
    );
}

#[test]
fn an_unknown_parent_causes_no_further_errors() {
    assert_refused(
        "
A: { implements: Gone, without: Sword, without_children: hat, components: { Speed: 1 } }
B: { implements: A, components: { Position: { x: 1 }, Tags: { list-: [a] } } }
",
        &[(2, "unknown template `Gone`")],
    );
}

#[test]
fn a_file_that_does_not_parse_hides_no_other_mistake_and_causes_none() {
    let files = [
        ("a.yaml", "Base: { components: [ }"),
        ("b.yaml", "A: { implements: Base }\nB: { implements: Nobody }"),
    ];
    assert_errors(&mistakes::<Game>(&files), &[(1, "invalid YAML"), (2, "`Nobody`")]);
}

#[test]
fn a_template_defined_twice_names_both_places() {
    let errors = mistakes::<Game>(&[("a.yaml", "\nA:"), ("b.json", r#"{"A": {}}"#)]);
    assert_errors(&errors, &[(1, "duplicate template; it is also defined at a.yaml:2")]);
}

#[test]
fn one_thing_under_two_names_is_a_duplicate() {
    assert_refused(
        "
A: { components: { Health: , Hp: } }
B: { components: { Health: { max: 1, limit: 2 } } }
C: { implements: [A, A] }
",
        &[(2, "duplicate component"), (3, "`limit` is another name for `max`"), (4, "duplicate")],
    );
}

#[test]
fn a_bad_value_under_an_alias_is_reported_as_that() {
    assert_refused("A: { components: { Health: { limit: x } } }", &[(1, "wrong type")]);
}

#[test]
fn operators_that_make_no_sense_are_refused() {
    assert_refused(
        "
A: { components: { Health: { max+: 1 } } }
B: { components: { Tags: { list+: one } } }
C: { components: { Tags: { stats-: { a: 1 } } } }
D: { components: { Tags: { lsit+: [a] } } }
E: { components: { Store: { hp: 1 } } }
F: { implements: E, components: { Store: { hp+: 1 } } }
",
        &[
            (2, "`+` and `-` work on a list or a map, but this is `10`"),
            (3, "expected a list to append"),
            (4, "expected a list of keys"),
            (5, "did you mean `list`?"),
            (7, "`Store.hp`"),
        ],
    );
}

#[test]
fn removing_a_required_component_is_refused() {
    let text = "A: { components: { Speed: , Position: { x: 0, y: 0 } } }\n\
                B: { implements: A, without: Position }";
    assert_refused(text, &[(2, "template `B`, `Speed`: `Speed` requires `Position`")]);
}

#[test]
fn errors_print_one_a_line_also_when_unwrapped() {
    let errors = Templates::<Game>::parse([("a.yaml", "A: 1\nB: 2")]).unwrap_err();
    let lines: Vec<_> = errors.iter().map(ToString::to_string).collect();
    assert_eq!(errors.to_string(), format!("2 mistakes:\n{}", lines.join("\n")));
    assert_eq!(format!("{errors:?}"), errors.to_string());
}

#[cfg(feature = "catalog")]
#[test]
fn a_component_that_is_declared_but_not_registered_is_pointed_at() {
    #[component]
    struct Forgotten;
    let declared = format!("is declared at {}:", file!());
    assert_refused("A: { components: { Forgotten: } }", &[(1, &declared)]);
}

#[test]
fn a_map_that_lacks_what_it_replaces_is_offered_the_operator_once() {
    let text = "
A: { components: { Camp: { prize: { item: egg, count: 1 } } } }
B: { implements: A, components: { Camp: { prize: { count: 5 } } } }
C: { implements: B, components: { Camp: { fires: 2 } } }
";
    #[component]
    #[derive(Clone, serde::Serialize, serde::Deserialize)]
    struct Camp {
        prize: Prize,
        fires: Option<u8>,
    }
    register_components! { struct Camps { objects: 1, components: [Camp] } }
    let words = "missing field `item`; write `prize+:` to keep the fields that it inherits";
    assert_errors(&mistakes::<Camps>(&[("a.yaml", text)]), &[(3, words)]);
}

#[test]
fn names_that_look_alike_are_told_apart() {
    for (known, written, shown) in [
        ("Éclair", "E\u{301}clair", r"`E\u{301}clair`; did you mean `Éclair`?"),
        ("E\u{301}clair", "Éclair", r"`Éclair`; did you mean `E\u{301}clair`?"),
        ("Éclair\u{200b}", "Éclair", r"did you mean `Éclair\u{200b}`?"),
        ("Eclair", "Ecl\u{2060}air", r"`Ecl\u{2060}air`"),
        ("Rat", "R\u{430}t", r"It has `a` in place of `\u{430}`"),
        ("Été", "E\u{301}te\u{301}", r"`E\u{301}te\u{301}`"),
    ] {
        assert_refused(&format!("{known}:\nHeir: {{ implements: {written} }}"), &[(2, shown)]);
        let error = yaml(&format!("{known}:")).get(written).unwrap_err().to_string();
        assert!(error.contains(shown), "{error}");
    }
}
