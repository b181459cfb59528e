use partwise::prelude::*;

use crate::game::*;

fn parse(text: &str) -> Result<Templates<Game>, String> {
    Templates::parse([("test.yaml", text)]).map_err(|errors| errors.to_string())
}

#[test]
fn a_template_and_the_bundle_that_is_spawned_with_it_bring_their_defaults() {
    let all = parse(
        "Ship: { components: { Transform: 1 }, children: { eye: { components: { Camera: } } } }\n\
         Rock: { components: { Stone: } }",
    );
    let (all, mut objects) = (all.unwrap(), Objects::new());
    let (ship, rock) = (all.get("Ship").unwrap(), all.get("Rock").unwrap());
    let root = objects.spawn_with(&ship, Some(Global(5))).unwrap();
    assert_eq!((objects.get(root), objects.count::<Cell>()), (Some(&Global(5)), 2));
    assert_eq!(hooks(&mut objects), ["assemble"; 2]);
    assert_eq!(refusal(objects.spawn(&ship)), "PoolFull Global");

    let queued = objects.run(|mut commands: Commands<Game>| {
        let first = commands.spawn_with(&rock, Some(Camera)).unwrap();
        assert_eq!(refusal(commands.spawn_with(&rock, Camera)), "PoolFull Global");
        first
    });
    assert_eq!(types(&objects, queued), ["Global", "Cell", "Camera", "Stone"]);
}

#[test]
fn a_template_that_breaks_a_rule_is_one_mistake() {
    for (text, mistake) in [
        (
            "A: { components: { Alive: } }\nB: { implements: A, components: { Dead: } }",
            "exclude each other",
        ),
        ("A: { components: { Alive: , Lungs: , Stone: } }", "exclude each other"),
        ("A: { components: { Alive: , Lungs: , Stone: } }", "`Breath` comes with `Lungs`"),
        ("A: { components: { Lungs: } }", "`Breath` requires `Alive`"),
    ] {
        let errors = parse(text).map(drop).unwrap_err();
        assert_eq!(errors.matches(mistake).count(), 1, "{errors}");
    }
}

#[test]
fn what_a_template_or_an_object_has_excludes_a_bundle_and_a_patch() {
    let (all, mut objects) = (parse("Hero: { components: { Alive: } }").unwrap(), Objects::new());
    let hero = all.get("Hero").unwrap();
    assert_eq!(refusal(objects.spawn_with(&hero, Dead)), "Excludes Dead Alive");
    let object = objects.spawn_with(&hero, None::<Dead>).unwrap();
    let nothing = serde_json::from_str("null").unwrap();
    let error = objects.patch(object, "Dead", &nothing).unwrap_err();
    assert!(error.to_string().contains("exclude each other"), "{error}");
    objects.patch(object, "Lungs", &nothing).unwrap();
    assert_eq!(types(&objects, object), ["Alive", "Lungs", "Breath"]);
}

#[test]
fn a_refresh_brings_defaults_and_leaves_out_what_the_game_now_excludes() {
    register_components! {
        struct Live { objects: 4, components: [partwise::FromTemplate, Hen, Egg, Alive, Dead] }
    }
    let parse = |text| Templates::<Live>::parse([("test.yaml", text)]).unwrap();
    let (before, after) = (parse("Bird:"), parse("Bird: { components: { Hen: , Alive: } }"));
    let mut objects = ObjectManager::<Live>::new();
    let [bird, fossil] = [(); 2].map(|()| objects.spawn(&before.get("Bird").unwrap()).unwrap());
    objects.add(fossil, Dead).unwrap();

    let report = objects.refresh(&before, &after).unwrap();
    assert_eq!((report.kept().len(), objects.count::<Egg>()), (1, 2));
    assert!(objects.has::<Alive>(bird) && !objects.has::<Alive>(fossil));
}

#[test]
fn a_refresh_takes_a_default_for_the_templates_own_until_the_game_changes_it() {
    #[derive(Clone, Default, Component, serde::Serialize, serde::Deserialize)]
    #[component(requires(Crown = default))]
    struct King;
    #[derive(Clone, Default, Component, serde::Serialize, serde::Deserialize)]
    #[component(excludes(Crown))]
    struct Serf;
    register_components! {
        struct Live { objects: 4, components: [partwise::FromTemplate, King, Crown, Serf] }
    }
    type Play = fn(&mut ObjectManager<Live>, Handle);
    let idle: Play = |_, _| {};
    let polish: Play = |objects, _| objects.all_mut::<Crown>()[0].0 = 9;
    let usurp: Play = |objects, it| _ = objects.add(it, King).ok();
    let [king, serf, rich, crown, heir] = [
        "components: { King: }",
        "components: { Serf: }",
        "components: { King: , Crown: 5 }",
        "components: { Crown: 5 }",
        "children: { heir: { components: { King: } } }",
    ];
    for (before, play, after, crowns, serfs, kept) in [
        (king, idle, rich, &[5][..], 0, &[][..]),
        (king, polish, rich, &[9], 0, &["Crown"]),
        (rich, idle, king, &[0], 0, &[]),
        (king, idle, "", &[0], 0, &[]),
        (king, idle, serf, &[], 1, &[]),
        (king, polish, serf, &[9], 0, &["Serf"]),
        (crown, usurp, "", &[5], 0, &["Crown"]),
        (heir, idle, "", &[], 0, &[]),
        (heir, polish, "", &[9], 0, &["/heir"]),
    ] {
        let [old, new] = [before, after]
            .map(|it| Templates::<Live>::parse([("test.yaml", format!("A: {{ {it} }}"))]).unwrap());
        let mut objects = ObjectManager::<Live>::new();
        let object = objects.spawn(&old.get("A").unwrap()).unwrap();
        play(&mut objects, object);
        let report = objects.refresh(&old, &new).unwrap();
        let now = Vec::from_iter(objects.all::<Crown>().iter().map(|it| it.0));
        let reported = Vec::from_iter(report.kept().map(|it| it.1));
        assert_eq!(
            (&*now, objects.count::<Serf>(), &*reported),
            (crowns, serfs, kept),
            "from {before} to {after}"
        );
    }
}
