//! A web page that shows the running game and edits it.
//!
//! `server` and `site` speak HTTP on a thread of their own. `api` turns a request into jobs, which
//! wait in the `queue` until [`Inspector::poll`] runs them on the game's thread.

mod api;
mod capacities;
mod census;
mod changes;
mod contents;
mod data;
mod doomed;
mod editing;
mod files;
mod game;
mod label;
mod links;
mod outline;
mod profile;
mod queue;
mod refusal;
mod rows;
mod server;
mod site;
mod status;
mod values;

use std::sync::Arc;
use std::{fmt, io};

use self::game::Managed;
use self::profile::Profile;
use self::queue::{Clock, Queue};
use self::server::Server;
use crate::api::ObjectManager;
use crate::kernel::table::Registry;
use crate::schedule::Schedule;

/// Serves a web page that shows a running game's objects, pools, resources and schedule, and edits
/// them.
///
/// The page is served from a thread of its own, to this machine only, and only under the random
/// address in [`url`](Self::url). Dropping the inspector ends that thread and frees the port.
///
/// ```
/// use partwise::Inspector;
/// use partwise::prelude::*;
///
/// #[component]
/// #[derive(Debug)]
/// struct Health(u32);
///
/// register_components! {
///     struct Game { objects: 100, components: [Health] }
/// }
///
/// let mut objects = ObjectManager::<Game>::new();
/// let mut inspector = Inspector::start(0)?;
/// println!("{}", inspector.url());
///
/// // Once a frame:
/// if inspector.poll(&mut objects) {
///     objects.update(1.0 / 60.0);
/// }
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Inspector {
    server: Server,
    queue: Arc<Queue>,
    clock: Clock,
    profile: Profile,
}

impl Inspector {
    /// Starts serving on this port of `127.0.0.1`. Port 0 picks a free one.
    ///
    /// # Errors
    /// If the port is taken, is not permitted or is one that browsers refuse to open, like 6000, or
    /// if the system gives no thread or no random numbers.
    pub fn start(port: u16) -> io::Result<Self> {
        let queue = Arc::new(Queue::default());
        let server = Server::start(port, Arc::clone(&queue)).map_err(|error| {
            let text = std::format!("the inspector can't serve on 127.0.0.1:{port}: {error}");
            io::Error::new(error.kind(), text)
        })?;
        Ok(Self { server, queue, clock: Clock::default(), profile: Profile::default() })
    }

    /// The address to open in a browser. Anyone on this machine who knows it can change the game.
    pub fn url(&self) -> &str {
        self.server.url()
    }

    /// Answers the page, and returns whether the game should run this frame: false while it is
    /// paused, except once for each step. Call it once a frame, also while paused.
    ///
    /// It never waits for the network. With no request waiting it costs one atomic load. Otherwise
    /// it does a fixed amount of reading and leaves the rest for later calls. A change costs what
    /// the manager's own method does, hooks included.
    ///
    /// # Panics
    /// If a hook does, or a listed type's `Debug`, `Default`, `Drop` or serde impl. The inspector
    /// stays usable.
    #[must_use = "the page can only pause the game if this decides whether the frame runs"]
    pub fn poll<R: Registry>(&mut self, objects: &mut ObjectManager<R>) -> bool {
        self.answer(objects, None)
    }

    /// [`poll`](Self::poll) for a game with a schedule, whose systems the page then shows with the
    /// time that each takes.
    ///
    /// They are timed only while the page is open, whatever [`Schedule::set_timing`] was told. That
    /// reads the clock twice for each system.
    ///
    /// ```
    /// # use partwise::prelude::*;
    /// # register_components! { struct Game { objects: 100, components: [partwise::Name] } }
    /// # let (mut objects, mut schedule) = (ObjectManager::<Game>::new(), Schedule::new());
    /// # let mut inspector = partwise::Inspector::start(0)?;
    /// if inspector.poll_with(&mut objects, &mut schedule) {
    ///     schedule.run(&mut objects, 1.0 / 60.0);
    /// }
    /// # Ok::<(), std::io::Error>(())
    /// ```
    #[must_use = "the page can only pause the game if this decides whether the frame runs"]
    pub fn poll_with<R: Registry>(
        &mut self,
        objects: &mut ObjectManager<R>,
        schedule: &mut Schedule<R>,
    ) -> bool {
        if self.profile.is_recording() {
            self.profile.record(self.clock.frame, &mut schedule.take_times());
        }
        let runs = self.answer(objects, Some(schedule));
        schedule.set_inspected(self.profile.is_recording());
        runs
    }

    fn answer<R: Registry>(
        &mut self,
        objects: &mut ObjectManager<R>,
        schedule: Option<&Schedule<R>>,
    ) -> bool {
        if self.queue.has_jobs() {
            let game = &mut Managed::new(objects, schedule);
            self.queue.work(game, &mut self.clock, &mut self.profile);
        }
        self.clock.tick()
    }

    /// Whether the game is paused, by the page or by [`set_paused`](Self::set_paused).
    pub fn is_paused(&self) -> bool {
        self.clock.is_paused()
    }

    /// Pauses the game or lets it go on, as the page's button does. Use it to start paused, or to
    /// stop at the frame where something went wrong.
    pub fn set_paused(&mut self, paused: bool) {
        self.clock.set_paused(paused);
    }
}

impl fmt::Debug for Inspector {
    // Without the address, which is a secret and doesn't belong in logs.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inspector").field("paused", &self.is_paused()).finish_non_exhaustive()
    }
}
