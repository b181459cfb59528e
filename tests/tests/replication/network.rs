//! A server and three clients, with the packets between them, driven by any numbers.

use std::collections::BTreeSet;

use partwise::prelude::*;
use partwise::{ClientId, HandleMap, Object, Receipt, Replicator, Watches};
use serde_json::Value;

use crate::game::*;
use crate::view::{self, View};

/// What to do, and three numbers for it.
pub type Step = [u8; 4];

/// A delta on its way, with what it should make of a replica.
#[derive(Clone)]
struct Packet {
    bytes: Vec<u8>,
    view: View,
    /// How often the server had restarted, and how many ticks it had made in all.
    time: (u32, u32),
}

#[derive(Clone, Default)]
struct Replica {
    objects: Objects,
    map: HandleMap,
    view: View,
    time: (u32, u32),
}

struct Client {
    id: ClientId,
    wanted: Option<Vec<Handle>>,
    ever_seen: BTreeSet<Handle>,
    replica: Replica,
    snapshot: Replica,
    /// Whether it or the server has ever lost its state.
    has_lost: bool,
    /// Whether it has sent a receipt that it made up.
    has_lied: bool,
    deltas: Vec<Packet>,
    receipts: Vec<Receipt>,
}

pub struct Network<W> {
    server: Objects,
    snapshot: Objects,
    replicator: Replicator<Game, W>,
    clients: Vec<Client>,
    tags: u32,
    time: (u32, u32),
}

/// Takes any of the items, and now and then leaves it there to come again.
fn pick<T: Clone>(items: &mut Vec<T>, number: u8) -> Option<T> {
    let at = items.len().checked_sub(1 + usize::from(number / 4) % items.len().max(1))?;
    Some(if number.is_multiple_of(4) { items[at].clone() } else { items.remove(at) })
}

/// The numbers of a packed list.
fn numbers(list: &Value) -> Vec<u64> {
    let run = |word: &str| -> Vec<u64> {
        let parts = Vec::from_iter(word.split(['*', '-']).map(|it| it.parse::<u64>().unwrap()));
        match parts[..] {
            [number, times] if word.contains('*') => vec![number; times as usize],
            [first, last] if first < last => (first..=last).collect(),
            [first, last] => (last..=first).rev().collect(),
            _ => parts,
        }
    };
    list.as_str().unwrap().split_whitespace().flat_map(run).collect()
}

fn handles(list: &Value) -> Vec<Handle> {
    let [slots, generations, ids] =
        ["slots", "generations", "managers"].map(|it| numbers(&list[it]));
    let bits = (0..slots.len()).map(|at| ids[at] << 52 | generations[at] << 24 | slots[at]);
    bits.filter_map(Handle::from_bits).collect()
}

/// Checks that a delta speaks only of what its client sees, or has seen go.
fn check_discretion(delta: &Value, view: &View, ever_seen: &BTreeSet<Handle>) {
    let pools = delta["pools"].as_object().unwrap();
    assert!(!pools.contains_key("Secret"));
    let places = ["handles", "parents", "before"].map(|it| &delta["objects"][it]);
    let owners = pools.values().flat_map(|pool| [&pool["owners"], &pool["removed"]]);
    assert!(owners.chain(places).flat_map(handles).all(|it| view.contains_key(&it)), "{delta}");
    assert!(handles(&delta["objects"]["destroyed"]).iter().all(|it| ever_seen.contains(it)));
}

