//! Random changes to a game.

use partwise::Name;
use proptest::prelude::*;

use crate::game::*;

/// A change, two objects by their rank among the living, and a number.
#[derive(Clone, Copy, Debug)]
pub struct Step(u8, usize, usize, i8);

pub fn steps(most: usize) -> impl Strategy<Value = Vec<Step>> {
    let step = (0..28_u8, 0..64_usize, 0..64_usize, any::<i8>());
    prop::collection::vec(step.prop_map(|(kind, a, b, number)| Step(kind, a, b, number)), 0..most)
}

pub fn play(steps: &[Step]) -> Objects {
    let mut objects = Objects::with_id(3);
    for step in steps {
        step.apply(&mut objects);
    }
    objects
}

impl Step {
    /// Makes the change, and says what came of it.
    pub fn apply(self, objects: &mut Objects) -> Option<String> {
        let Self(kind, a, b, number) = self;
        let nth = |rank| objects.handles().cycle().nth(rank).unwrap_or_default();
        let (a, b, on) = (nth(a), nth(b), number % 2 == 0);
        let (position, velocity) = (at(f32::from(number) / 7.0), Velocity(number.into()));
        let hooks = [Hook::Assemble, Hook::Resume, Hook::Suspend, Hook::Disassemble, Hook::Update];
        let actor = Actor { trips_on: hooks.get(number as usize % 12).copied() };
        despite_trips(|| match kind {
            0 | 1 => format!("{:?}", objects.create(position)),
            2 | 3 => format!("{:?}", objects.create((position, velocity, actor))),
            4..=6 => format!("{:?}", objects.create_child(a, (actor, position))),
            7 | 8 => format!("{:?}", objects.destroy(a)),
            9 => format!("{:?}", objects.add(a, velocity)),
            10 => format!("{:?}", objects.add(a, actor)),
            11 => format!("{:?}", objects.add_all(a, (Crown, Name::new(number.to_string())))),
            12 => format!("{:?}", objects.add(a, Mood::Chasing(b))),
            13 => format!("{:?}", objects.remove::<Velocity>(a)),
            14 => format!("{:?}", objects.remove::<Position>(a)),
            15 => format!("{:?}", objects.remove::<Actor>(a)),
            16 | 17 => format!("{:?}", objects.set_parent(a, b)),
            18 => format!("{:?}", objects.detach(a)),
            19 | 20 => format!("{:?}", objects.set_allowed(a, on)),
            21 => format!("{:?}", objects.set_component_allowed::<Actor>(a, on)),
            22 => format!("{:?}", objects.set_component_allowed::<Position>(a, on)),
            23 => format!("{:?}", objects.duplicate(a)),
            _ => {
                match kind {
                    24 | 25 => objects.sort_by::<Position>(|a, b| a.x.total_cmp(&b.x)),
                    26 if number > 80 => objects.clear(),
                    _ => objects.update(0.5),
                }
                String::new()
            }
        })
    }
}
