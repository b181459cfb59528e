//! Any text is refused as templates with errors that print, or gives templates that spawn.
#![no_main]

#[allow(dead_code)]
#[path = "../../tests/tests/templates/game.rs"]
mod game;

use game::*;
use libfuzzer_sys::fuzz_target;
use partwise::Error;
use partwise::prelude::*;

fn spawn_each(templates: &Templates<Game>) {
    let mut objects = ObjectManager::<Game>::new();
    for name in templates.names().take(8) {
        templates.explain(name).unwrap();
        // An abstract one is refused.
        let Ok(template) = templates.get(name) else { continue };
        let root = match objects.spawn(&template) {
            Ok(root) => root,
            Err(Error::PoolFull { .. } | Error::ObjectsFull { .. }) => continue,
            Err(error) => panic!("`{name}` was loaded, but doesn't spawn: {error}"),
        };
        assert_eq!(objects.len(), 1 + objects.tree().descendants(root).count());
        assert!(objects.owners::<Speed>().all(|owner| objects.has::<Position>(owner)));
        for factory in objects.components(root).collect::<Vec<_>>() {
            let data = objects.data(root, factory.name()).unwrap();
            objects.patch(root, factory.name(), &data).unwrap();
        }
        assert!(objects.destroy(root) && objects.is_empty());
    }
}

fuzz_target!(|text: &str| {
    for file in ["fuzz.yaml", "fuzz.toml", "fuzz.json"] {
        match Templates::<Game>::parse([(file, text)]) {
            Ok(templates) => spawn_each(&templates),
            Err(errors) => assert!(errors.to_string().contains(file), "{errors}"),
        }
    }
});
