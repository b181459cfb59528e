//! Types that have become links, in a save where some point at nothing.

use std::error::Error;

use partwise::prelude::*;
use serde::{Deserialize, Serialize};

use crate::json;

mod old {
    use super::*;

    #[derive(Component, Serialize, Deserialize)]
    pub struct Owner(pub Handle);
    #[derive(Component, Serialize, Deserialize)]
    pub struct Target(pub Handle);

    register_components! { pub struct Game { objects: 10, components: [Owner, Target] } }
}

#[component(link(cascade))]
#[derive(Clone, Serialize, Deserialize)]
struct Owner(Handle);
#[component(link)]
#[derive(Clone, Serialize, Deserialize)]
struct Target(Handle);

register_components! { struct Plain { objects: 10, version: 1, components: [Owner, Target] } }
register_components! {
    struct Game { objects: 10, version: 1, migrate: migrate, components: [Owner, Target] }
}

/// Of four things on the ground, it frees two, gives one away and forgets one, a call at a time.
fn migrate<R: Has<Owner> + Has<Target>>(
    _: u32,
    objects: &mut ObjectManager<R>,
) -> Result<(), Box<dyn Error>> {
    let hero = objects.owners::<Target>().next().ok_or("the plain link is gone")?;
    let things = Vec::from_iter(objects.owners::<Owner>());
    let [first, second, gift, _] = things[..] else { return Err("some things are gone".into()) };
    objects.remove::<Owner>(first)?;
    objects.remove::<Owner>(second)?;
    objects.modify(gift, |owner: &mut Owner| owner.0 = hero)?;

    // Links that break now are cleaned up at once, as in any manager.
    let ghost = objects.create(())?;
    let shadow = objects.create(Owner(ghost)).map_err(|it| it.error)?;
    objects.destroy(ghost);
    assert!(!objects.contains(shadow));
    Ok(())
}

fn old_save() -> (serde_json::Value, Handle, [Handle; 4]) {
    let mut old = ObjectManager::<old::Game>::new();
    let hero = old.create(old::Target(Handle::DANGLING)).unwrap();
    let things = [(); 4].map(|()| old.create(old::Owner(Handle::DANGLING)).unwrap());
    (json(&old), hero, things)
}

#[test]
fn a_migration_sees_every_dead_link_and_those_that_it_leaves_are_cleaned_up() {
    fn check<R: Has<Owner> + Has<Target>>(
        objects: ObjectManager<R>,
        hero: Handle,
        things: [Handle; 4],
    ) {
        assert_eq!(things.map(|it| objects.contains(it)), [true, true, true, false]);
        assert!(objects.linked_to::<Owner>(hero).eq([things[2]]));
        assert!(!objects.has::<Target>(hero));
    }
    let (save, hero, things) = old_save();
    check(ObjectManager::<Game>::load(&save).unwrap(), hero, things);
    check(ObjectManager::<Plain>::load_with(&save, migrate).unwrap(), hero, things);
    let mut objects = ObjectManager::<Game>::new();
    objects.load_from(&save).unwrap();
    check(objects, hero, things);
}
