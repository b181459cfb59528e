//! What destroying an object would take with it.

use std::collections::{HashMap, HashSet};
use std::prelude::rust_2024::*;
use std::vec;

use serde::Serialize;

use super::census;
use super::queue::{Listing, Queue, Turn};
use super::refusal::Refusal;
use crate::kernel::Handle;

#[derive(Serialize)]
pub(super) struct Doomed {
    descendants: usize,
    /// The other objects that would go, through cascading links.
    dependents: usize,
}

/// For each object, those that go when it does.
type Followers = HashMap<Handle, Vec<Handle>>;

pub(super) async fn count(queue: &Queue, handle: Handle) -> Result<Doomed, Refusal> {
    let table =
        queue.once(move |turn| turn.game.require(handle).map(|()| turn.game.table())).await?;
    let mut followers = Followers::new();
    for object in census::take(queue, "").await? {
        if let Some(parent) = object.parent {
            followers.entry(parent).or_default().push(object.handle);
        }
    }
    let descendants = count_reached(&followers, handle);
    for info in table.components.iter().filter(|info| info.cascades()) {
        for (source, target) in pairs(queue, info.id).await? {
            followers.entry(target).or_default().push(source);
        }
    }
    Ok(Doomed { descendants, dependents: count_reached(&followers, handle) - descendants })
}

/// The owner and the target of each link of one type.
async fn pairs(queue: &Queue, id: usize) -> Result<Vec<(Handle, Handle)>, Refusal> {
    let mut pairs = Listing::new();
    let job = move |turn: &mut Turn| {
        pairs.advance(turn, turn.game.slots(), |turn, slot| {
            let source = turn.game.relatives(slot)?.handle;
            Some((source, turn.game.target(id, source)?))
        })
    };
    queue.until_done(job).await
}

/// Without the root, even if a ring leads back to it.
fn count_reached(followers: &Followers, root: Handle) -> usize {
    let (mut reached, mut due) = (HashSet::from([root]), vec![root]);
    while let Some(next) = due.pop() {
        due.extend(followers.get(&next).into_iter().flatten().filter(|&&it| reached.insert(it)));
    }
    reached.len() - 1
}
