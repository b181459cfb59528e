//! Watchers and indexes in modules.

use partwise::Change::{Added, Changed};
use partwise::prelude::*;
use partwise::{Name, Object};

use crate::game::{Health, Target};

mod drawing {
    use partwise::prelude::*;
    use partwise::{Change, Changes, Name, Object};

    pub struct Renderer;

    partwise::register_module! {
        pub trait Drawing {
            components: [#[indexed] Name, crate::game::Target],
            watchers: [#[external] Renderer => [Name, Object]],
        }
    }

    pub fn labels<R: Drawing>(changes: Changes<R, Renderer, Name>) -> Vec<Change> {
        changes.collect()
    }

    pub fn aiming_at<R: Drawing>(objects: &ObjectManager<R>, name: &'static str) -> usize {
        let named = objects.with_value(&Name::new(name));
        named.flat_map(|it| objects.linked_to::<crate::game::Target>(it)).count()
    }
}

mod other {
    /// A namesake of the first module's watcher.
    pub struct Renderer;

    partwise::register_module! {
        pub trait Bars {
            include: [super::drawing::Drawing],
            components: [crate::game::Health],
            watchers: [
                super::drawing::Renderer => [partwise::Name, crate::game::Health],
                #[cfg(any())] Nothing => [Nowhere],
            ],
        }
    }
}

register_components! {
    struct Game {
        objects: 9,
        include: [drawing::Drawing, other::Bars],
        components: [Name],
        watchers: [#[name = "Second"] other::Renderer => [Health, #[cfg(any())] Name]],
    }
}

#[test]
fn a_watcher_that_several_lists_name_is_one_with_all_their_types() {
    let mut objects = ObjectManager::<Game>::new();
    let hero = objects.create((Name::new("hero"), Health(1))).unwrap();
    assert_eq!(objects.run(drawing::labels::<Game>), [Added(hero)]);
    assert_eq!(objects.changes::<drawing::Renderer, Object>().count(), 1);
    objects.catch_up::<drawing::Renderer>();
    assert!(objects.changes::<other::Renderer, Health>().eq([Added(hero)]));

    objects.clone_from(&objects.clone());
    assert!(objects.changes::<drawing::Renderer, Health>().eq([Changed(hero)]));
    assert_eq!(objects.changes::<other::Renderer, Health>().count(), 0);
}

#[test]
fn a_modules_index_holds_though_the_game_lists_the_type_again() {
    let mut objects = ObjectManager::<Game>::new();
    let hero = objects.create(Name::new("hero")).unwrap();
    objects.create(Target(hero)).unwrap();
    assert_eq!(["hero", "foe"].map(|name| drawing::aiming_at(&objects, name)), [1, 0]);
}
