//! partwise's side.

use std::time::Duration;

use partwise::prelude::*;
use partwise::{ClientId, HandleMap, Object, Replicator};
use serde::{Deserialize, Serialize};

use crate::scene::{Scene, Session};
use crate::time;

#[derive(Component, Serialize, Deserialize)]
struct Position(f32, f32, f32);
#[derive(Component, Serialize, Deserialize)]
struct Velocity(f32, f32, f32);
#[derive(Component, Serialize, Deserialize)]
struct Health(u32);
struct Net;

register_components! {
    struct Server {
        objects: 200_000,
        components: [Position, Velocity, Health],
        watchers: [Net => [Object, Position, Velocity, Health]],
    }
}
register_components! { struct Replica { objects: 200_000, components: [Position, Velocity, Health] } }

struct Client {
    id: ClientId,
    objects: ObjectManager<Replica>,
    map: HandleMap,
    delta: Vec<u8>,
    receipt: Vec<u8>,
}

pub struct Game {
    server: ObjectManager<Server>,
    replicator: Replicator<Server, Net>,
    handles: Vec<Handle>,
    clients: Vec<Client>,
}

fn write(value: &impl Serialize, buffer: &mut Vec<u8>) {
    buffer.clear();
    *buffer = postcard::to_extend(value, std::mem::take(buffer)).unwrap();
}

impl Game {
    pub fn new(scene: Scene) -> Self {
        let (mut server, mut replicator) = (ObjectManager::new(), Replicator::new());
        let body = |n| (Position(n as f32, 0.0, 2.0), Velocity(0.5, 0.0, 0.0), Health(n as u32));
        let handles = Vec::from_iter((0..scene.objects).map(|n| server.create(body(n)).unwrap()));
        let connect = |client| {
            let (id, (objects, map, delta, receipt)) = (replicator.connect(), Default::default());
            if scene.sight < scene.objects {
                replicator.set_visible(id, scene.seen_by(client).into_iter().map(|n| handles[n]));
            }
            Client { id, objects, map, delta, receipt }
        };
        let clients = (0..scene.clients).map(connect).collect();
        let mut game = Self { server, replicator, handles, clients };
        game.serve();
        game.deliver();
        game
    }
}

impl Session for Game {
    fn shift(&mut self, numbers: &[usize]) {
        for &number in numbers {
            self.server.get_mut::<Position>(self.handles[number]).unwrap().1 += 1.0;
        }
    }

    fn serve(&mut self) {
        for client in self.clients.iter().filter(|it| !it.receipt.is_empty()) {
            self.replicator.acknowledge(client.id, postcard::from_bytes(&client.receipt).unwrap());
        }
        self.replicator.tick(&mut self.server);
        for client in &mut self.clients {
            write(&self.replicator.delta(client.id, &self.server), &mut client.delta);
        }
    }

    fn deliver(&mut self) -> (Duration, usize) {
        let apply = |Client { objects, map, delta, receipt, .. }: &mut Client| {
            let ((), spent) = time(|| {
                objects.apply(&mut postcard::Deserializer::from_bytes(delta), map).unwrap();
                write(&map.receipt(), receipt);
            });
            (spent, delta.len() + receipt.len())
        };
        self.clients.iter_mut().map(apply).fold(Default::default(), |a, b| (a.0 + b.0, a.1 + b.1))
    }

    fn replicas(&mut self) -> Vec<Vec<(u32, u32)>> {
        let read = |client: &Client| {
            let all = client.objects.query::<(&Health, &Position)>().into_iter();
            let mut all = Vec::from_iter(all.map(|(health, at)| (health.0, at.1 as u32)));
            all.sort_unstable();
            all
        };
        self.clients.iter().map(read).collect()
    }
}
