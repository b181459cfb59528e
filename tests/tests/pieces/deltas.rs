//! `delta` and `full_delta`, case by case.

use partwise::HandleMap;

use crate::game::*;
use crate::sending::*;

fn send(source: &mut Objects, replica: &mut Replica) {
    replica.receive(&bytes(source.delta::<Net>()));
    source.catch_up::<Net>();
    assert_agree(source, &replica.0, &replica.1);
}

#[test]
fn a_delta_takes_nothing_and_an_idle_one_is_tiny() {
    let (mut source, mut replica) = (Objects::new(), Replica::default());
    tank(&mut source);
    assert_eq!(bytes(source.delta::<Net>()), bytes(source.delta::<Net>()));
    send(&mut source, &mut replica);
    assert!(bytes(source.delta::<Net>()).len() < 32);
}

#[test]
fn an_object_is_created_and_changed_between_two_sends() {
    let (mut source, mut replica) = (Objects::new(), Replica::default());
    let [hero, ghost] = [1, 2].map(|it| source.create(Health(it)).unwrap());
    source.get_mut::<Health>(hero).unwrap().0 = 5;
    source.destroy(ghost);
    send(&mut source, &mut replica);
    assert_eq!(replica.0.all::<Health>(), [Health(5)]);
}

#[test]
fn a_child_is_rescued_from_a_parent_that_then_dies() {
    let (mut source, mut replica) = (Objects::new(), Replica::default());
    let [tank, turret, _, enemy] = tank(&mut source);
    send(&mut source, &mut replica);
    diary(&mut replica.0);
    source.set_parent(turret, enemy).unwrap();
    source.destroy(tank);
    send(&mut source, &mut replica);
    assert_eq!(diary(&mut replica.0), ["disassemble 1"]);
}

#[test]
fn a_full_manager_takes_a_delta_that_frees_what_it_needs() {
    let (mut source, mut replica) = (Objects::new(), Replica::default());
    for _ in 0..3 {
        source.clear();
        source.create_many(0..38, |it, _| Health(it)).unwrap();
        source.create_many(0..2, |_, _| Crown).unwrap();
        send(&mut source, &mut replica);
    }
}

#[test]
fn a_newcomer_is_told_to_start_with_a_full_delta() {
    let mut source = Objects::new();
    let hero = source.create(Health(1)).unwrap();
    source.catch_up::<Net>();
    source.get_mut::<Health>(hero).unwrap().0 = 2;
    let error = apply(&mut Objects::new(), &bytes(source.delta::<Net>()), &mut HandleMap::new());
    assert!(error.unwrap_err().to_string().contains("apply a `full_delta` first"));
}
