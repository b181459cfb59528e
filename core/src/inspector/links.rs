//! The links that point at an object.

use std::prelude::rust_2024::*;

use serde::Serialize;

use super::label::Label;
use super::queue::Turn;
use crate::kernel::Handle;
use crate::kernel::table::ComponentInfo;

/// How many sources of one type are named, and how many are counted.
const MAX_NAMED: usize = 50;
const MAX_COUNTED: usize = 10_000;

/// The objects whose link of one type points at an object, in the order linked.
#[derive(Serialize)]
pub(super) struct Incoming {
    component: &'static str,
    cascades: bool,
    count: usize,
    /// False if there are more than were counted.
    is_exact: bool,
    sources: Vec<Source>,
}

#[derive(Serialize)]
struct Source {
    handle: Handle,
    #[serde(flatten)]
    label: Label,
}

/// `None` if the type is no link, or none of it points there.
pub(super) fn incoming(turn: &mut Turn, info: &ComponentInfo, target: Handle) -> Option<Incoming> {
    let mut sources = info.is_link().then(|| turn.game.linked_to(info.id, target))?;
    let named: Vec<_> = sources.by_ref().take(MAX_NAMED).collect();
    let count = named.len() + sources.by_ref().take(MAX_COUNTED - MAX_NAMED).count();
    let is_exact = sources.next().is_none();
    drop(sources);
    turn.spend(count);
    let source = |handle| Source { handle, label: Label::of(turn, handle) };
    let sources = named.into_iter().map(source).collect();
    let (component, cascades) = (info.names.name, info.cascades());
    (count > 0).then_some(Incoming { component, cascades, count, is_exact, sources })
}
