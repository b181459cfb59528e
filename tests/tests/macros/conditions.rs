//! `#[cfg]` on entries. What a false condition guards needn't exist.

use partwise::prelude::*;

use crate::names;

#[component]
struct Position;
#[component]
struct Velocity;
#[component]
struct Sprite;
#[derive(Default)]
struct Heard(u8);
struct Ping;
trait Drawn {}
impl Drawn for Sprite {}

impl Listener<Game, Ping> for Sprite {
    fn on_cue(&mut self, cx: &mut Context<Game>, _: &Ping) {
        cx.resource_mut::<Heard>().0 += 1;
    }
}

register_components! {
    struct Game {
        objects: 4,
        components: [
            #[cfg(not(test))] Gizmo = NO_SUCH_CONST,
            #[cfg(test)] Position,
            #[cfg(test)] #[cfg(not(test))] Velocity = 1,
            /// An entry may be documented.
            #[cfg(test)] Velocity = 2,
            #[cfg_attr(test, name = "Image", alias = "Picture")] #[cfg_attr(not(test), name = "No")] Sprite,
        ],
        groups: [#[cfg(not(test))] (Position, Gizmo), (Position, #[cfg(not(test))] Gizmo, Velocity)],
        resources: [#[cfg(not(test))] Editor, #[cfg(test)] Heard],
        interfaces: [#[cfg(not(test))] dyn Edited, #[cfg(test)] dyn Drawn],
        cues: [#[cfg(not(test))] Undo => [#[cfg(test)] Gizmo], Ping => [#[cfg(not(test))] Gizmo, #[cfg(test)] Sprite]],
        retired: [#[cfg(not(test))] "Position"],
    }
}

#[test]
fn components_whose_condition_fails_leave_no_gap() {
    assert_eq!(names::<Game>(), ["Position", "Velocity", "Image"]);
    assert_eq!(Game::factory("Velocity").map(|f| (f.id(), f.capacity())), Some((1, 2)));
    assert_eq!(Game::factory("Picture").unwrap().id(), 2);
}

#[test]
fn conditions_work_in_every_list() {
    let mut objects = ObjectManager::<Game>::new();
    let object = objects.create((Position, Velocity, Sprite)).unwrap();
    objects.publish(Ping);
    assert_eq!(objects.query::<(&Position, &Velocity)>().slices().count(), 1);
    assert_eq!(objects.parts::<dyn Drawn>(object).count(), 1);
    assert_eq!(objects.resource::<Heard>().0, 1);
}

#[test]
fn a_condition_on_the_struct_covers_the_whole_registry() {
    register_components! {
        #[cfg(not(test))]
        struct Local { objects: 1, components: [Gizmo] }
    }
    register_components! {
        #[cfg(test)]
        struct Local { objects: 2, components: [#[cfg(test)] Sprite] }
    }
    assert_eq!((Local::OBJECTS, names::<Local>()), (2, vec!["Sprite"]));
}
