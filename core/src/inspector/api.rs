//! What the page can ask, and the answers. `page/protocol.d.ts` has the same types.

use std::prelude::rust_2024::*;

use hyper::StatusCode;
use serde::{Deserialize, Serialize};

use super::editing::{self, Input, Target};
use super::queue::{Clock, Queue, Turn};
use super::refusal::Refusal;
use super::rows::{Window, rows};
use super::status::status;
use super::{capacities, changes, contents, doomed, profile};
use crate::kernel::Handle;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    Ping {},
    Status {},
    Capacities { headroom: u16 },
    Schedule {},
    Rows(Window),
    Object { handle: Handle },
    Resources {},
    Source { target: Target, variant: Option<String> },
    Edit { target: Target, input: Input, since: Option<String> },
    Allow { handle: Handle, component: Option<String>, allowed: bool },
    Add { handle: Handle, component: String },
    Restart { handle: Handle, component: String },
    Remove { handle: Handle, component: String },
    Doomed { handle: Handle },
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
        Request::Ping {} => json(queue.once(|_| Ok(())).await),
        Request::Status {} => json(status(queue).await),
        Request::Capacities { headroom } => json(capacities::suggest(queue, headroom).await),
        Request::Schedule {} => json(queue.once(|turn| Ok(profile::report(turn))).await),
        Request::Rows(window) => json(rows(queue, window).await),
        Request::Object { handle } => json(contents::object(queue, handle).await),
        Request::Resources {} => json(contents::resources(queue).await),
        Request::Source { target, variant } => {
            json(queue.once(move |turn| editing::source(turn, &target, variant.as_deref())).await)
        }
        Request::Edit { target, input, since } => {
            let change = input.parse(since)?;
            json(queue.once(move |turn| editing::edit(turn, &target, change)).await)
        }
        Request::Allow { handle, component, allowed } => json(
            queue.once(move |turn| changes::allow(turn.game, handle, component, allowed)).await,
        ),
        Request::Add { handle, component } => {
            json(queue.once(move |turn| changes::add(turn.game, handle, &component)).await)
        }
        Request::Restart { handle, component } => {
            json(queue.once(move |turn| changes::restart(turn.game, handle, &component)).await)
        }
        Request::Remove { handle, component } => {
            json(queue.once(move |turn| changes::remove(turn.game, handle, &component)).await)
        }
        Request::Doomed { handle } => json(doomed::count(queue, handle).await),
        Request::Destroy { handle } => {
            json(queue.once(move |turn| changes::destroy(turn.game, handle)).await)
        }
        Request::Pause { paused } => json(time(queue, move |clock| clock.set_paused(paused)).await),
        Request::Step {} => json(time(queue, Clock::step).await),
    }
}

fn json(answer: Result<impl Serialize, Refusal>) -> Result<Vec<u8>, Refusal> {
    serde_json::to_vec(&answer?)
        .map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error))
}

async fn time(queue: &Queue, set: impl Fn(&mut Clock) + Send + 'static) -> Result<(), Refusal> {
    let job = move |turn: &mut Turn| {
        set(turn.clock);
        Ok(())
    };
    queue.once(job).await
}
