//! A game with an inspector, and a bare HTTP client for it.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use partwise::Inspector;
use partwise::prelude::*;
use serde_json::{Value, json};

use crate::game::Game;

pub struct Rig {
    pub objects: ObjectManager<Game>,
    pub inspector: Inspector,
    pub client: Client,
    /// How many polls have let the game run.
    pub frames: usize,
}

#[derive(Clone)]
pub struct Client {
    pub host: String,
    pub token: String,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Client {
    pub fn of(inspector: &Inspector) -> Self {
        let address = inspector.url().strip_prefix("http://").unwrap().trim_end_matches('/');
        let (host, token) = address.split_once('/').unwrap();
        Self { host: host.into(), token: token.into() }
    }

    /// Opens a connection and writes to it.
    pub fn send(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    /// The start of a request's head, to which more headers can be added.
    pub fn head(&self, method: &str, file: &str) -> String {
        let Self { host, token } = self;
        format!("{method} /{token}/{file} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n")
    }

    /// Sends this text, and calls `frame` until the reply has come.
    pub fn exchange(&self, text: &str, mut frame: impl FnMut()) -> Reply {
        let stream = self.send(text);
        let reader = thread::spawn(|| Reply::read(stream));
        while !reader.is_finished() {
            frame();
            thread::sleep(Duration::from_millis(1));
        }
        reader.join().unwrap()
    }

    pub fn get(&self, file: &str) -> Reply {
        Reply::read(self.send(&format!("{}\r\n", self.head("GET", file))))
    }

    pub fn post_text(&self, body: impl ToString) -> String {
        let body = body.to_string();
        format!("{}Content-Length: {}\r\n\r\n{body}", self.head("POST", "api"), body.len())
    }
}

impl Reply {
    pub fn read(mut stream: TcpStream) -> Self {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(&self, status: u16, reason: &str) {
        assert_eq!(self.status, status, "{}", self.body);
        let body: Value = serde_json::from_str(&self.body).unwrap();
        assert!(body["error"].as_str().unwrap().contains(reason), "{body} lacks: {reason}");
    }
}

impl Rig {
    pub fn new() -> Self {
        let inspector = Inspector::start(0).unwrap();
        Self { objects: ObjectManager::new(), client: Client::of(&inspector), inspector, frames: 0 }
    }

    pub fn poll(&mut self) {
        self.frames += usize::from(self.inspector.poll(&mut self.objects));
    }

    pub fn exchange_with(&mut self, text: &str, mut frame: impl FnMut(&mut Self)) -> Reply {
        self.client.clone().exchange(text, || frame(self))
    }

    pub fn exchange(&mut self, text: &str) -> Reply {
        self.exchange_with(text, Self::poll)
    }

    pub fn request(&mut self, request: Value) -> Reply {
        self.exchange(&self.client.post_text(request))
    }

    /// The answer to a request that has to succeed.
    #[track_caller]
    pub fn ask(&mut self, request: Value) -> Value {
        self.request(request).json()
    }

    /// `part` is like `Position/x`.
    pub fn edit(&mut self, handle: Handle, part: &str, input: Value) -> Reply {
        self.request(json!({ "ask": "edit", "target": target(handle, part), "input": input }))
    }

    pub fn set(&mut self, handle: Handle, part: &str, text: &str) -> Reply {
        self.edit(handle, part, json!({ "text": text }))
    }
}

pub fn target(handle: Handle, part: &str) -> Value {
    let (name, path) = (part.split('/').next(), part.split('/').skip(1));
    json!({ "handle": handle, "name": name, "path": path.collect::<Vec<_>>() })
}

/// Asks a new inspector one thing about a manager of any registry.
pub fn ask_of<R: Registry>(objects: &mut ObjectManager<R>, request: Value) -> Reply {
    let mut inspector = Inspector::start(0).unwrap();
    let client = Client::of(&inspector);
    client.exchange(&client.post_text(request), || _ = inspector.poll(objects))
}
