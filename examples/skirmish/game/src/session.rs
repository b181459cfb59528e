//! A server, its clients and their bots, in one process.

use std::path::Path;

use engine::{Channel, Connection};
use glam::{Vec2, vec2};
use partwise::prelude::*;
use partwise::{DataErrors, RefreshReport};

use crate::Outcome;
use crate::bot::Bot;
use crate::client::Client;
use crate::game::{Game, TICKS_A_SECOND};
use crate::server::Server;

const HOMES: [Vec2; 4] = [vec2(-15.0, 6.0), vec2(15.0, -6.0), vec2(15.0, 6.0), vec2(-15.0, -6.0)];

/// The three lists have an entry for each player.
pub struct Session {
    pub server: Server,
    pub clients: Vec<Client>,
    pub connections: Vec<Connection>,
    bots: Vec<Bot>,
    dice: fastrand::Rng,
}

impl Session {
    pub fn new(prefabs: impl AsRef<Path>, seed: u64) -> Outcome<Self> {
        let server = Server::new(&Templates::load(prefabs)?)?;
        let dice = fastrand::Rng::with_seed(seed);
        Ok(Self { server, clients: Vec::new(), connections: Vec::new(), bots: Vec::new(), dice })
    }

    /// Adds a player, at any time.
    pub fn join(&mut self) -> Outcome<()> {
        let fighter = self.server.join(HOMES[self.clients.len() % HOMES.len()])?;
        let [up, down, bot] = [(); 3].map(|()| self.dice.u64(..));
        self.clients.push(Client::new(self.server.objects.resource(), fighter));
        self.connections.push(Connection { up: Channel::new(up), down: Channel::new(down) });
        self.bots.push(Bot::new(bot));
        Ok(())
    }

    pub fn tick(&mut self) -> Outcome<()> {
        for (bot, client) in self.bots.iter_mut().zip(&mut self.clients) {
            if let Some(input) = bot.decide(client) {
                client.press(input);
            }
        }
        self.server.step()?;
        self.exchange()
    }

    /// Stops the bots, and gives what is on its way a second to arrive.
    pub fn finish(&mut self) -> Outcome<()> {
        for _ in 0..TICKS_A_SECOND {
            if self.server.has_inputs() {
                self.server.step()?;
            }
            self.exchange()?;
        }
        Ok(())
    }

    /// The clients hear of changed objects as of any change. They need the new prefabs only for the
    /// bullets that they predict.
    pub fn reload_prefabs(&mut self) -> Result<RefreshReport, DataErrors> {
        let report = engine::reload_prefabs(&mut self.server.objects)?;
        for client in &mut self.clients {
            client.predicted.provide(self.server.objects.resource::<Templates<Game>>().clone());
        }
        Ok(report)
    }

    fn exchange(&mut self) -> Outcome<()> {
        self.server.send(&mut self.connections)?;
        for (client, connection) in self.clients.iter_mut().zip(&mut self.connections) {
            client.exchange(connection)?;
            client.predict()?;
        }
        self.server.receive(&mut self.connections);
        Ok(())
    }
}
