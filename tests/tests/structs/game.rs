//! The registry that these tests share.

pub use partwise::prelude::*;
pub use partwise::{Bundle, QueryData, SystemParam};

#[component]
#[derive(Debug, PartialEq)]
pub struct Position(pub i32);

#[component(requires(Position))]
#[derive(Debug, PartialEq)]
pub struct Velocity(pub i32);

#[component(capacity = 4)]
#[derive(Debug, PartialEq)]
pub struct Label(pub String);

#[component]
#[derive(Debug, PartialEq)]
pub struct Slot<const N: usize>(pub usize);

/// Runs a function as its `update`.
#[component]
pub struct Script(pub fn(&mut Context<Game>));

impl Behaviour<Game> for Script {
    fn update(&mut self, cx: &mut Context<Game>, _: f32) {
        self.0(cx);
    }
}

#[derive(Default)]
pub struct Score(pub i32);

register_components! {
    pub struct Game {
        objects: 200,
        components: [
            Position, Velocity, Label, Script,
            #[name = "S0"] Slot<0>, #[name = "S1"] Slot<1>, #[name = "S2"] Slot<2>,
            #[name = "S3"] Slot<3>, #[name = "S4"] Slot<4>, #[name = "S5"] Slot<5>,
            #[name = "S6"] Slot<6>, #[name = "S7"] Slot<7>, #[name = "S8"] Slot<8>,
            #[name = "S9"] Slot<9>, #[name = "S10"] Slot<10>, #[name = "S11"] Slot<11>,
            #[name = "S12"] Slot<12>,
        ],
        groups: [(Position, Velocity)],
        resources: [Score],
    }
}

pub type Objects = ObjectManager<Game>;

#[derive(Bundle, Debug, PartialEq)]
pub struct Body {
    pub position: Position,
    pub velocity: Velocity,
}

pub fn body(position: i32, velocity: i32) -> Body {
    Body { position: Position(position), velocity: Velocity(velocity) }
}

#[derive(QueryData)]
pub struct Mover<'w> {
    pub position: &'w mut Position,
    pub velocity: &'w Velocity,
}

impl Mover<'_> {
    pub fn advance(self) {
        self.position.0 += self.velocity.0;
    }
}

pub fn position(objects: &Objects, handle: Handle) -> i32 {
    objects.get::<Position>(handle).unwrap().0
}
