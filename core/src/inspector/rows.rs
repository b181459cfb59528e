//! The part of the tree that the page has on screen.

use std::prelude::rust_2024::*;

use hyper::StatusCode;
use serde::{Deserialize, Serialize};

use super::census;
use super::game::Switch;
use super::label::{by_rarity, name};
use super::outline::{Folding, Line, Outline};
use super::queue::{Listing, Queue, Turn};
use super::refusal::Refusal;
use crate::kernel::Handle;

const MAX_ROWS: usize = 500;
/// How many of its components a row names.
const COMPONENTS_PER_ROW: usize = 6;

/// The rows that the page has on screen.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Window {
    search: String,
    folding: Folding,
    first: usize,
    count: usize,
    /// An object to unfold and to move the window to.
    reveal: Option<Handle>,
}

#[derive(Serialize)]
pub(super) struct Rows {
    total: usize,
    rows: Vec<Row>,
    folding: Folding,
    /// The index of the revealed object's row.
    revealed: Option<usize>,
}

#[derive(Serialize)]
struct Row {
    index: usize,
    #[serde(flatten)]
    line: Line,
    name: Option<String>,
    #[serde(flatten)]
    switch: Switch,
    components: Vec<&'static str>,
}

pub(super) async fn rows(queue: &Queue, window: Window) -> Result<Rows, Refusal> {
    let Window { search, mut folding, first, count, reveal } = window;
    if count > MAX_ROWS {
        let reason = std::format!("at most {MAX_ROWS} rows can be asked for at once");
        return Err(Refusal::new(StatusCode::BAD_REQUEST, reason));
    }
    let outline = Outline::new(census::take(queue, &search).await?);
    if let Some(handle) = reveal {
        outline.reveal(handle, &mut folding);
    }
    let lines = outline.lines(&folding);
    let total = lines.len();
    let revealed = reveal.and_then(|handle| lines.iter().position(|line| line.handle == handle));
    let first = revealed.map_or(first, |index| index.saturating_sub(count / 2));
    let first = first.min(total.saturating_sub(count));
    let visible = lines[first..total.min(first + count)].to_vec();

    let mut rows = Listing::new();
    let job = move |turn: &mut Turn| {
        rows.advance(turn, visible.len(), |turn, at| row(turn, first + at, visible[at]))
    };
    Ok(Rows { total, rows: queue.until_done(job).await?, folding, revealed })
}

/// `None` if the object has died since the census.
fn row(turn: &mut Turn, index: usize, line: Line) -> Option<Row> {
    let components = by_rarity(turn, line.handle).take(COMPONENTS_PER_ROW).collect();
    let (game, handle) = (&*turn.game, line.handle);
    game.exists(handle).then(|| Row {
        index,
        line,
        name: name(game, handle),
        switch: game.switch(handle, None),
        components,
    })
}
