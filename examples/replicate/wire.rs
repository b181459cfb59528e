//! A UDP socket that loses packets. A real game takes `renet_netcode` in its place, which also has a
//! handshake, time-outs and encryption.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::Duration;

/// The time that renet is told has passed in each tick.
pub const STEP: Duration = Duration::from_millis(16);
const LOSS: f32 = 0.1;

pub struct LossySocket {
    pub udp: UdpSocket,
    /// How many of the packets that came it has thrown away.
    pub lost: usize,
    dice: fastrand::Rng,
}

impl LossySocket {
    pub fn new(seed: u64) -> io::Result<Self> {
        let udp = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        udp.set_nonblocking(true)?;
        Ok(Self { udp, lost: 0, dice: fastrand::Rng::with_seed(seed) })
    }

    /// The next packet that has come and isn't lost, with its sender.
    pub fn receive(&mut self) -> io::Result<Option<(Vec<u8>, SocketAddr)>> {
        let mut buffer = [0; 1_500];
        loop {
            match self.udp.recv_from(&mut buffer) {
                Ok(_) if self.dice.f32() < LOSS => self.lost += 1,
                Ok((len, sender)) => return Ok(Some((buffer[..len].to_vec(), sender))),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(None),
                Err(error) => return Err(error),
            }
        }
    }
}
