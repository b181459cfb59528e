use combat::Bonus;
use partwise::Lookup;
use partwise::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{CarriedBy, Item, Items};

/// A weapon or armour. The best attack and the best defence in a pack are its carrier's [`Bonus`].
#[component(requires(Item))]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Gear {
    /// What it adds as a weapon.
    pub attack: u8,
    /// What it adds as armour.
    pub defence: u8,
}

pub(crate) fn equip<R: Items>(
    carriers: Query<R, (Handle, &mut Bonus)>,
    packs: Lookup<R, CarriedBy>,
    gear: Query<R, &Gear>,
) {
    for (carrier, bonus) in carriers {
        *bonus = Bonus::default();
        for piece in packs.linked_to(carrier).filter_map(|item| gear.get(item)) {
            bonus.attack = bonus.attack.max(piece.attack);
            bonus.defence = bonus.defence.max(piece.defence);
        }
    }
}
