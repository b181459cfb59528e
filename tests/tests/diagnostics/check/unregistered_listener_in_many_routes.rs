use partwise::prelude::*;
use partwise::{Routes, register_module};

#[component]
pub struct Armour;
#[component]
pub struct Shield;
#[component]
pub struct Ship;
#[component]
pub struct Fuel;
pub struct Hit;
pub struct Burnt;
pub struct Healed;

impl<R: Routes<C, Self>, C> Listener<R, C> for Armour {}
impl<R: Routes<C, Self>, C> Listener<R, C> for Ship {}
impl<R: Routes<C, Self> + Has<Fuel>, C> Listener<R, C> for Shield {}

register_module! { pub trait Combat { cues: [Hit => [], Burnt => []] } }
register_module! { pub trait Mail { cues: [Hit => [Armour], Burnt => [Armour], Healed => [Armour]] } }
register_module! {
    pub trait Shields { components: [Shield], cues: [Hit => [Shield], Burnt => [Shield]] }
}

register_components! {
    struct Game {
        objects: 100,
        include: [
            Combat,
            // error: `Armour` is not a registered component of `Game`
            Mail,
            // error: `Fuel` is not a registered component of `Game`
            Shields,
        ],
        cues: [
            // error: `Ship` is not a registered component of `Game`
            Hit => [Ship],
            Burnt => [Ship],
            u8 => [Ship],
        ],
    }
}

fn main() {}
