//! Declaring modules, naming them and including them.

use partwise::prelude::*;
use partwise::register_module;

use crate::names;

mod physics {
    use partwise::prelude::*;

    pub use self::hidden::Physics;

    #[component]
    pub struct Position(pub i32);
    #[component(requires(Position))]
    pub struct Velocity(pub i32);

    /// Nothing outside has a path to what is in here.
    mod hidden {
        const FEW: usize = 3;
        const OLD: &str = "Speed";
        type Motion = super::Velocity;

        #[partwise::component]
        pub struct Sleeping;

        partwise::register_module! {
            /// Things that move.
            pub trait Physics {
                components: [
                    super::Position,
                    #[name = "Velocity"] #[alias = OLD] Motion = FEW + 1,
                    #[cfg(not(test))] Gizmo = NO_SUCH_CONST,
                    #[cfg_attr(test, name = "Asleep")] self::Sleeping = 1_000,
                ],
                groups: [(super::Position, Motion)],
            }
        }
    }
}

mod combat {
    use partwise::prelude::*;

    use super::physics::{Physics, Position};

    #[component]
    pub struct Armour(pub u32);
    #[derive(Default)]
    pub struct Damage(pub u32);
    pub struct Hit(pub u32);
    pub trait Worn {
        fn weight(&self) -> u32;
    }

    impl Worn for Armour {
        fn weight(&self) -> u32 {
            self.0
        }
    }

    impl<R: Combat> Listener<R, Hit> for Armour {
        fn on_cue(&mut self, cx: &mut Context<R>, hit: &Hit) {
            cx.resource_mut::<Damage>().0 += hit.0 - self.0;
        }
    }

    partwise::register_module! {
        pub trait Combat {
            include: [Physics],
            components: [Armour],
            resources: [Damage],
            interfaces: [dyn Worn],
            cues: [Hit => [Armour]],
        }
    }

    /// Needs a bound for an entry of each list, and one of the include's.
    pub fn skirmish<R: Combat>(objects: &mut ObjectManager<R>) -> (Handle, u32) {
        let knight = objects.create((Position(0), Armour(2))).unwrap();
        objects.publish(Hit(7));
        assert_eq!(objects.parts::<dyn Worn>(knight).count(), 1);
        (knight, objects.resource::<Damage>().0)
    }
}

mod ai {
    #[partwise::component]
    pub struct Brain;

    partwise::register_module! {
        pub(crate) trait Ai { components: [Brain], include: [crate::modules::physics::Physics] }
    }
}

#[component]
struct Player;

impl combat::Worn for Player {
    fn weight(&self) -> u32 {
        70
    }
}

register_components! {
    pub struct Game { objects: 10, components: [Player], include: [combat::Combat, ai::Ai] }
}

#[test]
fn includes_come_first_depth_first_and_a_module_reached_twice_counts_once() {
    assert_eq!(names::<Game>(), ["Position", "Velocity", "Asleep", "Armour", "Brain", "Player"]);
}

#[test]
fn one_bound_gives_all_that_a_module_and_its_includes_list() {
    assert_eq!(combat::skirmish(&mut ObjectManager::<Game>::new()).1, 5);
}

#[test]
fn a_modules_interface_finds_the_registrys_own_components() {
    let mut objects = ObjectManager::<Game>::new();
    let hero = objects.create((Player, combat::Armour(2))).unwrap();
    let weights = objects.parts::<dyn combat::Worn>(hero).map(combat::Worn::weight);
    assert_eq!(weights.collect::<Vec<_>>(), [2, 70]);
}

#[test]
fn a_modules_constants_groups_and_requirements_hold_in_the_registry() {
    use physics::{Position, Velocity};
    assert_eq!(Game::factory("Speed").map(|f| (f.name(), f.capacity())), Some(("Velocity", 4)));
    let mut objects = ObjectManager::<Game>::new();
    objects.create((Position(1), Velocity(2))).unwrap();
    let (positions, velocities) =
        objects.query::<(&Position, &Velocity)>().slices().next().unwrap();
    assert_eq!((positions[0].0, velocities[0].0), (1, 2));
    let bare = objects.create(Player).unwrap();
    assert!(objects.add(bare, Velocity(0)).is_err());
}

