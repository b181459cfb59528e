//! bevy_replicon's side. Only the schedules in which it works are timed, and a client's time is less
//! that of the same schedule with nothing to receive.

use std::time::Duration;

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::TimePlugin;
use bevy_replicon::prelude::*;
use bevy_replicon::server::visibility::client_visibility::ClientVisibility;
use bevy_replicon::server::visibility::registry::FilterRegistry;
use bevy_replicon::shared::replication::registry::ReplicationRegistry;
use bevy_replicon::test_app::{ServerTestAppExt, TestClientEntity};
use serde::{Deserialize, Serialize};

use crate::scene::{Scene, Session};
use crate::time;

#[derive(Component, Serialize, Deserialize)]
struct Position(f32, f32, f32);
#[derive(Component, Serialize, Deserialize)]
struct Velocity(f32, f32, f32);
#[derive(Component, Serialize, Deserialize)]
struct Health(u32);

pub struct Game {
    server: App,
    entities: Vec<Entity>,
    clients: Vec<(Entity, App)>,
}

fn app() -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, StatesPlugin, RepliconPlugins.set(ServerPlugin::new(PostUpdate))));
    app.replicate::<Position>().replicate::<Velocity>().replicate::<Health>().finish();
    app
}

impl Game {
    pub fn new(scene: Scene) -> Self {
        let mut server = app();
        let connect = |_| {
            let mut client = app();
            server.connect_client(&mut client);
            (**client.world().resource::<TestClientEntity>(), client)
        };
        let clients = Vec::from_iter((0..scene.clients).map(connect));
        let world = server.world_mut();
        let body = |n| (Position(n as f32, 0.0, 2.0), Velocity(0.5, 0.0, 0.0), Health(n as u32));
        let entities =
            Vec::from_iter(world.spawn_batch((0..scene.objects).map(|n| (Replicated, body(n)))));
        let bit = world.resource_scope(|world, mut filters: Mut<FilterRegistry>| {
            world.resource_scope(|world, mut registry: Mut<ReplicationRegistry>| {
                filters.register_scope::<Entity>(world, &mut registry, ScopeLifetime::WhileVisible)
            })
        });
        for (number, &(client, _)) in clients.iter().enumerate() {
            let seen = scene.seen_by(number);
            let mut visibility = world.get_mut::<ClientVisibility>(client).unwrap();
            for hidden in (0..scene.objects).filter(|it| seen.binary_search(it).is_err()) {
                visibility.set(entities[hidden], bit, false);
            }
        }
        let mut game = Self { server, entities, clients };
        game.serve();
        game.deliver();
        game
    }
}

impl Session for Game {
    fn shift(&mut self, numbers: &[usize]) {
        let world = self.server.world_mut();
        world.clear_trackers();
        for &number in numbers {
            world.get_mut::<Position>(self.entities[number]).unwrap().1 += 1.0;
        }
    }

    fn serve(&mut self) {
        self.server.world_mut().run_schedule(PreUpdate);
        self.server.world_mut().run_schedule(PostUpdate);
    }

    fn deliver(&mut self) -> (Duration, usize) {
        let mut server = self.server.world_mut().resource_mut::<ServerMessages>();
        let (sent, mut spent, mut bytes) = (Vec::from_iter(server.drain_sent()), Duration::ZERO, 0);
        for (entity, client) in &mut self.clients {
            let world = client.world_mut();
            world.run_schedule(PreUpdate);
            let ((), idle) = time(|| world.run_schedule(PreUpdate));
            for (_, channel, message) in sent.iter().filter(|it| it.0 == *entity) {
                bytes += message.len();
                world.resource_mut::<ClientMessages>().insert_received(*channel, message.clone());
            }
            spent += time(|| world.run_schedule(PreUpdate)).1.saturating_sub(idle);
            for (channel, message) in world.resource_mut::<ClientMessages>().drain_sent() {
                bytes += message.len();
                server.insert_received(*entity, channel, message);
            }
            world.clear_trackers();
        }
        (spent, bytes)
    }

    fn replicas(&mut self) -> Vec<Vec<(u32, u32)>> {
        let read = |(_, client): &mut (Entity, App)| {
            let mut query = client.world_mut().query::<(&Health, &Position)>();
            let all = query.iter(client.world()).map(|(health, at)| (health.0, at.1 as u32));
            let mut all = Vec::from_iter(all);
            all.sort_unstable();
            all
        };
        self.clients.iter_mut().map(read).collect()
    }
}
