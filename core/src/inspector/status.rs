//! The frame, and how full the pools are.

use std::prelude::rust_2024::*;

use serde::Serialize;

use super::game::Usage;
use super::queue::{Listing, Queue, Turn};
use super::refusal::Refusal;
use crate::kernel::table::Table;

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
    kind: &'static str,
    has_default: bool,
}

pub(super) async fn status(queue: &Queue) -> Result<Status, Refusal> {
    let mut pools = Listing::new();
    let job = move |turn: &mut Turn| {
        let Table { components, objects, .. } = turn.game.table();
        let pools = pools.advance(turn, components.len(), |Turn { game, .. }, id| {
            let kind = if components[id].is_direct_among(*objects) { "direct" } else { "packed" };
            Some(Pool { usage: game.pool_usage(id), kind, has_default: game.has_default(id) })
        })?;
        let Turn { game, clock, .. } = turn;
        Some(Status { frame: clock.frame, paused: clock.is_paused(), objects: game.usage(), pools })
    };
    queue.until_done(job).await
}
