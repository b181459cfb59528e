//! Switching, adding, removing and destroying.

use std::prelude::rust_2024::*;

use serde::Serialize;

use super::game::Game;
use super::outline::Outline;
use super::queue::Queue;
use super::refusal::Refusal;
use super::{census, values};
use crate::kernel::Handle;

pub(super) fn allow(
    game: &mut dyn Game,
    handle: Handle,
    component: Option<String>,
    allowed: bool,
) -> Result<(), Refusal> {
    game.require(handle)?;
    let id = component.map(|name| values::present(game, handle, &name)).transpose()?;
    Ok(game.allow(handle, id, allowed)?)
}

pub(super) fn add(game: &mut dyn Game, handle: Handle, name: &str) -> Result<(), Refusal> {
    let id = values::component(game, handle, name)?;
    // The game may have added one since the page last looked, which must not be overwritten.
    if game.has(handle, id) {
        return Err(Refusal::impossible(format_args!("object {handle} already has a `{name}`")));
    }
    Ok(game.add_default(handle, id)?)
}

pub(super) fn remove(game: &mut dyn Game, handle: Handle, name: &str) -> Result<(), Refusal> {
    let id = values::component(game, handle, name)?;
    Ok(game.remove(handle, id)?)
}

pub(super) fn destroy(game: &mut dyn Game, handle: Handle) -> Result<(), Refusal> {
    game.require(handle)?;
    game.destroy(handle);
    Ok(())
}

/// What destroying an object would take with it.
#[derive(Serialize)]
pub(super) struct Doomed {
    descendants: usize,
}

pub(super) async fn doomed(queue: &Queue, handle: Handle) -> Result<Doomed, Refusal> {
    let outline = Outline::new(census::take(queue, "").await?);
    let descendants = outline.count_descendants(handle).ok_or_else(|| Refusal::gone(handle))?;
    Ok(Doomed { descendants })
}
