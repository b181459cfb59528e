//! A copy of the tree's pointers, or of a search's hits, taken a slice of slots in each poll.
//!
//! A walk along the pointers could not be resumed, as the game may destroy the object where it stood.

use std::prelude::rust_2024::*;

use super::game::Relatives;
use super::label::MAX_NAME_BYTES;
use super::queue::{Listing, Queue, Turn};
use super::refusal::Refusal;
use crate::kernel::Handle;
use crate::kernel::table::Table;

/// What searching one name costs, in the units of a poll's work, besides its length.
const WORK_PER_NAME: usize = 3;

/// Every object in slot order, or with a search only its hits, each as a root.
pub(super) async fn take(queue: &Queue, search: &str) -> Result<Vec<Relatives>, Refusal> {
    let search = match search.trim() {
        "" => None,
        text => Some(Search::new(text, queue.once(|turn| Ok(turn.game.table())).await?)),
    };
    let mut census = Listing::new();
    let job = move |turn: &mut Turn| {
        census.advance(turn, turn.game.slots(), |turn, slot| {
            let relatives = turn.game.relatives(slot)?;
            let Some(search) = &search else { return Some(relatives) };
            let hit = Relatives { parent: None, next_sibling: None, ..relatives };
            search.finds(turn, relatives.handle).then_some(hit)
        })
    };
    queue.until_done(job).await
}

struct Search {
    /// In lower case. `None` to pass over names.
    name: Option<String>,
    components: Vec<usize>,
    /// A slot and a generation.
    handle: Option<(usize, u32)>,
}

impl Search {
    fn new(text: &str, table: &Table) -> Self {
        let text = text.to_lowercase();
        let exact = text.strip_prefix("has:").map(str::trim);
        let components = table.components.iter().filter(|info| {
            let name = info.names.name.to_lowercase();
            exact.map_or_else(|| name.contains(&text), |exact| name == exact)
        });
        let short_handle = text.split('@').next().and_then(|text| text.split_once('v'));
        Self {
            components: components.map(|info| info.id).collect(),
            handle: short_handle.and_then(|(a, b)| a.parse().ok().zip(b.parse().ok())),
            name: exact.is_none().then_some(text),
        }
    }

    fn finds(&self, turn: &mut Turn, handle: Handle) -> bool {
        turn.spend(self.components.len());
        if self.handle == Some((handle.index(), handle.generation()))
            || self.components.iter().any(|&id| turn.game.has(handle, id))
        {
            return true;
        }
        let (Some(wanted), Some(name)) = (&self.name, turn.game.name(handle)) else { return false };
        let name = name[..name.floor_char_boundary(MAX_NAME_BYTES)].to_lowercase();
        turn.spend(WORK_PER_NAME + name.len() / 16);
        name.contains(wanted)
    }
}
