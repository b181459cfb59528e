use partwise::prelude::*;
use serde::{Deserialize, Serialize};
use space::Dice;

use crate::{Combat, Health};

/// A blow does a roll of the attack, less a roll of the target's defence.
#[component(requires(Health))]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Fighter {
    /// The most damage that it does.
    pub attack: u8,
    /// The most damage that it turns away.
    pub defence: u8,
}

/// What a [`Fighter`] gains from outside, such as from its gear.
#[component(requires(Fighter))]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bonus {
    /// Added to its attack.
    pub attack: u8,
    /// Added to its defence.
    pub defence: u8,
}

/// Tells a [`Fighter`] to strike this object.
pub struct Strike(pub Handle);

/// Sent to the target of a blow. The attacker is the cue's sender.
pub struct Struck {
    /// The wounds that it causes, which may be none.
    pub damage: u16,
}

impl<R: Combat> Listener<R, Strike> for Fighter {
    fn on_cue(&mut self, cx: &mut Context<R>, &Strike(target): &Strike) {
        let bonus = |object| cx.get::<Bonus>(object).cloned().unwrap_or_default();
        let attack = self.attack.saturating_add(bonus(cx.handle()).attack);
        let defence = cx.get::<Fighter>(target).map_or(0, |fighter| fighter.defence);
        let defence = defence.saturating_add(bonus(target).defence);

        let dice = cx.resource_mut::<Dice>();
        let damage =
            dice.roll(attack.min(1).into()..=attack.into()) - dice.roll(0..=defence.into());
        cx.send(target, Struck { damage: damage.try_into().unwrap_or(0) });
    }
}
