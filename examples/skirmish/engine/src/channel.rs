//! A bad network in memory, so that a seed decides every packet's fate.

/// What lies between the server and one client.
pub struct Connection {
    /// To the server.
    pub up: Channel,
    /// To the client.
    pub down: Channel,
}

/// One direction. It loses a fifth of the packets, repeats some, and delays each by
/// up to three ticks, which reorders them.
pub struct Channel {
    /// Each packet on its way, with the ticks that it still takes.
    in_flight: Vec<(u32, Vec<u8>)>,
    dice: fastrand::Rng,
    /// How many bytes were sent.
    pub bytes: usize,
    /// How many packets were lost.
    pub lost: usize,
}

impl Channel {
    /// An empty channel.
    pub fn new(seed: u64) -> Self {
        Self { in_flight: Vec::new(), dice: fastrand::Rng::with_seed(seed), bytes: 0, lost: 0 }
    }

    /// Sends a packet, which may never arrive.
    pub fn send(&mut self, packet: &[u8]) {
        let copies = match self.dice.u32(0..100) {
            0..20 => 0,
            20..25 => 2,
            _ => 1,
        };
        self.in_flight.extend((0..copies).map(|_| (self.dice.u32(1..=3), packet.to_vec())));
        self.bytes += packet.len();
        self.lost += usize::from(copies == 0);
    }

    /// Lets a tick pass, and gives the packets that arrive in it.
    pub fn receive(&mut self) -> impl Iterator<Item = Vec<u8>> {
        self.in_flight.iter_mut().for_each(|(ticks, _)| *ticks -= 1);
        self.in_flight.extract_if(.., |(ticks, _)| *ticks == 0).map(|(_, packet)| packet)
    }
}
