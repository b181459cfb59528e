//! Every way of loading an older save migrates it, once, or refuses it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use partwise::prelude::*;
use partwise::{Change, ParsedSave};
use serde::{Deserialize, Serialize};

use crate::game::*;
use crate::{assert_refused, cbor, json};

/// What each way of loading gives, but `load_with`.
fn every_way<R: Registry>(save: &impl Serialize) -> Vec<Result<ObjectManager<R>, String>>
where
    ObjectManager<R>: for<'de> Deserialize<'de>,
    ParsedSave<R>: for<'de> Deserialize<'de>,
{
    fn text(error: impl ToString) -> String {
        error.to_string()
    }
    let in_place = |load: &dyn Fn(&mut _) -> Result<(), partwise::LoadError>| {
        let mut objects = ObjectManager::new();
        load(&mut objects).map(|()| objects).map_err(text)
    };
    let bytes = postcard::to_allocvec(save).unwrap();
    let parsed = || ciborium::from_reader::<ParsedSave<R>, _>(&cbor(save)[..]).unwrap();
    vec![
        serde_json::from_value(json(save)).map_err(text),
        ciborium::from_reader(&cbor(save)[..]).map_err(text),
        ObjectManager::load(&mut postcard::Deserializer::from_bytes(&bytes)).map_err(text),
        in_place(&|objects| objects.load_from(json(save))),
        in_place(&|objects| parsed().load_into(objects)),
        #[cfg(feature = "file")]
        partwise::file::from_bytes(&partwise::file::to_bytes(save).unwrap()).map_err(text),
        #[cfg(feature = "file")]
        in_place(&|objects| {
            let file = partwise::file::to_bytes(save).unwrap();
            partwise::file::from_bytes::<ParsedSave<R>>(&file).unwrap().load_into(objects)
        }),
    ]
}

#[test]
fn every_way_of_loading_migrates_an_older_save_and_the_next_save_is_not_migrated_again() {
    for objects in every_way::<Game>(&old_game(5).0) {
        let objects = objects.unwrap();
        assert_eq!(money(&objects), [500]);
        for again in every_way::<Game>(&objects) {
            assert_eq!(money(&again.unwrap()), [500]);
        }
    }
}

#[test]
fn without_migrate_only_load_with_takes_an_older_save() {
    let (old, hero) = old_game(5);
    for refusal in every_way::<Careless>(&old) {
        assert_refused(
            refusal,
            "from version 1 of the game, which is now at version 2; name a `migrate`",
        );
    }
    let parsed: ParsedSave<Careless> = ciborium::from_reader(&cbor(&old)[..]).unwrap();
    let objects = parsed.load_with(|version, objects| {
        objects.get_mut::<Coins>(hero).unwrap().0 += version;
        Ok(())
    });
    assert_eq!(objects.unwrap().get::<Coins>(hero).unwrap().0, 6);
}

#[test]
fn load_with_comes_after_the_registrys_migration() {
    let mut seen = None;
    Objects::load_with(json(&old_game(5).0), |version, objects| {
        seen = Some((version, money(objects)));
        Ok(())
    })
    .unwrap();
    assert_eq!(seen, Some((1, vec![500])));
}

#[test]
fn a_migrations_error_comes_back_from_every_way_of_loading() {
    for refusal in every_way::<Game>(&old_game(FORGED).0) {
        assert_refused(refusal, "the save of version 1 can't be migrated: the coins are forged");
    }
}

#[test]
fn requires_is_checked_after_the_migration() {
    fn nothing(_: u32, _: &mut ObjectManager<Lazy>) -> Result<(), Box<dyn std::error::Error>> {
        Ok(())
    }
    register_components! {
        struct Lazy { objects: 10, version: 2, migrate: nothing, components: [Money, Purse] }
    }
    for refusal in every_way::<Lazy>(&old_game(5).0) {
        assert_refused(refusal, "`Money` requires `Purse`");
    }
}

fn running_game() -> (Objects, Handle) {
    let mut objects = Objects::new();
    let rich = objects.create((Money(9), Purse)).unwrap();
    objects.provide(Rate(7));
    objects.catch_up::<Screen>();
    (objects, rich)
}

#[test]
fn a_migration_in_place_has_the_external_resources_and_external_watchers_hear_the_result() {
    let ((mut objects, rich), (old, hero)) = (running_game(), old_game(5));
    objects.load_from(json(&old)).unwrap();
    assert_eq!((money(&objects), objects.resource::<Rate>().0), (vec![35], 7));
    assert!(objects.changes::<Screen, Money>().eq([Change::Removed(rich), Change::Added(hero)]));
}

#[test]
fn a_migration_in_place_that_fails_or_panics_changes_nothing() {
    let (mut objects, _) = running_game();
    let before = json(&objects);
    objects.load_from(json(&old_game(FORGED).0)).unwrap_err();
    catch_unwind(AssertUnwindSafe(|| objects.load_from(json(&old_game(CURSED).0)))).unwrap_err();
    assert_eq!((json(&objects), objects.resource::<Rate>().0), (before, 7));
    assert_eq!(objects.changes::<Screen, Money>().count(), 0);
}

#[test]
fn a_manager_in_a_larger_save_is_migrated_and_can_be_loaded_in_place() {
    #[derive(Serialize, Deserialize)]
    struct Save<World> {
        slot: u8,
        world: World,
    }
    let bytes = cbor(&Save { slot: 3, world: old_game(5).0 });
    let save: Save<Objects> = ciborium::from_reader(&bytes[..]).unwrap();
    assert_eq!(money(&save.world), [500]);

    let save: Save<ParsedSave<Game>> = ciborium::from_reader(&bytes[..]).unwrap();
    let (mut objects, _) = running_game();
    save.world.load_into(&mut objects).unwrap();
    assert_eq!((save.slot, money(&objects)), (3, vec![35]));
}
