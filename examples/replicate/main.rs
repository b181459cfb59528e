//! A server keeps two clients up to date over loopback TCP. One of them joins late.
//!
//! ```sh
//! cargo run --features serde --example replicate
//! ```

mod game;

use std::error::Error;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::thread;

use game::{Net, Objects};
use partwise::HandleMap;

const TICKS: u32 = 40;
/// The tick at which each client joins.
const JOINS: [u32; 2] = [0, 25];
const LONGEST_MESSAGE: u32 = 1 << 20;

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

fn main() -> Outcome<()> {
    play(&mut io::stdout())
}

fn play(out: &mut impl Write) -> Outcome<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let address = listener.local_addr()?;
    let (mut server, mut dice) = (game::reef()?, fastrand::Rng::with_seed(1));
    let (mut streams, mut clients) = (Vec::new(), Vec::new());
    for tick in 0..TICKS {
        game::tick(&mut server, &mut dice)?;

        let delta = postcard::to_allocvec(&server.delta::<Net>())?;
        streams.iter_mut().try_for_each(|stream| send(stream, &delta))?;
        if !streams.is_empty() {
            writeln!(out, "tick {tick:2}: {:5} bytes to each client", delta.len())?;
        }
        if JOINS.contains(&tick) {
            clients.push(thread::spawn(move || client(address)));
            let (mut stream, _) = listener.accept()?;
            let everything = postcard::to_allocvec(&server.full_delta::<Net>())?;
            send(&mut stream, &everything)?;
            streams.push(stream);
            writeln!(out, "tick {tick:2}: {:5} bytes to a client that joins", everything.len())?;
        }
        server.catch_up::<Net>();
    }

    drop(streams);
    for client in clients {
        let replica = client.join().map_err(|_| "a client panicked")??;
        if game::picture(&replica) != game::picture(&server) {
            return Err("a client disagrees with the server".into());
        }
    }
    Ok(writeln!(out, "The server and both clients agree on {} objects.", server.len())?)
}

/// Applies what the server sends, until that hangs up.
fn client(server: SocketAddr) -> Outcome<Objects> {
    let mut stream = BufReader::new(TcpStream::connect(server)?);
    let (mut replica, mut map) = (Objects::new(), HandleMap::new());
    while !stream.fill_buf()?.is_empty() {
        let message = receive(&mut stream)?;
        replica.apply(&mut postcard::Deserializer::from_bytes(&message), &mut map)?;
    }
    Ok(replica)
}

fn send(stream: &mut TcpStream, message: &[u8]) -> Outcome<()> {
    stream.write_all(&u32::try_from(message.len())?.to_le_bytes())?;
    Ok(stream.write_all(message)?)
}

fn receive(stream: &mut impl Read) -> Outcome<Vec<u8>> {
    let mut len = [0; 4];
    stream.read_exact(&mut len)?;
    let len = u32::from_le_bytes(len);
    if len > LONGEST_MESSAGE {
        return Err(format!("a message of {len} bytes is longer than {LONGEST_MESSAGE}").into());
    }
    let mut message = vec![0; len as usize];
    stream.read_exact(&mut message)?;
    Ok(message)
}

#[test]
fn all_three_agree() {
    let mut out = Vec::new();
    play(&mut out).unwrap();
    let out = String::from_utf8(out).unwrap();
    assert_eq!(out.matches("a client that joins").count(), 2);
    assert!(out.contains("both clients agree"));
}