impl<W> Network<W>
where
    Game: Watches<W, Object> + Watches<W, Health>,
{
    /// Takes the steps, and then checks that every client catches up once the channel is clear.
    /// Before that, the first client gives some bytes for a receipt.
    pub fn run(steps: impl IntoIterator<Item = Step>, receipt: &[u8]) {
        let (mut server, replicator) = (Objects::new(), Replicator::with_id(0));
        // The objects then lie in more than one word of slots.
        server.create_many(0..60, |_, _| ()).unwrap();
        let snapshot = server.clone();
        let mut network =
            Self { server, snapshot, replicator, clients: Vec::new(), tags: 0, time: (0, 0) };
        network.join(Some(Vec::new()));
        steps.into_iter().for_each(|step| network.step(step));
        network.forge(0, receipt);
        network.calm_down();
    }

    fn join(&mut self, wanted: Option<Vec<Handle>>) {
        self.clients.push(Client {
            id: self.replicator.connect(),
            wanted,
            ever_seen: BTreeSet::new(),
            replica: Replica::default(),
            snapshot: Replica::default(),
            has_lost: false,
            has_lied: false,
            deltas: Vec::new(),
            receipts: Vec::new(),
        });
        self.show(self.clients.len() - 1);
    }

    fn show(&mut self, at: usize) {
        match &self.clients[at] {
            Client { id, wanted: Some(wanted), .. } => {
                self.replicator.set_visible(*id, wanted.clone())
            }
            Client { id, .. } => self.replicator.set_all_visible(*id),
        }
    }

    fn reconnect(&mut self, at: usize) {
        self.replicator.disconnect(self.clients[at].id);
        self.clients[at].id = self.replicator.connect();
        self.show(at);
    }

    fn step(&mut self, [kind, a, b, number]: Step) {
        let all = Vec::from_iter(self.server.owners::<Tag>());
        let object =
            |it: u8| all.get(usize::from(it) % all.len().max(1)).copied().unwrap_or_default();
        let at = usize::from(b) % self.clients.len();
        let client = &mut self.clients[at];
        match kind {
            0..90 => self.change(kind % 30, object(a), object(b), number.into()),
            90..130 => self.tick(),
            130..175 => pick(&mut client.deltas, a).into_iter().for_each(|it| self.deliver(at, it)),
            175..200 => {
                let receipt = pick(&mut client.receipts, a);
                receipt.into_iter().for_each(|it| self.replicator.acknowledge(client.id, it));
            }
            200..205 => _ = (pick(&mut client.deltas, a), pick(&mut client.receipts, number)),
            205..234 => {
                let wanted = client.wanted.get_or_insert_default();
                match wanted.iter().position(|&it| it == object(a)) {
                    Some(position) => _ = wanted.remove(position),
                    None => wanted.push(object(a)),
                }
                self.show(at);
            }
            234..238 => {
                client.wanted = a.is_multiple_of(2).then(Vec::new);
                self.show(at);
            }
            238..241 => self.snapshot.clone_from(&self.server),
            241..244 => self.server.clone_from(&self.snapshot),
            244 => load(&mut self.server, &save(&self.snapshot)),
            245 => _ = self.server.changes::<W, Health>().count(),
            246 => self.reconnect(at),
            247 => client.snapshot = client.replica.clone(),
            248..253 if self.clients.len() < 3 => {
                self.join(a.is_multiple_of(2).then(|| all.clone()))
            }
            253 | 254 => self.mishap(at, a, number),
            _ => {}
        }
    }

    /// Many changes are refused, which changes nothing.
    fn change(&mut self, kind: u8, a: Handle, b: Handle, number: u32) {
        self.tags += 1;
        let (server, tag, is_on) = (&mut self.server, Tag(self.tags), number.is_multiple_of(2));
        match kind {
            0..3 => _ = server.create((tag, Health(number), Secret(number))),
            3..7 => _ = server.create_child(a, tag),
            7 => _ = server.destroy(a),
            8..12 => _ = server.set_parent(a, b),
            12 => _ = server.tree().parent(a).map(|parent| server.set_parent(a, parent)),
            13 => _ = server.detach(a),
            14 => _ = server.set_allowed(a, is_on),
            15 => _ = server.set_component_allowed::<Health>(a, is_on),
            16 => _ = server.add_all(a, (Health(number), Armour(number))),
            17 | 18 => _ = server.add(a, Aim(vec![b, a])),
            19 | 20 => _ = server.add(a, Target(b)),
            21 => _ = server.add(a, OwnedBy(b)),
            22 => _ = server.add(a, Crown),
            23 => _ = server.modify(a, |target: &mut Target| target.0 = b),
            24 => _ = server.modify(a, |owner: &mut OwnedBy| owner.0 = b),
            25 => server.query_mut::<&mut Health>().for_each(|health| health.0 += 1),
            26 => server.get_mut::<Armour>(a).into_iter().for_each(|armour| armour.0 += 1),
            27 => _ = (server.remove::<Armour>(a), server.remove::<Health>(a)),
            28 => _ = (server.remove::<OwnedBy>(a), server.remove::<Aim>(b)),
            _ => {
                let king = server.owners::<Crown>().next().unwrap_or_default();
                _ = server.remove::<Crown>(king);
            }
        }
    }

    fn mishap(&mut self, at: usize, kind: u8, number: u8) {
        let client = &mut self.clients[at];
        match kind % 6 {
            0 => (client.replica, client.has_lost) = (Replica::default(), true),
            1 => (client.replica, client.has_lost) = (client.snapshot.clone(), true),
            2 => load(&mut self.server, &save(&Objects::new())),
            3 => {
                let receipt =
                    ((self.time.0, number % 8), number / 8, Some((self.time.0, kind % 8)));
                self.forge(at, &postcard::to_allocvec(&receipt).unwrap());
            }
            _ => {
                // The new server has the old one's id or not, and its origin or not.
                self.server = match number % 3 {
                    0 => Objects::new(),
                    1 => postcard::from_bytes(&save(&self.snapshot)).unwrap(),
                    _ => with_another_origin(&self.server),
                };
                self.time.0 += 1;
                self.replicator = Replicator::with_id(self.time.0);
                for at in 0..self.clients.len() {
                    (self.clients[at].id, self.clients[at].has_lost) =
                        (self.replicator.connect(), true);
                    self.show(at);
                }
            }
        }
    }

    /// Has a client send any bytes as its receipt.
    fn forge(&mut self, at: usize, bytes: &[u8]) {
        if let Ok(receipt) = postcard::from_bytes(bytes) {
            self.clients[at].has_lied = true;
            self.replicator.acknowledge(self.clients[at].id, receipt);
        }
    }

    fn tick(&mut self) {
        self.replicator.tick(&mut self.server);
        self.time.1 += 1;
        for client in &mut self.clients {
            let delta = self.replicator.delta(client.id, &self.server);
            let view = view::of_server(&self.server, client.wanted.as_deref());
            client.ever_seen.extend(view.keys());
            check_discretion(&serde_json::to_value(&delta).unwrap(), &view, &client.ever_seen);
            let bytes = postcard::to_allocvec(&delta).unwrap();
            client.deltas.push(Packet { bytes, view, time: self.time });
        }
    }

    fn deliver(&mut self, at: usize, Packet { bytes, view, time }: Packet) {
        let Client { replica, receipts, has_lost, has_lied, .. } = &mut self.clients[at];
        let (before, state) = (replica.map.receipt(), save(&replica.objects));
        let outcome = apply(&mut replica.objects, &bytes, &mut replica.map);
        receipts.push(replica.map.receipt());
        // Only the deltas of one run of the server have an order.
        let is_newer = (time.0 == replica.time.0).then_some(time > replica.time);
        if replica.map.receipt() == before {
            assert!(save(&replica.objects) == state);
            assert!(outcome.is_err() || is_newer != Some(true), "a new delta was passed over");
        } else {
            assert!(outcome.is_ok() && is_newer != Some(false), "an old delta was applied");
            (replica.view, replica.time) = (view, time);
        }
        assert_eq!(view::of_replica(&replica.objects, &replica.map), replica.view);
        // A client's own component stays on the object that it was put on.
        for object in Vec::from_iter(replica.objects.owners::<Tag>()) {
            let tag = replica.objects.get::<Tag>(object).unwrap().0;
            assert!(replica.objects.get::<Sprite>(object).is_none_or(|it| it.0 == tag));
            replica.objects.add(object, Sprite(tag)).unwrap();
        }
        if let Err(error) = outcome {
            assert!(error.is_out_of_step() && (*has_lost || *has_lied), "{error}");
            self.reconnect(at);
        }
    }

    fn calm_down(&mut self) {
        for _ in 0..3 {
            self.tick();
            for at in 0..self.clients.len() {
                let packet = self.clients[at].deltas.pop().unwrap();
                self.deliver(at, packet);
                let Client { id, replica, .. } = &self.clients[at];
                self.replicator.acknowledge(*id, replica.map.receipt());
            }
        }
        self.tick();
        for Client { wanted, replica, deltas, .. } in &self.clients {
            assert_eq!(replica.view, view::of_server(&self.server, wanted.as_deref()));
            assert!(deltas.last().unwrap().bytes.len() < 64);
        }
    }
}

/// An empty manager as a second run of the program would make it.
fn with_another_origin(objects: &Objects) -> Objects {
    let mut save = serde_json::to_value(Objects::new()).unwrap();
    save["manager"] = serde_json::to_value(objects).unwrap()["manager"].take();
    serde_json::from_value(save).unwrap()
}
