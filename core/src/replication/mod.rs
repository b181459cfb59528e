//! Keeping replicas up to date over a channel that loses, repeats and reorders.
//!
//! A tick takes the watcher's changes once, as words of bits by slot (`news`). Each `client` finds
//! what it sees (`sight`), and keeps the bits of that in its `backlog` until a receipt clears them.
//! A `delta` is the backlog with today's values. The replica's side is in `world/update/follow.rs`.

mod backlog;
mod client;
mod delta;
mod news;
mod sendable;
mod sight;

use alloc::collections::BTreeMap;
use core::fmt;
use core::marker::PhantomData;

use self::client::Client;
use self::news::News;
use self::sight::SlotSet;
use crate::api::{ObjectManager, ids};
use crate::error::Error;
use crate::handles::receipt::{Connection, Receipt};
use crate::kernel::table::{HasWatcher, Watches};
use crate::kernel::{Handle, Object};
use crate::save::Piece;

/// Names one client of a [`Replicator`], which never gives it to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId(Connection);

/// Keeps clients in step with a server's manager.
///
/// Each client has its own manager, its *replica*. The replicator writes *deltas*, which hold what
/// has changed, and the client answers with *receipts*. See [the
/// manual](crate::manual::replication).
///
/// The watcher `W` lists `Object` and the types to send. Deltas and receipts may be lost, repeated
/// and reordered: any delta that arrives brings its replica up to date, and an old one changes nothing.
/// The manager may load or roll back at any time.
///
/// Each watched type must be `Serialize`, and `W` must also watch the types that it requires,
/// unless they are required with `= default`. Otherwise there is an error in `cargo build`.
///
/// ```
/// use partwise::prelude::*;
/// use partwise::{HandleMap, Object, Replicator};
///
/// #[component]
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Health(u32);
/// struct Net;
///
/// register_components! {
///     struct Game { objects: 100, components: [Health], watchers: [Net => [Object, Health]] }
/// }
///
/// let (mut server, mut replicator) = (ObjectManager::<Game>::new(), Replicator::<Game, Net>::new());
/// let (hero, alice) = (server.create(Health(10))?, replicator.connect());
/// replicator.tick(&mut server);
/// let bytes = postcard::to_allocvec(&replicator.delta(alice, &server))?;
///
/// let (mut replica, mut map) = (ObjectManager::<Game>::new(), HandleMap::new());
/// replica.apply(&mut postcard::Deserializer::from_bytes(&bytes), &mut map)?;
/// assert_eq!(replica.get::<Health>(map.get(hero).unwrap()).unwrap().0, 10);
/// replicator.acknowledge(alice, map.receipt());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Replicator<R, W> {
    /// The connection that was started last.
    latest: Connection,
    clients: BTreeMap<ClientId, Client>,
    news: News,
    /// Empty between ticks.
    scratch: SlotSet,
    types: PhantomData<fn(R, W)>,
}

impl<R: Watches<W, Object>, W> Replicator<R, W> {
    /// A replicator with no clients. Its id is random where the target has entropy.
    pub fn new() -> Self {
        const { sendable::check::<R, W>() };
        Self::start(ids::origin() as u32)
    }

    /// Like [`new`](Self::new), for repeatable bytes or a target without entropy. Clients recognize
    /// a restarted server by its id, so give each run of the server a different one.
    pub fn with_id(id: u32) -> Self {
        const { sendable::check::<R, W>() };
        Self::start(id)
    }

    fn start(id: u32) -> Self {
        Self {
            latest: Connection { replicator: id, serial: 0 },
            clients: BTreeMap::new(),
            news: News::new(&R::__LAYOUT.table, <R as HasWatcher<W>>::__ID),
            scratch: SlotSet::default(),
            types: PhantomData,
        }
    }

