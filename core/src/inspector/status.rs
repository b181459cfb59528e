//! The frame, and how full the pools are.

use std::prelude::rust_2024::*;

use serde::Serialize;

use super::game::Usage;
use super::queue::{Listing, Queue, Turn};
use super::refusal::Refusal;

#[derive(Serialize)]
pub(super) struct Status {
    frame: u64,
    paused: bool,
    objects: Usage,
    pools: Vec<Pool>,
}

#[derive(Serialize)]
struct Pool {
    #[serde(flatten)]
    usage: Usage,
    has_default: bool,
}

pub(super) async fn status(queue: &Queue) -> Result<Status, Refusal> {
    let mut pools = Listing::new();
    let job = move |turn: &mut Turn| {
        let pools = pools.advance(turn, turn.game.table().components.len(), |turn, id| {
            Some(Pool { usage: turn.game.pool_usage(id), has_default: turn.game.has_default(id) })
        })?;
        let Turn { game, clock, .. } = turn;
        Some(Status { frame: clock.frame, paused: clock.is_paused(), objects: game.usage(), pools })
    };
    queue.until_done(job).await
}
