//! A client applies whatever deltas arrive, and answers with its receipt and where its diver is.

use std::net::SocketAddr;

use partwise::HandleMap;
use renet::{ConnectionConfig, DefaultChannel, RenetClient};

use crate::Outcome;
use crate::game::{Objects, Position};
use crate::wire::{LossySocket, STEP};

pub struct Client {
    pub replica: Objects,
    map: HandleMap,
    pub diver: Position,
    renet: RenetClient,
    pub socket: LossySocket,
}

impl Client {
    pub fn new(server: SocketAddr, diver: Position, seed: u64) -> Outcome<Self> {
        let socket = LossySocket::new(seed)?;
        socket.udp.connect(server)?;
        let mut renet = RenetClient::new(ConnectionConfig::default());
        renet.set_connected();
        Ok(Self { replica: Objects::new(), map: HandleMap::new(), diver, renet, socket })
    }

    pub fn exchange(&mut self) -> Outcome<()> {
        let Self { replica, map, diver, renet, socket } = self;
        renet.update(STEP);
        while let Some((packet, _)) = socket.receive()? {
            renet.process_packet(&packet);
        }
        while let Some(delta) = renet.receive_message(DefaultChannel::Unreliable) {
            replica.apply(&mut postcard::Deserializer::from_bytes(&delta), map)?;
        }
        let answer = postcard::to_allocvec(&(map.receipt(), *diver))?;
        renet.send_message(DefaultChannel::Unreliable, answer);
        for packet in renet.get_packets_to_send() {
            socket.udp.send(&packet)?;
        }
        Ok(())
    }
}
