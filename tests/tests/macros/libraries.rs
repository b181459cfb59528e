//! Libraries that know nothing of each other, or of the game.
#![forbid(unused_imports)]

use partwise::prelude::*;
use partwise::register_module;

use crate::names;

macro_rules! library {
    ($library:ident, $Module:ident, $start:literal) => {
        mod $library {
            mod inner {
                #[partwise::component]
                #[derive(serde::Serialize, serde::Deserialize)]
                pub struct Body;
                #[derive(serde::Serialize, serde::Deserialize)]
                pub struct Timer(pub u32);

                impl Default for Timer {
                    fn default() -> Self {
                        Self($start)
                    }
                }
            }

            partwise::register_module! {
                pub trait $Module { components: [inner::Body], resources: [inner::Timer] }
            }

            #[allow(dead_code)]
            pub fn start<R: $Module>(
                objects: &mut super::ObjectManager<R>,
                time: u32,
            ) -> super::Handle {
                objects.resource_mut::<inner::Timer>().0 = time;
                objects.create(inner::Body).ok().unwrap()
            }

            pub fn time<R: $Module>(objects: &partwise::ObjectManager<R>) -> u32 {
                objects.resource::<inner::Timer>().0
            }
        }
    };
}

library!(weather, Weather, 1);
library!(autosave, Autosave, 2);

register_components! { struct Alone { objects: 8, include: [weather::Weather] } }
register_components! {
    struct Both {
        objects: 8,
        include: [autosave::Autosave, weather::Weather],
        components: [#[name = "Slot"] Autosave::Body = 2],
        resources: [#[name = "Countdown"] Autosave::Timer],
    }
}

#[test]
fn a_game_names_a_private_type_through_its_module() {
    let objects = ObjectManager::<Both>::new();
    assert_eq!((weather::time(&objects), autosave::time(&objects)), (1, 2));
    assert_eq!(names::<Both>(), ["Slot", "Body"]);
    assert_eq!(Both::factory("Slot").unwrap().capacity(), 2);
    assert_eq!(names::<Alone>(), ["Body"]);
}

#[test]
fn a_game_names_the_types_of_a_module_that_it_includes_through_another() {
    register_module! { trait Engine { include: [weather::Weather, autosave::Autosave] } }
    register_components! {
        struct Game {
            objects: 8,
            include: [Engine],
            components: [#[name = "Cloud"] Weather::Body],
            resources: [#[name = "Season"] Weather::Timer],
        }
    }
    assert_eq!(names::<Game>(), ["Cloud", "Body"]);
}

#[cfg(feature = "serde")]
#[test]
fn an_older_save_loads_after_a_second_library_brings_types_of_the_same_names() {
    let mut objects = ObjectManager::<Alone>::new();
    let cloud = weather::start(&mut objects, 7);
    let save = serde_json::to_string(&objects).unwrap();

    let mut loaded: ObjectManager<Both> = serde_json::from_str(&save).unwrap();
    assert_eq!((weather::time(&loaded), autosave::time(&loaded)), (7, 2));
    let next = weather::start(&mut loaded, 8);
    let [old, new] =
        [cloud, next].map(|it| Vec::from_iter(loaded.components(it).map(|it| it.name())));
    assert_eq!([old, new], [["Body"]; 2]);
}

#[test]
fn a_type_that_names_itself_leaves_its_namesake_the_plain_name() {
    #[component(name = "Hull")]
    struct Body;
    register_module! { trait Ships { components: [Body] } }
    register_components! { struct Game { objects: 8, include: [weather::Weather, Ships] } }
    assert_eq!(names::<Game>(), ["Body", "Hull"]);
}

#[cfg(feature = "serde")]
#[test]
fn a_plain_entry_of_a_type_that_can_be_saved_wins_over_a_modules_transient() {
    #[component]
    #[derive(Default, serde::Serialize, serde::Deserialize)]
    struct Position;
    register_module! {
        trait Particles { components: [#[transient] Position], resources: [#[transient] u8] }
    }
    register_module! { trait Physics { components: [Position], resources: [u8] } }

    macro_rules! saved {
        ($($keys:tt)*) => {{
            register_components! { struct Game { objects: 1, $($keys)* } }
            let mut objects = ObjectManager::<Game>::new();
            objects.create(Position).ok().unwrap();
            *objects.resource_mut::<u8>() = 7;
            let save = serde_json::to_string(&objects).unwrap();
            let loaded: ObjectManager<Game> = serde_json::from_str(&save).unwrap();
            (loaded.count::<Position>(), *loaded.resource::<u8>())
        }};
    }
    assert_eq!(saved!(include: [Particles]), (0, 0));
    assert_eq!(saved!(include: [Particles], components: [Position], resources: [u8]), (1, 7));
    assert_eq!(saved!(include: [Particles, Physics]), (1, 7));
    assert_eq!(saved!(include: [Physics], components: [#[transient] Position]), (0, 7));
}

#[test]
fn a_links_handle_may_be_marked_where_its_spelling_does_not_show_it() {
    use partwise::Handle as Entity;

    mod assets {
        #[derive(Clone)]
        pub struct Handle(pub u8);
    }
    #[component(link)]
    struct Follows {
        look: assets::Handle,
        #[component(target)]
        leader: Entity,
    }
    register_components! { struct Game { objects: 8, components: [Follows] } }

    let mut objects = ObjectManager::<Game>::new();
    let leader = objects.create(()).unwrap();
    let duckling = objects.create(Follows { leader, look: assets::Handle(2) }).ok().unwrap();
    assert_eq!(objects.get::<Follows>(duckling).unwrap().look.0, 2);
    objects.destroy(leader);
    assert!(!objects.has::<Follows>(duckling));
}
