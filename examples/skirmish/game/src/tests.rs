use std::collections::HashSet;
use std::fs;

use engine::{Body, Physics, Transform};
use glam::Vec2;
use partwise::prelude::*;

use crate::PREFABS;
use crate::fighter::{Input, Legs};
use crate::game::{self, Objects, STEP};
use crate::health::Health;
use crate::report::{report, shown, visible};
use crate::session::Session;

fn two_players(prefabs: impl AsRef<std::path::Path>, seed: u64) -> Session {
    let mut session = Session::new(prefabs, seed).unwrap();
    (0..2).for_each(|_| session.join().unwrap());
    session
}

fn play(session: &mut Session, ticks: u32) {
    (0..ticks).for_each(|_| session.tick().unwrap());
}

/// How many bodies rapier holds, and how many it has ever been given.
fn bodies(objects: &Objects) -> (usize, usize) {
    let physics = objects.resource::<Physics>();
    (physics.body_count(), physics.built())
}

#[test]
fn the_clients_end_right_and_so_does_a_late_one() {
    let mut session = two_players(PREFABS, 1);
    play(&mut session, 150);
    session.join().unwrap();
    play(&mut session, 100);
    assert!(report(&session).is_err(), "while the match is on, the clients are ahead");
    session.finish().unwrap();

    let server = &session.server.objects;
    assert!(server.all::<Health>().iter().any(|health| health.lost > 0));
    for (client, connection) in session.clients.iter().zip(&session.connections) {
        assert_eq!(shown(client), visible(server, client.fighter));
        assert!((2..server.len()).contains(&client.predicted.len()));
        assert!(connection.up.lost > 0 && connection.down.lost > 0);
    }
}

#[test]
fn a_seed_decides_the_match() {
    let [first, again, other] = [2, 2, 3].map(|seed| {
        let mut session = two_players(PREFABS, seed);
        play(&mut session, 60);
        session.server.objects.all::<Transform>().to_vec()
    });
    assert!(first == again && first != other);
}

#[test]
fn a_client_moves_at_once_to_where_the_server_will_put_it() {
    let mut session = two_players(PREFABS, 4);
    session.finish().unwrap();
    let client = &mut session.clients[0];
    (0..6).for_each(|_| client.press(Input { walk: Vec2::X, ..Input::default() }));
    client.predict().unwrap();

    let (me, fighter) = (client.me().unwrap(), client.fighter);
    let place = |objects: &Objects, it| objects.get::<Transform>(it).unwrap().position;
    let (start, predicted) = (place(&client.confirmed, me), place(&client.predicted, me));
    assert!(predicted.x > start.x + 0.5);
    session.finish().unwrap();
    assert_eq!(place(&session.server.objects, fighter), predicted);
}

#[test]
fn a_prefab_edit_lands_while_it_runs_and_a_mistake_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("all.yaml");
    let read = |name| fs::read_to_string(format!("{PREFABS}/{name}.yaml")).unwrap();
    let text = read("arena") + &read("fighter");
    fs::write(&file, &text).unwrap();
    let mut session = two_players(&file, 5);
    play(&mut session, 20);
    let (_, built) = bodies(&session.server.objects);

    fs::write(&file, text.replace("speed: 5", "sped: 9")).unwrap();
    assert!(session.reload_prefabs().unwrap_err().to_string().contains("did you mean `speed`"));
    play(&mut session, 5);

    let edited = text.replace("speed: 5", "speed: 9").replace("radius: 0.5", "radius: 0.25");
    fs::write(&file, edited).unwrap();
    assert_eq!(session.reload_prefabs().unwrap().changed().len(), 2);
    play(&mut session, 15);
    assert_eq!(bodies(&session.server.objects).1, built + 2, "only the fighters' are rebuilt");
    for client in &session.clients {
        let (legs, body) = client.predicted.fetch::<(&Legs, &Body)>(client.me().unwrap()).unwrap();
        assert_eq!((legs.speed, body.radius), (9.0, 0.25));
    }
}

#[test]
fn a_client_builds_a_body_once_however_often_it_rolls_back() {
    let mut session = two_players(PREFABS, 6);
    session.finish().unwrap();
    let mut ever_seen = HashSet::new();
    for _ in 0..250 {
        session.tick().unwrap();
        let Session { server, clients, .. } = &session;
        let (confirmed, predicted) = (&clients[0].confirmed, &clients[0].predicted);
        ever_seen.extend(confirmed.owners::<Body>());
        assert_eq!(bodies(predicted), (confirmed.count::<Body>(), ever_seen.len()));
        assert_eq!(bodies(&server.objects).0, server.objects.count::<Body>());
    }
    assert!(ever_seen.len() > session.clients[0].confirmed.count::<Body>(), "some have left sight");
}

#[test]
fn a_rollback_touches_only_the_bodies_that_differ() {
    let prefabs = Templates::load(PREFABS).unwrap();
    let (mut objects, mut rules) = (game::objects(&prefabs), game::rules());
    let [fighter, pillar] = ["Fighter", "Pillar"].map(|name| prefabs.get(name).unwrap());
    let [_survivor, victim] = [(); 2].map(|()| objects.spawn(&fighter).unwrap());
    let snapshot = objects.clone();

    let pillars = [(); 2].map(|()| objects.spawn(&pillar).unwrap());
    rules.run_phase(Phase::Fixed, &mut objects, STEP);
    objects.destroy(victim);
    rules.run_phase(Phase::Fixed, &mut objects, STEP);
    assert_eq!(bodies(&objects), (3, 4));

    objects.clone_from(&snapshot);
    assert_eq!(objects.spawn(&fighter).unwrap(), pillars[0], "a handle is issued again");
    rules.run_phase(Phase::Fixed, &mut objects, STEP);
    assert_eq!(
        bodies(&objects),
        (3, 6),
        "the victim and the newcomer get one, and the pillars' go"
    );
}
