//! Who gets an answer, and what bad clients can't do.

use std::io::{ErrorKind, Read};
use std::net::TcpListener;
use std::time::Duration;

use partwise::Inspector;
use serde_json::json;

use crate::rig::{Client, Reply, Rig};

static_assertions::assert_impl_all!(Inspector: Send, Sync);

#[test]
fn the_page_and_every_file_that_it_names_are_served_without_a_poll() {
    let inspector = Inspector::start(0).unwrap();
    let client = Client::of(&inspector);
    let page = client.get("");
    assert!(page.body.starts_with("<!doctype html>"));
    assert!(page.head.contains("content-security-policy: default-src 'none'"));

    let mut files = vec![String::new()];
    let mut next = 0;
    while let Some(file) = files.get(next) {
        let reply = client.get(file);
        assert_eq!(reply.status, 200, "{file}");
        for quoted in reply.body.split('"').map(|text| text.trim_start_matches("./")) {
            let is_file = [".js", ".css", ".svg"].iter().any(|end| quoted.ends_with(end));
            if is_file && !files.iter().any(|file| file == quoted) {
                files.push(quoted.into());
            }
        }
        next += 1;
    }
    assert!(files.iter().any(|file| file == "editors.js"), "{files:?}");
    client.get("secrets.txt").assert_refused(404, "no such address");
}

#[test]
fn each_inspector_is_on_loopback_with_a_token_of_its_own_that_debug_keeps_secret() {
    let inspectors = [0, 0].map(|port| Inspector::start(port).unwrap());
    let [first, second] = inspectors.each_ref().map(Client::of);
    assert!(first.host.starts_with("127.0.0.1:"));
    assert_eq!(first.token.len(), 32);
    assert_ne!(first.token, second.token);
    assert!(!format!("{:?}", inspectors[0]).contains(&first.token));
}

#[test]
fn the_address_without_its_last_slash_leads_to_the_page() {
    let mut rig = Rig::new();
    let reply = rig.exchange(&(rig.client.head("GET", "").replace("/ HTTP", " HTTP") + "\r\n"));
    assert_eq!(reply.status, 307);
    assert!(reply.head.contains(&format!("location: {}", rig.inspector.url())));
}

#[test]
fn a_request_without_the_token_or_with_another_host_or_origin_changes_nothing() {
    let mut rig = Rig::new();
    let handle = rig.objects.create(()).unwrap();
    let Client { host, token } = rig.client.clone();
    let destroy = rig.client.post_text(json!({ "ask": "destroy", "handle": handle }));
    let with_header = |header: &str| destroy.replace("Conn", &format!("{header}\r\nConn"));
    for (request, reason) in [
        (destroy.replace(&format!("/{token}"), ""), "token"),
        (destroy.replace(&token, ""), "token"),
        (destroy.replace(&token, &token[..31]), "token"),
        (destroy.replace(&token, &"0".repeat(32)), "token"),
        (destroy.replace(&host, "game.example"), "Host"),
        (destroy.replace(&format!("Host: {host}\r\n"), ""), "Host"),
        (with_header("Host: game.example"), "Host"),
        (with_header("Origin: http://game.example"), "Origin"),
        (with_header("Origin: http://127.0.0.1:1"), "Origin"),
        (with_header("Origin: null"), "Origin"),
    ] {
        rig.exchange(&request).assert_refused(403, reason);
        assert!(rig.objects.contains(handle));
    }
    Client { host: host.clone(), token: "0".repeat(32) }.get("").assert_refused(403, "token");

    rig.exchange(&with_header(&format!("Origin: http://{host}"))).json();
    assert!(!rig.objects.contains(handle));
}

