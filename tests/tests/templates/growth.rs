//! What loading costs, counted in the bytes that it allocates.

use partwise::DataErrors;
use partwise::prelude::*;
use partwise_tests::allocations::measure;

use crate::game::{Health, Label, Store, Tags, assert_refused, part};

#[derive(Component, Clone, Default, serde::Serialize, serde::Deserialize)]
struct Aim {
    at: Vec<Handle>,
}

register_components! {
    struct Vast { objects: 1_000_000, components: [Health, Label, Store, Tags, Aim] }
}

fn load(text: &str) -> (Result<Templates<Vast>, DataErrors>, usize) {
    let (outcome, usage) = measure(|| Templates::parse([("a.yaml", text)]));
    (outcome, usage.allocated)
}

/// The pattern for each number from 1 to `count`, with that for `#` and the one before for `<`. An
/// `?` says whether more follow.
fn lines(count: usize, pattern: &str) -> String {
    let line = |at: usize| {
        let line = pattern.replace('#', &at.to_string()).replace('<', &(at - 1).to_string());
        line.replace('?', &(at < count).to_string()) + "\n"
    };
    (1..=count).map(line).collect()
}

/// Ten times the text may cost twenty times as much, as vectors double and trees deepen.
#[track_caller]
fn assert_linear(text: impl Fn(usize) -> String) -> Result<Templates<Vast>, DataErrors> {
    let ((_, small), (outcome, large)) = (load(&text(300)), load(&text(3_000)));
    assert!(large < 20 * small, "{small} bytes, and then {large}, for\n{}", text(2));
    outcome
}

#[track_caller]
fn assert_chain_is_linear(link: &str) -> Templates<Vast> {
    let start = "T0: { components: { Health: { max: 1 } }, children: { first: } }\n";
    assert_linear(|count| start.to_owned() + &lines(count, link)).unwrap()
}

fn objects_in(templates: &Templates<Vast>, name: &str) -> usize {
    let mut objects = ObjectManager::new();
    objects.spawn(&templates.get(name).unwrap()).unwrap();
    objects.len()
}

#[test]
fn chains_that_add_change_or_drop_children_are_linear() {
    for (link, objects) in [
        ("T#: { abstract: ?, implements: T<, children: { c#: } }", 3_002),
        ("T#: { implements: T<, children: { c#: } }", 3_002),
        ("T#: { implements: T<, children: { first: { components: { Health: { max: # } } } } }", 2),
        ("T#: { implements: T<, without_children: first, children: { first: , c#: } }", 3_002),
        (
            "M#: { implements: T0, children: { m#: } }\nT#: { implements: [M#, T<], children: { c#: } }",
            6_002,
        ),
    ] {
        assert_eq!(objects_in(&assert_chain_is_linear(link), "T3000"), objects);
    }
}

#[test]
fn chains_through_any_parent_and_ladders_of_diamonds_are_linear() {
    let own = "components: { Health: { max: # } }";
    for link in [
        "M#: { components: { Health: { max: 2 } } }\nT#: { implements: [M#, T<], OWN }",
        "M#: { implements: T0, allowed: no, components: { Health: { regen: 2 } } }\n\
         T#: { implements: [M#, T<], allowed: yes, OWN }",
        "M#: { components: { Health: { regen: 2 } } }\nT#: { implements: [T<, M#], OWN }",
        "A#: { implements: T<, OWN }\nB#: { implements: T<, OWN }\nT#: { implements: [A#, B#] }",
        "T#: { implements: T<, OWN }\nM#: { OWN }\nLeaf#: { implements: [M#, T#] }",
        "T#: { implements: [T0, T<], OWN }",
    ] {
        let link = link.replace("OWN", own);
        let start = |count| format!("T0: {{ components: {{ Health: }} }}\n{}", lines(count, &link));
        let templates = assert_linear(|count| start(count).replace("[T0, T0]", "T0")).unwrap();
        assert_eq!(part::<Health, _>(&templates, "T3000").unwrap().max, 3_000);
    }
}

#[test]
fn abstract_chains_that_grow_a_list_or_a_map_are_linear() {
    let data = "{ Tags: { list+: [t#], stats+: { s#: 1 } }, Store: { k#: 1 } }";
    let templates = assert_chain_is_linear(&format!(
        "T#: {{ abstract: ?, implements: T<, components: {data} }}"
    ));
    let tags: Tags = part(&templates, "T3000").unwrap();
    assert!(tags.list.iter().eq(&Vec::from_iter((1..=3_000).map(|at| format!("t{at}")))));
    assert_eq!(tags.stats.len(), 3_000);
    assert_eq!(part::<Store, _>(&templates, "T3000").unwrap().0.len(), 3_000);
    assert!(templates.explain("T99").unwrap().contains("T98 at a.yaml:99, then T99 at a.yaml:100"));
}

#[test]
fn chains_in_a_set_with_paths_are_linear() {
    let start = "T0: { components: { Aim: { at: [.] } }, children: { first: } }\n";
    for (link, objects) in [
        ("T#: { implements: T<, children: { c#: } }", 3_002),
        ("T#: { implements: T<, children: { c#: { components: { Aim: { at: [..] } } } } }", 3_002),
        ("T#: { abstract: ?, implements: T<, components: { Aim: { at+: [./first] } } }", 2),
    ] {
        let templates = assert_linear(|count| start.to_owned() + &lines(count, link)).unwrap();
        assert_eq!(objects_in(&templates, "T3000"), objects);
    }
}

#[test]
fn a_mistake_over_a_large_list_is_found_where_it_is_made() {
    let link = "T#: { abstract: true, implements: T<, components: { Tags: { list+: [t#] } } }";
    let text = format!("T0:\n{}", lines(99, link)).replace("[t70]", "[[t70]]");
    assert_refused(&text, &[(71, "template `T70`, `Tags.list[69]`: wrong type")]);
}

