//! Hits, and what comes of them.

use engine::Transform;
use glam::Vec2;
use partwise::Mut;
use partwise::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::Game;

/// It counts what is lost and not what is left, so that editing `max` reaches the wounded too.
#[component]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Health {
    pub max: u32,
    pub lost: u32,
}

#[component]
#[derive(Clone, Default)]
pub struct Player {
    pub home: Vec2,
    pub knockouts: u32,
    pub falls: u32,
}

pub struct Hit {
    pub damage: u32,
    pub by: Option<Handle>,
}

impl Listener<Game, Hit> for Health {
    fn on_cue(&mut self, cx: &mut Context<Game>, hit: &Hit) {
        let was_standing = self.lost < self.max;
        self.lost = self.lost.saturating_add(hit.damage);
        let is_knockout = was_standing && self.lost >= self.max && cx.has::<Player>(cx.handle());
        if is_knockout && let Some(winner) = hit.by.and_then(|it| cx.get_mut::<Player>(it)) {
            winner.knockouts += 1;
        }
    }
}

/// Sends beaten players home, and destroys whatever else is beaten. Only the server runs it, so that a
/// client never shows a death that it must take back.
pub fn referee(
    all: Query<Game, (Handle, Mut<Health>)>,
    mut players: Query<Game, (&mut Player, &mut Transform)>,
    mut commands: Commands<Game>,
) {
    for (object, mut health) in all.into_iter().filter(|(_, it)| it.lost >= it.max) {
        if let Some((player, transform)) = players.get_mut(object) {
            player.falls += 1;
            (health.lost, transform.position) = (0, player.home);
        } else {
            commands.destroy(object);
        }
    }
}
