use std::sync::{Arc, Mutex};

use partwise::ObjectBuilder;
use partwise::prelude::*;

use crate::game::*;

#[test]
fn either_of_the_two_is_refused_beside_the_other_until_that_is_removed() {
    let mut objects = Objects::new();
    let (hero, corpse) = (objects.create(Alive).unwrap(), objects.create(Dead).unwrap());
    assert_eq!(refusal(objects.add(hero, Dead)), "Excludes Dead Alive");
    assert_eq!(refusal(objects.add_all(corpse, (Crown(1), Alive))), "Excludes Alive Dead");
    let by_name = Game::factory("Dead").unwrap().add_default(&mut objects, hero);
    assert_eq!(
        by_name.unwrap_err().to_string(),
        "`Dead` and `Alive` exclude each other, and the object would have both"
    );
    assert_eq!([types(&objects, hero), types(&objects, corpse)], [["Alive"], ["Dead"]]);

    objects.remove::<Alive>(hero).unwrap();
    objects.add(hero, Dead).unwrap();
}

#[test]
fn a_builder_with_both_is_refused_and_keeps_them() {
    let (mut objects, mut builder) = (Objects::new(), ObjectBuilder::new());
    builder.add(Alive);
    builder.add(Dead);
    assert_eq!(refusal(objects.build(&mut builder)), "Excludes Alive Dead");
    let queued = objects.run(|mut commands: Commands<Game>| commands.build(&mut builder));
    assert_eq!(refusal(queued), "Excludes Alive Dead");
    assert!(objects.is_empty() && builder.has::<Alive>() && builder.has::<Dead>());
}

#[test]
fn a_queued_add_is_judged_when_it_is_applied() {
    let (mut objects, errors) = (Objects::new(), Arc::new(Mutex::new(Vec::new())));
    let heard = errors.clone();
    objects.set_error_handler(move |error| heard.lock().unwrap().push(error.clone()));
    let (first, second) = (objects.create(Alive).unwrap(), objects.create(Alive).unwrap());
    objects.run(|mut commands: Commands<Game>| {
        commands.remove::<Alive>(first);
        commands.add(first, Dead).unwrap();
        commands.add(second, Dead).unwrap();
    });
    assert_eq!([types(&objects, first), types(&objects, second)], [["Dead"], ["Alive"]]);
    let errors = errors.lock().unwrap();
    assert_eq!(
        Vec::from_iter(errors.iter().map(|it| refusal::<()>(Err(it.clone())))),
        ["Excludes Dead Alive"]
    );
}
