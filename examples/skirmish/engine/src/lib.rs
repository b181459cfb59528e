//! What any top-down game needs: transforms, physics, live prefabs and the parts of a network.
//! It knows no game. A game includes the module [`trait@Engine`] in its registry.

mod channel;
mod physics;
mod prefabs;
mod sight;
mod transform;

use partwise::prelude::*;
use partwise::{FromTemplate, Object};

pub use channel::{Channel, Connection};
pub use physics::{Body, Physics, Velocity};
pub use prefabs::reload_prefabs;
pub use sight::in_sight;
pub use transform::{Global, Propagation, Transform, propagate};

/// The watcher of what clients are sent. A game adds its own types to it.
pub struct Net;

partwise::register_module! {
    /// Objects that have a place, collide, and follow their prefabs.
    pub trait Engine {
        components: [Transform, Global, Body, Velocity, FromTemplate],
        resources: [#[external] Physics],
        watchers: [
            Propagation => [Object, Transform],
            #[external] Physics => [Body],
            Net => [Object, Transform, Body, Velocity],
        ],
    }
}

/// The set that moves the bodies, and then brings each [`Global`] up to date.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Motion;

/// Adds the systems of [`Motion`]. The manager must be given a [`Physics`] with `provide`.
pub fn add_systems<R: Engine>(schedule: &mut Schedule<R>) {
    schedule.system(Phase::Fixed, physics::mirror).in_set(Motion);
    schedule.system(Phase::Fixed, physics::simulate).in_set(Motion);
    schedule.system(Phase::Fixed, propagate).in_set(Motion);
}
