//! The spawn family, on the manager, in commands and in hooks.

use partwise::Error;
use partwise::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::*;

const GUARD: &str = "
Guard:
  components: { Health: { max: 5 }, Sword: }
  children: { spare: { components: { Sword: } } }
";

#[test]
fn a_template_can_be_read_without_spawning() {
    let guard = yaml(GUARD).get("Guard").unwrap();
    assert_eq!((guard.name(), guard.get::<Health>().unwrap().max), ("Guard", 5));
    assert_eq!(guard.get::<Tags>(), None);
}

#[test]
fn a_subtree_that_does_not_fit_spawns_nothing() {
    let guard = yaml(GUARD).get("Guard").unwrap();
    let mut objects = ObjectManager::<Game>::new();
    objects.spawn(&guard).unwrap();
    assert!(matches!(objects.spawn(&guard), Err(Error::PoolFull { component: "Sword", .. })));
    assert_eq!(objects.spawn_with(&guard, Speed(1.0)).unwrap_err().value, Speed(1.0));
    assert_eq!((objects.len(), objects.all::<Sword>().len()), (2, 2));
}

#[test]
fn a_bundle_replaces_or_joins_the_roots_components() {
    let guard = yaml(GUARD).get("Guard").unwrap();
    let mut objects = ObjectManager::<Game>::new();
    let refused = objects.spawn_with(&guard, Speed(1.0)).unwrap_err();
    assert!(matches!(refused.error, Error::Requires { .. }));
    let (health, here) = (Health { max: 9, regen: 9.0 }, Position { x: 1.0, y: 2.0 });
    let root = objects.spawn_with(&guard, (health.clone(), here)).unwrap();
    assert_eq!((objects.all::<Health>().to_vec(), objects.get(root)), (vec![health], Some(&here)));
}

#[test]
fn spawn_child_needs_a_living_parent() {
    let guard = yaml(GUARD).get("Guard").unwrap();
    let mut objects = ObjectManager::<Game>::new();
    let parent = objects.create(()).unwrap();
    let child = objects.spawn_child(parent, &guard).unwrap();
    assert_eq!(objects.tree().parent(child), Some(parent));
    objects.destroy(parent);
    assert!(matches!(objects.spawn_child(parent, &guard), Err(Error::Dead { .. })));
    assert!(objects.is_empty());
}

#[test]
fn commands_reserve_a_whole_subtree_at_once() {
    let guard = yaml(GUARD).get("Guard").unwrap();
    let mut objects = ObjectManager::<Game>::new();
    let (parent, child) = objects.run(|mut commands: Commands<Game>| {
        let parent = commands.create(()).unwrap();
        let child = commands.spawn_child(parent, &guard).unwrap();
        assert!(matches!(commands.spawn(&guard), Err(Error::PoolFull { .. })));
        assert!(commands.spawn_with(&guard, Label::default()).is_err());
        (parent, child)
    });
    assert_eq!((objects.tree().parent(child), objects.len()), (Some(parent), 3));
}

/// Notes how large its subtree is when it is assembled, and then spawns the template it names.
#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Egg {
    hatches: Option<String>,
}

#[derive(Default)]
struct Seen(Vec<usize>);

register_components! {
    struct Nest {
        objects: 20,
        components: [Egg, Speed, Position],
        resources: [Seen, #[transient] Templates<Nest>],
    }
}

impl Behaviour<Nest> for Egg {
    fn assemble(&mut self, cx: &mut Context<Nest>) {
        let below = cx.tree().descendants(cx.handle()).count();
        cx.resource_mut::<Seen>().0.push(below);
        let Some(name) = &self.hatches else { return };
        let template = cx.resource::<Templates<Nest>>().get(name).unwrap();
        cx.spawn(&template).unwrap();
        cx.spawn_child(cx.handle(), &template).unwrap();
        cx.spawn_with(&template, Speed(2.0)).unwrap();
    }
}

#[test]
fn hooks_see_the_whole_subtree_and_can_spawn_from_a_resource() {
    let text = "
Chick: { components: { Position: { x: 0, y: 0 } } }
Clutch:
  components: { Egg: }
  children:
    first: { components: { Egg: { hatches: Chick } }, children: { shell: } }
    cold: { allowed: false, components: { Egg: { hatches: Chick } } }
";
    let templates = Templates::<Nest>::parse([("a.yaml", text)]).unwrap();
    let mut objects = ObjectManager::<Nest>::new();
    *objects.resource_mut::<Templates<Nest>>() = templates.clone();
    let clutch = objects.spawn(&templates.get("Clutch").unwrap()).unwrap();
    assert_eq!(objects.resource::<Seen>().0, [3, 1]);
    assert_eq!((objects.all::<Position>().len(), objects.all::<Speed>().len()), (3, 1));
    assert_eq!(objects.tree().descendants(clutch).count(), 4);
}

#[test]
fn a_system_can_spawn_by_name_with_question_marks() {
    let mut objects = ObjectManager::<Nest>::new();
    *objects.resource_mut() = Templates::<Nest>::parse([("a.yaml", "Chick:")]).unwrap();
    let mut spawn = |name| {
        objects.run(|templates: Res<Templates<Nest>>, mut commands: Commands<Nest>| {
            commands.spawn(&templates.get(name)?)
        })
    };
    assert!(spawn("Chick").is_ok());
    let error = spawn("Chik").unwrap_err();
    assert!(matches!(error, Error::Data { .. }));
    assert!(error.to_string().contains("did you mean `Chick`?"), "{error}");
}

#[test]
fn a_refusal_survives_the_way_through_data_errors() {
    let refused = ObjectManager::<Game>::new().add(Handle::DANGLING, Sword).unwrap_err();
    let error = refused.error.clone();
    assert_eq!(Error::from(partwise::DataErrors::from(refused)), error);
}

#[test]
fn patch_starts_a_behaviours_life_anew() {
    let mut objects = ObjectManager::<Nest>::new();
    let egg = objects.create(()).unwrap();
    objects.patch(egg, "Egg", &value("null")).unwrap();
    objects.patch(egg, "Egg", &value("{ hatches: null }")).unwrap();
    assert_eq!(objects.resource::<Seen>().0, [0, 0]);
}
