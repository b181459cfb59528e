//! What the page can ask, and the answers. `page/protocol.d.ts` has the same types.

use std::prelude::rust_2024::*;

use hyper::StatusCode;
use serde::{Deserialize, Serialize};

use super::census::{self, MAX_NAME_BYTES};
use super::data::Clipped;
use super::game::{Game, Place, Switch, Usage};
use super::outline::{Folding, Line, Outline};
use super::queue::{Clock, Listing, Queue, Turn};
use super::refusal::Refusal;
use super::values::{self, Input, Shown, Target};
use crate::kernel::Handle;

const MAX_ROWS: usize = 500;
/// How many of its components a row names.
const COMPONENTS_PER_ROW: usize = 6;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    Status {},
    Rows(Window),
    Object { handle: Handle },
    Resources {},
    Source { target: Target },
    Edit { target: Target, input: Input },
    Allow { handle: Handle, component: Option<String>, allowed: bool },
    Add { handle: Handle, component: String },
    Remove { handle: Handle, component: String },
    Destroy { handle: Handle },
    Pause { paused: bool },
    Step {},
}

/// The answer to a request, both as JSON.
pub(super) async fn answer(queue: &Queue, body: &[u8]) -> Result<Vec<u8>, Refusal> {
    let request = serde_json::from_slice(body).map_err(|error| {
        Refusal::new(StatusCode::BAD_REQUEST, format_args!("malformed request: {error}"))
    })?;
    match request {
        Request::Status {} => json(status(queue).await),
        Request::Rows(window) => json(rows(queue, window).await),
        Request::Object { handle } => json(object(queue, handle).await),
        Request::Resources {} => json(resources(queue).await),
        Request::Source { target } => {
            json(queue.once(move |turn| values::source(turn, &target)).await)
        }
        Request::Edit { target, input } => {
            let change = input.parse()?;
            json(queue.once(move |turn| values::edit(turn, &target, change)).await)
        }
        Request::Allow { handle, component, allowed } => {
            json(queue.once(move |turn| allow(turn.game, handle, component, allowed)).await)
        }
        Request::Add { handle, component } => {
            json(queue.once(move |turn| add(turn.game, handle, &component)).await)
        }
        Request::Remove { handle, component } => {
            json(queue.once(move |turn| remove(turn.game, handle, &component)).await)
        }
        Request::Destroy { handle } => {
            json(queue.once(move |turn| destroy(turn.game, handle)).await)
        }
        Request::Pause { paused } => json(time(queue, move |clock| clock.set_paused(paused)).await),
        Request::Step {} => json(time(queue, Clock::step).await),
    }
}

fn json(answer: Result<impl Serialize, Refusal>) -> Result<Vec<u8>, Refusal> {
    serde_json::to_vec(&answer?)
        .map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error))
}

#[derive(Serialize)]
struct Status {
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

async fn status(queue: &Queue) -> Result<Status, Refusal> {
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

/// The rows that the page has on screen.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Window {
    search: String,
    folding: Folding,
    first: usize,
    count: usize,
    /// An object to unfold and to move the window to.
    reveal: Option<Handle>,
}

#[derive(Serialize)]
struct Rows {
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

async fn rows(queue: &Queue, window: Window) -> Result<Rows, Refusal> {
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
    let kinds = turn.game.table().components;
    turn.spend(kinds.len());
    let (game, handle) = (&*turn.game, line.handle);
    let mut present: Vec<_> = kinds.iter().filter(|kind| game.has(handle, kind.id)).collect();
    // The type that the fewest objects can have says the most about this one.
    present.sort_by_key(|kind| kind.capacity);
    game.exists(handle).then(|| Row {
        index,
        line,
        name: name(game, handle),
        switch: game.switch(handle, None),
        components: present.iter().map(|kind| kind.names.name).take(COMPONENTS_PER_ROW).collect(),
    })
}

fn name(game: &dyn Game, handle: Handle) -> Option<String> {
    let name = game.name(handle)?;
    Some(Clipped::new(MAX_NAME_BYTES, format_args!("{name}")).with_ellipsis())
}

#[derive(Serialize)]
struct Object {
    name: Option<String>,
    parent: Option<Handle>,
    #[serde(flatten)]
    switch: Switch,
    components: Vec<Component>,
}

#[derive(Serialize)]
struct Component {
    name: &'static str,
    #[serde(flatten)]
    switch: Switch,
    value: Shown,
}

async fn object(queue: &Queue, handle: Handle) -> Result<Object, Refusal> {
    let mut components = Listing::new();
    let job = move |turn: &mut Turn| {
        if let Err(refusal) = turn.game.require(handle) {
            return Some(Err(refusal));
        }
        let kinds = turn.game.table().components;
        let components = components.advance(turn, kinds.len(), |turn, id| {
            turn.game.has(handle, id).then(|| Component {
                name: kinds[id].names.name,
                switch: turn.game.switch(handle, Some(id)),
                value: values::show(turn, Place::Component(handle, id)),
            })
        })?;
        let game = &*turn.game;
        Some(Ok(Object {
            name: name(game, handle),
            parent: game.links(handle.index()).and_then(|links| links.parent),
            switch: game.switch(handle, None),
            components,
        }))
    };
    queue.until_done(job).await?
}

#[derive(Serialize)]
struct Resource {
    name: &'static str,
    bytes: usize,
    value: Shown,
}

async fn resources(queue: &Queue) -> Result<Vec<Resource>, Refusal> {
    let mut resources = Listing::new();
    let job = move |turn: &mut Turn| {
        let listed = turn.game.table().resources;
        resources.advance(turn, listed.len(), |turn, id| {
            let value = values::show(turn, Place::Resource(id));
            Some(Resource { name: listed[id].names.name, bytes: listed[id].value.size(), value })
        })
    };
    queue.until_done(job).await
}

fn allow(
    game: &mut dyn Game,
    handle: Handle,
    component: Option<String>,
    allowed: bool,
) -> Result<(), Refusal> {
    game.require(handle)?;
    let id = component.map(|name| values::present(game, handle, &name)).transpose()?;
    Ok(game.allow(handle, id, allowed)?)
}

fn add(game: &mut dyn Game, handle: Handle, name: &str) -> Result<(), Refusal> {
    let id = values::component(game, handle, name)?;
    // The game may have added one since the page last looked, which must not be overwritten.
    if game.has(handle, id) {
        return Err(Refusal::impossible(format_args!("object {handle} already has a `{name}`")));
    }
    Ok(game.add_default(handle, id)?)
}

fn remove(game: &mut dyn Game, handle: Handle, name: &str) -> Result<(), Refusal> {
    let id = values::component(game, handle, name)?;
    Ok(game.remove(handle, id)?)
}

fn destroy(game: &mut dyn Game, handle: Handle) -> Result<(), Refusal> {
    game.require(handle)?;
    game.destroy(handle);
    Ok(())
}

async fn time(queue: &Queue, set: impl Fn(&mut Clock) + Send + 'static) -> Result<(), Refusal> {
    let job = move |turn: &mut Turn| {
        set(turn.clock);
        Ok(())
    };
    queue.once(job).await
}