    /// Adds a client, from the next [`tick`](Self::tick) on. It sees all objects until
    /// [`set_visible`](Self::set_visible) is called. Its first delta replaces any objects that were
    /// replicated through its map before.
    pub fn connect(&mut self) -> ClientId {
        self.latest.serial += 1;
        self.clients.insert(ClientId(self.latest), Client::new(self.latest, None));
        ClientId(self.latest)
    }

    /// Forgets a client, and says whether it was connected. [`delta`](Self::delta) fails for a
    /// client that isn't connected, and the other calls ignore it.
    pub fn disconnect(&mut self, client: ClientId) -> bool {
        self.clients.remove(&client).is_some()
    }

    /// Lets a client see only these objects, from the next [`tick`](Self::tick) until the next call.
    ///
    /// It also sees their ancestors and the targets of their watched cascading links, but not their
    /// children. Repeated and dead handles do no harm. An object that leaves its sight is destroyed in
    /// its replica.
    pub fn set_visible(&mut self, client: ClientId, handles: impl IntoIterator<Item = Handle>) {
        if let Some(client) = self.clients.get_mut(&client) {
            client.sight.want(Some(handles.into_iter().collect()));
        }
    }

    /// Lets a client see all objects again, those that are yet to be created included.
    pub fn set_all_visible(&mut self, client: ClientId) {
        if let Some(client) = self.clients.get_mut(&client) {
            client.sight.want(None);
        }
    }

    /// Collects the changes that `W` has seen, for all clients. Call it once before each round of
    /// [`delta`](Self::delta)s.
    ///
    /// It takes a step for each change, and one for each 4,096 slots. If the set of objects that a
    /// client sees may have changed, it also visits those objects. After a rollback or a load, or
    /// if something else has taken `W`'s changes, each client is sent all that it sees again.
    pub fn tick(&mut self, objects: &mut ObjectManager<R>) {
        let has_new_sender = self.news.take(&mut objects.world);
        for client in self.clients.values_mut() {
            if has_new_sender && client.has_started() || client.is_abandoned {
                self.latest.serial += 1;
                *client = Client::new(self.latest, client.sight.wanted.take());
            }
            client.tick(&objects.world.store, &self.news, &mut self.scratch);
        }
    }

    /// All that changed for a client from its last receipt to the last [`tick`](Self::tick), for
    /// [`apply`](ObjectManager::apply). The time is linear in its size, plus a step for each 4,096
    /// slots.
    ///
    /// # Errors
    /// Serializing it fails, as does [`Piece::check`], with `Disconnected` for a client that isn't
    /// connected, and with `Unticked` if it has connected or what `W` watches has changed since that tick.
    pub fn delta<'a>(&self, client: ClientId, objects: &'a ObjectManager<R>) -> Piece<'a, R> {
        let store = &objects.world.store;
        let update = match self.clients.get(&client) {
            None => Err(Error::Disconnected),
            Some(client) if client.has_started() && self.news.is_latest(store) => {
                Ok(client.delta(store))
            }
            Some(_) => Err(Error::Unticked),
        };
        objects.piece(update)
    }

    /// Notes what a client has applied, so that later deltas leave it out. A receipt that is late or
    /// another client's changes nothing, and a forged one can harm only this client.
    pub fn acknowledge(&mut self, client: ClientId, receipt: Receipt) {
        if let Some(client) = self.clients.get_mut(&client) {
            client.acknowledge(receipt);
        }
    }

    /// Counts the last tick's delta as received, so that the client needs to send no receipt. Call
    /// it after sending that delta on a reliable, ordered channel.
    pub fn assume_received(&mut self, client: ClientId) {
        if let Some(client) = self.clients.get_mut(&client) {
            let Client { connection, tick, .. } = *client;
            client.acknowledge(Receipt { connection, tick, left: None });
        }
    }
}

impl<R: Watches<W, Object>, W> Default for Replicator<R, W> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R, W> fmt::Debug for Replicator<R, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replicator").field("clients", &self.clients.keys()).finish_non_exhaustive()
    }
}
