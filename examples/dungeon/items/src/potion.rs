use combat::Health;
use partwise::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{CarriedBy, Item, Items};

/// Heals its carrier, once.
#[component(requires(Item))]
#[derive(Clone, Serialize, Deserialize)]
pub struct Potion {
    /// The most wounds that it heals.
    pub heals: u16,
}

/// Tells a [`Potion`] that its carrier drinks it.
pub struct Drink;

/// Sent to whoever drank a potion. The potion is the cue's sender.
pub struct Drank {
    /// The wounds that it healed.
    pub healed: u16,
}

impl<R: Items> Listener<R, Drink> for Potion {
    fn on_cue(&mut self, cx: &mut Context<R>, _: &Drink) {
        let Some(&CarriedBy(carrier)) = cx.get(cx.handle()) else { return };
        let Some(health) = cx.get_mut::<Health>(carrier) else { return };
        let healed = self.heals.min(health.wounds);
        health.wounds -= healed;
        cx.send(carrier, Drank { healed });
        cx.destroy(cx.handle());
    }
}
