//! Switching, adding, restarting, removing and destroying.

use std::prelude::rust_2024::*;

use super::game::Game;
use super::refusal::Refusal;
use super::values;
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

pub(super) fn restart(game: &mut dyn Game, handle: Handle, name: &str) -> Result<(), Refusal> {
    let id = values::present(game, handle, name)?;
    if !game.table().components[id].has_hooks() {
        return Err(Refusal::impossible(format_args!("`{name}` has no hooks to run again")));
    }
    game.restart(handle, id);
    Ok(())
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
