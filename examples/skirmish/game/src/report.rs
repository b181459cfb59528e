//! How a match went, and whether the clients ended right.

use std::collections::BTreeMap;
use std::fmt::Write;

use engine::{Body, Global, Physics, Velocity};
use partwise::prelude::*;

use crate::Outcome;
use crate::client::Client;
use crate::game::Objects;
use crate::gun::{Bullet, Gun};
use crate::health::{Health, Player};
use crate::server::SIGHT;
use crate::session::Session;

/// A line for each player of a finished match, or an error if a client is wrong.
pub fn report(session: &Session) -> Outcome<String> {
    let server = &session.server.objects;
    let mut text = String::from(
        "player  knockouts  falls  kB down  packets lost  ticks replayed  bodies built  sees\n",
    );
    for ((client, connection), number) in session.clients.iter().zip(&session.connections).zip(1..)
    {
        if shown(client) != visible(server, client.fighter) {
            return Err(format!("player {number} disagrees with the server").into());
        }
        let Player { knockouts, falls, .. } = server.get(client.fighter).ok_or("no fighter")?;
        let (kilobytes, lost) = (connection.down.bytes / 1_000, connection.down.lost);
        let (replayed, built) = (client.replayed, client.predicted.resource::<Physics>().built());
        write!(text, "{number:6}{knockouts:11}{falls:7}{kilobytes:9}{lost:14}{replayed:16}")?;
        writeln!(text, "{built:14}  {} of {}", client.predicted.len(), server.len())?;
    }
    Ok(text + "Every client agrees with the server about all that it sees.\n")
}

/// Some objects in words, by the server's handles.
type Picture = BTreeMap<Option<Handle>, String>;

/// What a client should have: the objects in sight, and their ancestors.
pub fn visible(server: &Objects, fighter: Handle) -> Picture {
    let near = engine::in_sight(server, fighter, SIGHT).into_iter();
    let all = near.flat_map(|it| server.tree().ancestors(it).chain([it]));
    all.map(|it| (Some(it), describe(server, it))).collect()
}

/// What a client shows its player.
pub fn shown(Client { predicted, map, .. }: &Client) -> Picture {
    predicted.handles().map(|it| (map.original_of(it), describe(predicted, it))).collect()
}

fn describe(objects: &Objects, it: Handle) -> String {
    let motion = objects.fetch::<(Option<&Global>, Option<&Velocity>, Option<&Body>)>(it);
    let combat = (objects.get::<Health>(it), objects.get::<Gun>(it), objects.get::<Bullet>(it));
    format!("{motion:?} {combat:?}")
}
