//! The server reads receipts, ticks the replicator, and sends each client its delta.

use std::collections::BTreeMap;
use std::net::SocketAddr;

use partwise::{ClientId, Receipt, Replicator};
use renet::{ConnectionConfig, DefaultChannel, RenetServer};

use crate::Outcome;
use crate::game::{self, Net, Objects, Position, Sea};
use crate::wire::{LossySocket, STEP};

struct Player {
    /// Its number in renet.
    number: u64,
    client: ClientId,
    diver: Option<Position>,
}

pub struct Server {
    pub objects: Objects,
    dice: fastrand::Rng,
    replicator: Replicator<Sea, Net>,
    players: BTreeMap<SocketAddr, Player>,
    renet: RenetServer,
    socket: LossySocket,
}

impl Server {
    pub fn new() -> Outcome<Self> {
        Ok(Self {
            objects: game::reef()?,
            dice: fastrand::Rng::with_seed(1),
            replicator: Replicator::new(),
            players: BTreeMap::new(),
            renet: RenetServer::new(ConnectionConfig::default()),
            socket: LossySocket::new(2)?,
        })
    }

    pub fn address(&self) -> Outcome<SocketAddr> {
        Ok(self.socket.udp.local_addr()?)
    }

    pub fn simulate(&mut self) -> Outcome<()> {
        Ok(game::tick(&mut self.objects, &mut self.dice)?)
    }

    /// Gives the size of each delta.
    pub fn exchange(&mut self) -> Outcome<Vec<usize>> {
        let Self { objects, replicator, players, renet, socket, .. } = self;
        renet.update(STEP);
        while let Some((packet, sender)) = socket.receive()? {
            let number = players.len() as u64;
            let player = players.entry(sender).or_insert_with(|| {
                renet.add_connection(number);
                Player { number, client: replicator.connect(), diver: None }
            });
            renet.process_packet_from(&packet, player.number)?;
        }
        for Player { number, client, diver } in players.values_mut() {
            while let Some(message) = renet.receive_message(*number, DefaultChannel::Unreliable) {
                if let Ok((receipt, at)) = postcard::from_bytes::<(Receipt, Position)>(&message) {
                    replicator.acknowledge(*client, receipt);
                    *diver = Some(at);
                }
            }
            replicator.set_visible(*client, diver.iter().flat_map(|&at| game::near(objects, at)));
        }

        replicator.tick(objects);
        let mut sizes = Vec::new();
        for (address, player) in players.iter() {
            let delta = postcard::to_allocvec(&replicator.delta(player.client, objects))?;
            sizes.push(delta.len());
            renet.send_message(player.number, DefaultChannel::Unreliable, delta);
            for packet in renet.get_packets_to_send(player.number)? {
                socket.udp.send_to(&packet, address)?;
            }
        }
        Ok(sizes)
    }
}
