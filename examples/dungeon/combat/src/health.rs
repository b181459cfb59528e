use partwise::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Combat, Struck};

/// How much an object can take, and how much it has taken.
#[component]
#[derive(Clone, Serialize, Deserialize)]
pub struct Health {
    /// The wounds that kill it.
    pub max: u16,
    /// The damage that has not been healed.
    #[serde(default)]
    pub wounds: u16,
}

impl Health {
    /// What it can still take. At 0 it is dead.
    pub fn left(&self) -> u16 {
        self.max.saturating_sub(self.wounds)
    }
}

impl<R: Combat> Listener<R, Struck> for Health {
    fn on_cue(&mut self, _: &mut Context<R>, blow: &Struck) {
        self.wounds = self.wounds.saturating_add(blow.damage);
    }
}

/// Sent to an object just before it is destroyed for its wounds.
pub struct Died;

pub(crate) fn bury<R: Combat>(all: Query<R, (Handle, &Health)>, mut commands: Commands<R>) {
    for (object, health) in all {
        if health.left() == 0 {
            commands.send(object, Died);
            commands.destroy(object);
        }
    }
}