#[test]
fn a_malformed_request_is_refused_without_a_poll() {
    let inspector = Inspector::start(0).unwrap();
    let client = Client::of(&inspector);
    for (body, reason) in [
        ("", "EOF"),
        (r#"{"ask": "status""#, "EOF"),
        (r#"{"ask": "explode"}"#, "unknown variant `explode`"),
        (r#"{"ask": "destroy"}"#, "missing field `handle`"),
        (r#"{"ask": "destroy", "handle": "seven"}"#, "seven"),
        (r#"{"ask": "step", "frames": 2}"#, "unknown field `frames`"),
        (&format!(r#"{{"ask": "step", "a": {}"#, "[".repeat(100_000)), "recursion limit"),
    ] {
        Reply::read(client.send(&client.post_text(body))).assert_refused(400, reason);
    }
    assert_eq!(Reply::read(client.send("this is not HTTP\r\n\r\n")).status, 400);
}

#[test]
fn an_oversized_request_is_refused_however_it_is_sent() {
    let inspector = Inspector::start(0).unwrap();
    let client = Client::of(&inspector);
    let (head, filler) = (client.head("POST", "api"), "x".repeat(2 << 20));
    for request in [
        format!("{head}Content-Length: 99999999999\r\n\r\n"),
        client.post_text(&filler),
        format!("{head}Transfer-Encoding: chunked\r\n\r\n200000\r\n{filler}\r\n0\r\n\r\n"),
    ] {
        Reply::read(client.send(&request)).assert_refused(413, "limit of 1048576 bytes");
    }
    assert_eq!(Reply::read(client.send(&format!("{head}Cookie: {filler}\r\n\r\n"))).status, 431);
}

#[test]
fn stuck_clients_hold_up_neither_the_game_nor_another_client() {
    let mut rig = Rig::new();
    let client = rig.client.clone();
    let half_a_body = format!("{}Content-Length: 100\r\n\r\n{{", client.head("POST", "api"));
    let never_read =
        (client.head("GET", "style.css").replace("close", "keep-alive") + "\r\n").repeat(500);
    let stuck = ["", "POST /", &half_a_body].repeat(40);
    let mut stuck: Vec<_> = stuck.iter().map(|text| client.send(text)).collect();
    stuck.push(client.send(&never_read));

    assert_eq!(rig.ask(json!({ "ask": "status" }))["objects"]["len"], 0);
    assert!(rig.frames > 0);
    // Sooner than the server would give up on it anyway.
    stuck[0].set_read_timeout(Some(Duration::from_secs(5))).unwrap();
    assert_eq!(stuck[0].read(&mut [0]).unwrap(), 0, "the oldest was closed to make room");
}

#[test]
fn a_change_that_the_game_never_polled_for_is_refused_and_not_made_later() {
    let mut rig = Rig::new();
    let handle = rig.objects.create(()).unwrap();
    let destroy = rig.client.post_text(json!({ "ask": "destroy", "handle": handle }));
    Reply::read(rig.client.send(&destroy)).assert_refused(503, "isn't calling `Inspector::poll`");
    assert_eq!(rig.ask(json!({ "ask": "status" }))["objects"]["len"], 1);
}

#[test]
fn dropping_the_inspector_closes_its_connections_and_frees_the_port() {
    let inspector = Inspector::start(0).unwrap();
    let client = Client::of(&inspector);
    let open = [client.send("GET /"), client.send(&client.post_text(json!({ "ask": "status" })))];
    assert_eq!(client.get("").status, 200);

    drop(inspector);
    for mut stream in open {
        let ended = stream.read_to_end(&mut Vec::new());
        assert!(ended.is_ok() || ended.is_err_and(|e| e.kind() == ErrorKind::ConnectionReset));
    }
    let port = client.host.rsplit(':').next().unwrap().parse().unwrap();
    let successor = Inspector::start(port).unwrap();
    assert_eq!(Client::of(&successor).host, client.host);
}

#[test]
fn a_taken_port_is_an_error_that_names_it() {
    let holder = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = holder.local_addr().unwrap();
    let error = Inspector::start(address.port()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::AddrInUse);
    assert!(error.to_string().contains(&address.to_string()), "{error}");
}

#[test]
fn a_port_that_browsers_refuse_is_an_error_that_says_so() {
    let error = Inspector::start(6000).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidInput);
    assert!(error.to_string().contains("6000: browsers refuse to open that port"), "{error}");
}

#[test]
fn a_browser_at_a_wrong_address_gets_a_page_that_says_why() {
    let inspector = Inspector::start(0).unwrap();
    let client = Client { token: "stale".into(), ..Client::of(&inspector) };
    let request = client.head("GET", "") + "Accept: text/html,*/*\r\n\r\n";
    let reply = Reply::read(client.send(&request));
    assert_eq!(reply.status, 403);
    assert!(reply.head.contains("content-type: text/html"));
    assert!(reply.body.contains("wrong token: open the address"));
    let elsewhere = Reply::read(client.send(&request.replace(&client.host, "localhost")));
    assert!(elsewhere.body.contains("wrong <code>Host</code>:"), "{}", elsewhere.body);
}

#[test]
fn a_ping_is_answered_only_by_a_game_that_polls() {
    let mut rig = Rig::new();
    let ping = rig.client.post_text(json!({ "ask": "ping" }));
    Reply::read(rig.client.send(&ping)).assert_refused(503, "isn't calling `Inspector::poll`");
    assert_eq!(rig.exchange(&ping).json(), json!(null));
}
