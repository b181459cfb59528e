//! Deltas on a reliable channel, case by case.

use partwise::HandleMap;

use crate::game::*;
use crate::sending::*;

fn send(feed: &mut Feed<Game>, source: &mut Objects, replica: &mut Replica) {
    replica.receive(&feed.delta(source));
    assert_agree(source, &replica.0, &replica.1);
}

#[test]
fn an_idle_delta_is_tiny() {
    let (feed, mut source, mut replica) = (&mut Feed::new(), Objects::new(), Replica::default());
    tank(&mut source);
    send(feed, &mut source, &mut replica);
    assert!(feed.delta(&mut source).len() < 64);
}

#[test]
fn an_object_is_created_and_changed_between_two_sends() {
    let (feed, mut source, mut replica) = (&mut Feed::new(), Objects::new(), Replica::default());
    let [hero, ghost] = [1, 2].map(|it| source.create(Health(it)).unwrap());
    source.get_mut::<Health>(hero).unwrap().0 = 5;
    source.destroy(ghost);
    send(feed, &mut source, &mut replica);
    assert_eq!(replica.0.all::<Health>(), [Health(5)]);
}

#[test]
fn a_child_is_rescued_from_a_parent_that_then_dies() {
    let (feed, mut source, mut replica) = (&mut Feed::new(), Objects::new(), Replica::default());
    let [tank, turret, _, enemy] = tank(&mut source);
    send(feed, &mut source, &mut replica);
    diary(&mut replica.0);
    source.set_parent(turret, enemy).unwrap();
    source.destroy(tank);
    send(feed, &mut source, &mut replica);
    assert_eq!(diary(&mut replica.0), ["disassemble 1"]);
}

#[test]
fn a_full_manager_takes_a_delta_that_frees_what_it_needs() {
    let (feed, mut source, mut replica) = (&mut Feed::new(), Objects::new(), Replica::default());
    for _ in 0..3 {
        source.clear();
        source.create_many(0..38, |it, _| Health(it)).unwrap();
        source.create_many(0..2, |_, _| Crown).unwrap();
        send(feed, &mut source, &mut replica);
    }
}

#[test]
fn a_newcomer_that_gets_a_later_delta_is_told_to_connect() {
    let (mut feed, mut source) = (Feed::new(), Objects::new());
    let hero = source.create(Health(1)).unwrap();
    feed.delta(&mut source);
    source.get_mut::<Health>(hero).unwrap().0 = 2;
    let error = apply(&mut Objects::new(), &feed.delta(&mut source), &mut HandleMap::new());
    assert!(error.unwrap_err().to_string().contains("connect the client again"));
}
