//! Blows, deaths, and the monsters that bring them about.

mod health;
mod hunting;
mod melee;

use partwise::prelude::*;

pub use health::{Died, Health};
pub use hunting::{Hunter, Prey};
pub use melee::{Bonus, Fighter, Strike, Struck};

partwise::register_module! {
    /// Fighters on a map. A game adds its own listeners to [`Struck`] and [`Died`].
    pub trait Combat {
        include: [space::Space],
        components: [Health, Fighter, Bonus, Hunter, Prey],
        cues: [Strike => [Fighter], Struck => [Health], Died => []],
    }
}

/// The set in which each [`Hunter`] acts once. Give it a condition to make them wait their turn.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Hunting;

/// The set that destroys the dead. What is ordered before it can still read them.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Burying;

/// Adds the systems of [`Hunting`] and [`Burying`].
pub fn add_systems<R: Combat>(schedule: &mut Schedule<R>) {
    schedule.system(Phase::Update, hunting::hunt).in_set(Hunting);
    schedule.system(Phase::Update, health::bury).in_set(Burying);
    schedule.set(Hunting).before(Burying).before(space::Looking);
}
