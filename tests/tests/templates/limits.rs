//! Input that is very large, or would become so.

use partwise::prelude::*;

use crate::game::*;

fn lines(count: usize, line: impl Fn(usize, usize) -> String) -> String {
    (1..count).map(|index| line(index, index - 1) + "\n").collect()
}

#[test]
fn nesting_is_allowed_up_to_64_in_every_format() {
    // The file, the template, `components` and `Store` are four levels.
    let files = |depth: usize| {
        let list = "[".repeat(depth - 4) + &"]".repeat(depth - 4);
        let json = format!(r#"{{"A": {{"components": {{"Store": {{"a": {list}}}}}}}}}"#);
        [
            ("a.yaml", json.clone()),
            ("a.json", json),
            ("a.toml", format!("A.components.Store.a = {list}")),
        ]
    };
    for file in files(64) {
        assert_eq!(Templates::<Game>::parse([file]).unwrap().names().len(), 1);
    }
    for (name, text) in files(65).into_iter().chain(files(100_000)) {
        assert_errors(&mistakes::<Game>(&[(name, &text)]), &[(1, "limit of 64")]);
    }
}

#[test]
fn dotted_toml_keys_cannot_nest_past_the_limit() {
    let key = ["a"; 70].join(".");
    let text = format!("{key} = {{").repeat(70) + &"}".repeat(70);
    assert_errors(&mistakes::<Game>(&[("a.toml", &text)]), &[(1, "limit of 64")]);
}

#[test]
fn aliases_cannot_nest_past_the_limit() {
    let text = lines(100, |this, last| format!("a{this}: &a{this} [*a{last}]"));
    assert_refused(&format!("a0: &a0 []\n{text}"), &[(64, "limit of 64")]);
}

#[test]
fn an_alias_bomb_is_refused() {
    let text =
        lines(30, |this, last| format!("a{this}: &a{this} [{}]", format!("*a{last},").repeat(9)));
    assert_refused(&format!("a0: &a0 [x]\n{text}"), &[(7, "aliases expand past the limit")]);
}

#[test]
fn a_child_bomb_is_refused_once_where_it_passes_the_limit() {
    let text = lines(200, |this, last| {
        format!(
            "T{this}: {{ children: {{ a: {{ implements: T{last} }}, b: {{ implements: T{last} }} }} }}"
        )
    });
    assert_refused(&format!("T0:\n{text}"), &[(13, "template `T12`, `children`")]);
}

#[test]
fn a_template_may_have_as_many_objects_as_the_manager_and_no_more() {
    let wide =
        |count| format!("A:\n  children:\n{}", lines(count, |this, _| format!("    c{this}:")));
    let mut objects = ObjectManager::<Game>::new();
    objects.spawn(&yaml(&wide(Game::OBJECTS)).get("A").unwrap()).unwrap();
    assert_eq!(objects.len(), Game::OBJECTS);
    assert_refused(&wide(Game::OBJECTS + 1), &[(1, "limit of 5000")]);
}

#[test]
fn long_chains_of_heirs_need_no_stack() {
    let text = lines(20_000, |this, last| format!("T{last}: {{ implements: [T{this}, Mixin] }}"));
    let end = "Mixin: { components: { Tags: { list+: [once] } } }\nT19999:";
    assert_eq!(part::<Tags, _>(&yaml(&format!("{text}{end}")), "T0").unwrap().list, ["once"]);
    let circle = format!("{text}{end} {{ implements: T0 }}");
    assert_refused(&circle, &[(20_001, "T9 -> (19980 more) -> T19990")]);
}

#[test]
fn long_chains_of_children_need_no_stack() {
    let text = lines(Game::OBJECTS, |this, last| {
        format!("T{last}: {{ children: {{ next: {{ implements: T{this} }} }} }}")
    });
    let mut objects = ObjectManager::<Game>::new();
    let root = objects.spawn(&yaml(&format!("{text}T4999:")).get("T0").unwrap()).unwrap();
    let deepest = objects.tree().descendants(root).last().unwrap();
    assert_eq!(objects.tree().ancestors(deepest).count(), Game::OBJECTS - 1);
}

#[test]
fn a_large_map_layers_and_its_duplicates_are_found() {
    let keys = lines(20_000, |this, _| format!("      k{this}: {this}"));
    let text = format!("A:\n  components:\n    Store:\n{keys}");
    let heir = format!("{text}B:\n  implements: A\n  components:\n    Store:\n{keys}      more: 1");
    assert_eq!(part::<Store, _>(&yaml(&heir), "B").unwrap().0.len(), 20_000);
    assert_refused(&format!("{text}      k7: 1"), &[(20_003, "also on line 10")]);
}

#[test]
fn a_text_past_the_limit_is_refused() {
    assert_refused(&" ".repeat((64 << 20) + 1), &[(0, "limit of 64 MiB")]);
}