#[test]
fn many_parents_and_many_heirs_are_linear() {
    let mixin = "M#: { components: { Tags: { list+: [t#] } }, children: { c#: } }";
    let all =
        |count| format!("{}All:\n implements:\n{}", lines(count, mixin), lines(count, " - M#"));
    assert_eq!(objects_in(&assert_linear(all).unwrap(), "All"), 3_001);

    let heir = "T#: { implements: Base, without_children: c#, children: { own: } }";
    let base =
        |count| format!("{}Base:\n children:\n{}", lines(count, heir), lines(count, "  c#:"));
    assert_eq!(objects_in(&assert_linear(base).unwrap(), "T7"), 3_001);
}

#[test]
fn taking_many_items_away_is_linear() {
    let text = |count| {
        let items = lines(count, "   - k#");
        let heir = "B:\n implements: A\n components:\n  Tags:\n   list-:";
        format!("A:\n components:\n  Tags:\n   list:\n{items}   - last\n{heir}\n{items}")
    };
    assert_eq!(part::<Tags, _>(&assert_linear(text).unwrap(), "B").unwrap().list, ["last"]);
}

#[test]
fn many_mistakes_are_linear_and_only_a_thousand_are_listed() {
    let texts: [fn(usize) -> String; 4] = [
        |count| {
            let (there, gone) = (lines(count, "  child#:"), lines(count, " - other#"));
            format!("A:\n children:\n{there}B:\n implements: A\n without_children:\n{gone}")
        },
        |count| {
            let (there, gone) = (lines(count, "   - item#"), lines(count, "   - other#"));
            format!("A:\n components:\n  Tags:\n   list:\n{there}   list-:\n{gone}")
        },
        |count| lines(count, "Template#: { implements: Tempest# }"),
        |count| lines(count, "A:"),
    ];
    for text in texts {
        let errors = assert_linear(text).unwrap_err();
        assert_eq!(errors.len(), 1_001);
        assert!(errors.to_string().ends_with("more mistakes than the 1000 that are listed"));
    }
}

/// Templates whose children, merged in all of them, differ for each order of those.
fn shuffling(count: usize, level: &str, next: &str) -> String {
    let line = |at: usize| {
        let (a, b) = ((at + 1) % count, if at < 2 { 1 - at } else { at });
        let child = |to| format!("{{ implements: Q{to}{next} }}");
        format!("Q{at}{level}: {{ children: {{ a: {}, b: {} }} }}\n", child(a), child(b))
    };
    (0..count).map(line).collect()
}

#[test]
fn a_few_lines_that_stand_for_millions_of_objects_are_refused_cheaply() {
    let all = |level| format!("All: {{ implements: [{}] }}", lines(10, &format!("Q<{level},")));
    let levels = lines(30, &shuffling(10, "-<", "-#")) + &lines(10, "Q<-30:");
    let doubling =
        "A0: &a0 {}\n".to_owned() + &lines(16, "A#: &a# { children: { a: *a<, b: *a< } }");
    for (text, words) in [
        (shuffling(10, "", "") + &all(""), "a cycle"),
        (levels + &all("-0"), "limit"),
        (doubling, "aliases stand for more children"),
    ] {
        let (outcome, bytes) = load(&text);
        let errors = outcome.unwrap_err();
        assert!(errors.to_string().contains(words) && errors.len() < 50, "{errors}");
        assert!(bytes < 100_000_000, "{bytes} bytes for {words}");
    }
}

#[test]
fn a_chain_that_piles_up_mistakes_is_given_up() {
    let link = "T#: { implements: T<, components: { Tags: { k#: 1 } } }";
    let errors = assert_linear(|count| format!("T0:\n{}", lines(count, link))).unwrap_err();
    assert!(errors.to_string().contains("unknown field `k1`"));
}

#[test]
fn paths_among_inherited_children_are_linear() {
    let heirs = |count| {
        let children = lines(count, "  c#: { components: { Aim: { at: [../c1] } } }");
        let heirs = lines(count, "T#: { implements: Base, components: { Aim: { at: [.] } } }");
        format!("Base:\n children:\n{children}{heirs}")
    };
    assert_eq!(objects_in(&assert_linear(heirs).unwrap(), "T3000"), 3_001);

    let aim = "{ components: { Aim: { at: [/, /first, /c#] } } }";
    assert_chain_is_linear(&format!("T#: {{ implements: T<, children: {{ c#: {aim} }} }}"));
    assert_chain_is_linear(&format!(
        "T#: {{ implements: T<, children: {{ c#: , first: {{ children: {{ g#: {aim} }} }} }} }}"
    ));
}

#[test]
fn a_thousand_mods_are_linear() {
    let folder = crate::files::Folder::new("thousand");
    let mut paths = vec![folder.write("base.yaml", "Rat: { components: { Tags: } }")];
    let text = lines(
        1_000,
        "Rat: { patch: true, components: { Tags: { list+: [t#] } } }|M#: { implements: Rat }",
    );
    paths.extend(
        text.lines()
            .enumerate()
            .map(|(at, it)| folder.write(&format!("{at}/a.yaml"), it.replace('|', "\n"))),
    );
    let load = |mods: usize| measure(|| Templates::<Vast>::load_all(&paths[..=mods]).unwrap());
    let ((_, small), (templates, large)) = (load(100), load(1_000));
    assert!(large.allocated < 20 * small.allocated, "{small:?} became {large:?}");
    assert_eq!(part::<Tags, _>(&templates, "M1").unwrap().list.len(), 1_000);
}
