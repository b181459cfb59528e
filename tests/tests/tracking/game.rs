//! The registry of the tests that name their steps.

use partwise::prelude::*;
use partwise::{Change, Object, Watches};
#[cfg(feature = "serde")]
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub struct Health(pub u32);

#[derive(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[component(link)]
pub struct Target(pub Handle);

#[derive(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[component(link(cascade))]
pub struct OwnedBy {
    pub owner: Handle,
    pub slot: u8,
}

#[derive(Component, Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[component(indexed)]
pub struct Tile(pub i32, pub i32);

/// Writes its object to the [`Epitaphs`] when its life ends.
#[derive(Component, Clone)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub struct Mortal;

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub struct Epitaphs(pub Vec<Handle>);

impl<R: Has<Mortal> + HasResource<Epitaphs>> Behaviour<R> for Mortal {
    fn disassemble(&mut self, cx: &mut Context<R>) {
        let handle = cx.handle();
        cx.resource_mut::<Epitaphs>().0.push(handle);
    }
}

pub struct Hud;
pub struct Net;
pub struct Gpu;

register_components! {
    pub struct Game {
        objects: 100_100,
        components: [Health, Target, OwnedBy, #[packed] Tile, Mortal],
        resources: [Epitaphs],
        watchers: [
            Hud => [Health],
            Net => [Object, Health, Target, Tile],
            #[external] Gpu => [Object, Health],
        ],
    }
}

pub type Objects = ObjectManager<Game>;

pub fn owned_by(owner: Handle) -> OwnedBy {
    OwnedBy { owner, slot: 0 }
}

pub fn taken<W, T>(objects: &mut Objects) -> Vec<Change>
where
    Game: Watches<W, T>,
{
    objects.changes::<W, T>().collect()
}

pub fn sources<T: 'static>(objects: &Objects, target: Handle) -> Vec<Handle>
where
    Game: Has<T>,
{
    objects.linked_to::<T>(target).collect()
}

/// Objects with no components.
pub fn some<const N: usize>(objects: &mut Objects) -> [Handle; N] {
    std::array::from_fn(|_| objects.create(()).unwrap())
}