#[test]
fn a_modules_capacity_is_capped_at_objects() {
    assert_eq!(Game::factory("Asleep").unwrap().capacity(), 10);
}

#[test]
fn a_module_may_be_imported_under_another_name_and_declared_in_a_function() {
    use ai::Ai as Thinking;
    #[component]
    struct Local;
    register_module! {
        trait Inner { include: [Thinking, #[cfg(not(test))] Missing], components: [Local] }
    }
    register_components! {
        struct Small { objects: 1, include: [Inner, Thinking, Inner] }
    }
    assert_eq!(names::<Small>(), ["Position", "Velocity", "Asleep", "Brain", "Local"]);
}

#[test]
fn a_registry_that_lists_the_same_by_hand_meets_the_bound() {
    register_module! { trait Players { components: [Player] } }
    register_components! { struct ByHand { objects: 1, components: [Player] } }
    fn count<R: Players>() -> usize {
        R::FACTORIES.len()
    }
    assert_eq!(count::<ByHand>(), 1);
}

#[test]
fn a_condition_on_the_trait_covers_the_whole_module() {
    register_module! {
        #[cfg(not(test))]
        trait Tools { include: [Missing], components: [#[cfg(test)] Gizmo] }
    }
    register_module! {
        #[cfg(test)]
        trait Tools { components: [Player] }
    }
    register_components! { struct Editor { objects: 1, include: [Tools] } }
    assert_eq!(names::<Editor>(), ["Player"]);
}

mod crowded {
    //! A registry looks for plain aliases here with a glob, which also brings these.
    #[allow(clippy::module_inception)]
    pub mod crowded {}
    pub struct Player;
    pub const MOST: usize = 1;

    partwise::register_module! { pub trait Crowd { components: [super::ai::Brain] } }
}

#[test]
fn what_stands_beside_a_module_hides_no_name_in_the_registry() {
    const MOST: usize = 3;
    register_components! {
        struct Own { objects: MOST, include: [crowded::Crowd], components: [Player = MOST] }
    }
    assert!(ObjectManager::<Own>::new().create(Player).is_ok());
    assert_ne!(Own::factory("Player").unwrap().capacity(), crowded::MOST);
    let _ = crowded::Player;
}

mod stamped {
    macro_rules! stamp {
        ($place:ident, $name:literal, $include:path) => {
            pub mod $place {
                #[partwise::component(name = $name)]
                pub struct Part;
                partwise::register_module! {
                    pub trait Parts { include: [$include], components: [Part, $crate::modules::ai::Brain] }
                }
            }
        };
    }
    stamp!(left, "Left", crate::modules::physics::Physics);
    stamp!(right, "Right", crate::modules::physics::Physics);
}

#[test]
fn modules_that_one_macro_makes_from_the_same_tokens_are_different_modules() {
    register_components! {
        struct Both { objects: 1, include: [stamped::left::Parts, stamped::right::Parts] }
    }
    assert_eq!(names::<Both>()[3..], ["Left", "Brain", "Right"]);
}

#[allow(dead_code, non_camel_case_types)]
mod hostile {
    struct Option;
    struct Sized;
    struct usize;
    struct bool;
    struct str;
    mod core {}
    mod partwise {}

    #[::partwise::component]
    pub struct R;

    ::partwise::register_module! {
        pub trait Base { components: [#[alias = "T"] R = 1], resources: [u8], cues: [u8 => []] }
    }
    ::partwise::register_components! {
        pub struct List { objects: 2, include: [Base], components: [R = 2], cues: [u8 => []] }
    }
}

#[test]
fn modules_need_no_imports_and_hide_no_names() {
    assert_eq!(hostile::List::factory("T").unwrap().capacity(), 2);
}
