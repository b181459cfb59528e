//! A server keeps two clients up to date over loopback UDP, through renet, while a tenth of the packets
//! are lost. Each client sees what is near its diver, and one of them joins late.
//!
//! ```sh
//! cargo run --features serde --example replicate
//! ```

mod client;
mod game;
mod server;
mod wire;

use std::error::Error;
use std::io::{self, Write};
use std::time::Duration;

use client::Client;
use game::Position;
use server::Server;

const TICKS: u32 = 200;
/// The ticks at the end in which nothing moves.
const CALM: u32 = 20;
/// The tick at which each client joins, and where its diver starts.
const JOINS: [(u32, Position); 2] = [(0, Position(0, 5)), (120, Position(10, 20))];

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    play(&mut io::stdout())
}

fn play(out: &mut impl Write) -> Outcome<()> {
    let (mut server, mut clients) = (Server::new()?, Vec::new());
    for tick in 0..TICKS + CALM {
        if let Some(&(_, diver)) = JOINS.iter().find(|join| join.0 == tick) {
            clients.push(Client::new(server.address()?, diver, tick.into())?);
            writeln!(out, "tick {tick:3}: a client joins")?;
        }
        if tick < TICKS {
            server.simulate()?;
            clients.iter_mut().for_each(|client| client.diver.0 += i32::from(tick % 8 == 0));
        }
        let sizes = server.exchange()?;
        clients.iter_mut().try_for_each(Client::exchange)?;
        if tick % 20 == 5 {
            writeln!(out, "tick {tick:3}: deltas of {sizes:?} bytes")?;
        }
        std::thread::sleep(Duration::from_millis(1));
    }

    for Client { replica, diver, socket, .. } in &clients {
        let seen = game::picture(replica, &Vec::from_iter(replica.handles()));
        if seen != game::picture(&server.objects, &game::near(&server.objects, *diver)) {
            return Err("a client disagrees with the server".into());
        }
        let (seen, all, lost) = (replica.len(), server.objects.len(), socket.lost);
        writeln!(out, "A client is right about {seen} of {all} objects; it lost {lost} packets.")?;
    }
    Ok(())
}

#[test]
fn both_clients_end_up_right() {
    let mut out = Vec::new();
    play(&mut out).unwrap();
    let out = String::from_utf8(out).unwrap();
    assert_eq!(out.matches("A client is right").count(), 2);
    assert!(!out.contains("about 0 of") && !out.contains("lost 0 packets"), "{out}");
}
