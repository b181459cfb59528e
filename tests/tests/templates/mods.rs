//! Later sources, which patch and replace the templates of earlier ones.

use partwise::prelude::*;
use partwise::{DataError, DataErrors};

use crate::files::Folder;
use crate::game::*;

const BASE: &str = "
Monster: { abstract: true, components: { Health: { max: 5, regen: 1 }, Sword: } }
Rat: { implements: Monster, components: { Tags: { list: [small] } }, children: { tail: } }
Ghost: { implements: Monster, without: Sword }
";

fn modded(mods: &[&str]) -> Result<Templates<Game>, DataErrors> {
    let mut templates = yaml(BASE);
    mods.iter().try_for_each(|text| templates.extend([("mod.yaml", text)])).map(|()| templates)
}

fn refusals(mods: &[&str]) -> Vec<DataError> {
    modded(mods).unwrap_err().into_iter().collect()
}

#[test]
fn a_patch_reaches_the_heirs_and_patches_stack_in_order() {
    let templates = modded(&[
        "Monster: { patch: true, components: { Health: { max: 6, regen: 2 } } }
Rat: { patch: true, components: { Tags: { list+: [a] } } }",
        "Monster: { patch: true, components: { Health: { max: 7 } } }
Rat: { patch: true, components: { Tags: { list+: [b] } } }",
    ])
    .unwrap();
    assert_eq!(part(&templates, "Ghost"), Some(Health { max: 7, regen: 2.0 }));
    assert_eq!(part::<Tags, _>(&templates, "Rat").unwrap().list, ["small", "a", "b"]);
    assert!(templates.names().eq(["Ghost", "Rat"]));
}

#[test]
fn a_patch_may_add_parents_change_children_and_make_a_template_spawnable() {
    let templates = modded(&["
Tough: { abstract: true, components: { Health: { max: 50 } } }
Monster: { patch: true, abstract: false }
Rat: { patch: true, implements: Tough, children: { tail: { components: { Sword: } }, ear: } }"])
    .unwrap();
    assert!(templates.names().eq(["Ghost", "Monster", "Rat"]));
    let mut objects = ObjectManager::<Game>::new();
    let rat = objects.spawn(&templates.get("Rat").unwrap()).unwrap();
    assert_eq!((objects.get::<Health>(rat).unwrap().max, objects.len()), (50, 3));
    assert!(objects.has::<Sword>(objects.child_named(rat, "tail").unwrap()));
}

#[test]
fn a_replacement_takes_the_place_and_leaves_no_mistake_in_earlier_sources() {
    let templates = modded(&[
        "Monster: { patch: true, components: { Speed: 1, Position: { x: 0, y: 0 } } }",
        "Monster: { replace: true, components: { Label: { text: new } } }",
    ])
    .unwrap();
    assert!(templates.get("Ghost").unwrap().components().map(|it| it.name()).eq(["Label"]));
}

#[test]
fn two_mods_may_remove_the_same_thing_but_not_what_never_was_there() {
    let patch = "Rat: { patch: true, without: Sword, components: { Tags: { list-: [small] } } }";
    assert_eq!(part(&modded(&[patch, patch]).unwrap(), "Rat"), Some(Tags::default()));
    assert_errors(
        &refusals(&["Rat: { patch: true, without: Label }"]),
        &[(1, "can't remove `Label`")],
    );
}

#[test]
fn a_mistake_in_a_mod_names_the_way_out() {
    for (text, line, words) in [
        (
            "Rat: {}",
            1,
            "also defined at test.yaml:3; write `patch: true` to change that one, or `replace: true`",
        ),
        (
            "Ratt: { patch: true }",
            1,
            "no earlier source has it: unknown template `Ratt`; did you mean `Rat`?",
        ),
        ("Bat: { replace: true }", 1, "`replace`: no earlier source has it"),
        ("Rat: { patch: true, replace: true }", 1, "both `patch` and `replace`"),
        ("Rat: { patch: 1 }", 1, "`true` or `false`"),
        ("Bat:\n---\nBat: { patch: true }", 3, "one source can't both define and change it"),
        ("Rat: { patch: true }\n---\nRat: { patch: true }", 3, "change it twice"),
        ("Bat: { children: { wing: { patch: true } } }", 1, "only a template can"),
        ("Monster: { patch: true, implements: Rat }", 3, "a cycle"),
    ] {
        let errors = refusals(&[text]);
        assert!(errors.len() == 1 && errors[0].message().contains(words), "{errors:?}");
        assert!(errors[0].line() == Some(line) || words == "a cycle", "{errors:?}");
    }
}

#[test]
fn an_heir_that_removes_the_target_of_an_inherited_path_is_refused() {
    #[component]
    #[derive(Clone, serde::Serialize, serde::Deserialize)]
    struct Aim(Handle);
    register_components! { struct Aiming { objects: 10, components: [Aim] } }

    let text = "Tank: { components: { Aim: ./gun }, children: { gun: , eye: { components: { Aim: ../gun } } } }";
    let mut templates = Templates::<Aiming>::parse([("a.yaml", text)]).unwrap();
    assert_eq!(templates.get("Tank").unwrap().data("Aim").unwrap(), "./gun".into());
    let errors =
        templates.extend([("b.yaml", "Tank: { patch: true, without_children: gun }")]).unwrap_err();
    assert_errors(
        &Vec::from_iter(errors),
        &[(1, "`./gun` leads nowhere"), (1, "`../gun` leads nowhere")],
    );
}

#[test]
fn explain_tells_which_source_set_each_field() {
    let templates =
        modded(&["Monster: { patch: true, components: { Health: { max: 6 } } }"]).unwrap();
    let explained =
        templates.explain("Rat").unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(explained.contains("Health.max = 6 # Monster at mod.yaml:1 (source 2)"), "{explained}");
    assert!(
        explained.contains("Health.regen = 1 # Monster at test.yaml:2 (source 1)"),
        "{explained}"
    );
}

#[test]
fn names_are_checked_once_all_sources_are_in_and_reload_reads_each_again() {
    let folder = Folder::new("sources");
    folder.write("base/a.yaml", BASE);
    folder.write("first/a.yaml", "King: { implements: Noble }");
    folder.write("second/a.yaml", "Noble: { implements: Rat }");
    let [base, first, second] = ["base", "first", "second"].map(|name| folder.0.join(name));
    let mut templates = Templates::<Game>::load_all([&base, &first, &second]).unwrap();
    templates
        .extend([("given.yaml", "Rat: { patch: true, components: { Health: { regen: 3 } } }")])
        .unwrap();
    templates.extend_from([folder.write("last.yaml", "Queen: { implements: King }")]).unwrap();

    folder.write(
        "first/b.yaml",
        "Rat: { patch: true, components: { Health: { max: 9, regen: 9 } } }",
    );
    folder.write("last.yaml", "Queen: { implements: King, without: Sword }");
    templates.reload().unwrap();
    assert_eq!(part(&templates, "Queen"), Some(Health { max: 9, regen: 3.0 }));
    assert_eq!(part::<Sword, _>(&templates, "Queen"), None);
}
