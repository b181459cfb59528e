//! Errors of the game's own types, and handlers that are closures.

use std::sync::{Arc, mpsc};

use partwise::Error;
use partwise::prelude::*;
use partwise_tests::panics::message_of;

use crate::traced::{Coin, Objects, frame, mint_three, start, word};

fn parse() -> Result<(), Box<dyn std::error::Error>> {
    "many".parse::<u32>()?;
    Ok(())
}

#[test]
fn a_closure_receives_errors_of_any_type_and_the_frame_goes_on() {
    let (mut schedule, mut objects) = start();
    let (sender, errors) = mpsc::channel();
    objects.set_error_handler(move |error| sender.send(error.clone()).unwrap());
    schedule.system(Phase::Update, parse);
    schedule.system(Phase::Update, |_: &mut Objects| Err("no map"));
    schedule.system(Phase::Update, mint_three);
    schedule.system(Phase::Update, || Ok::<(), String>(()));
    schedule.add(Phase::Update, word("next"));
    assert_eq!(frame(&mut schedule, &mut objects), "next");

    let errors: Vec<_> = errors.try_iter().collect();
    let [Error::System { system, message, .. }, second, Error::PoolFull { .. }] = &errors[..]
    else {
        panic!("{errors:?}")
    };
    assert!(system.ends_with("::parse") && message.contains("invalid digit"), "{errors:?}");
    assert!(second.to_string().ends_with("` failed: no map"), "{second}");
    assert_eq!(objects.all::<Coin>().len(), 2);
}

#[test]
fn with_no_handler_such_an_error_panics_and_names_the_system_once() {
    let (mut schedule, mut objects) = start();
    schedule.system(Phase::Update, parse);
    assert_eq!(
        message_of(|| schedule.run(&mut objects, 0.0)),
        "the system `systems::errors::parse` failed: invalid digit found in string"
    );
}

#[test]
fn clones_share_the_handler_and_the_last_one_drops_it() {
    let (mut schedule, mut objects) = start();
    let (token, (sender, errors)) = (Arc::new(()), mpsc::channel());
    let held = Arc::clone(&token);
    objects.set_error_handler(move |_| sender.send(Arc::strong_count(&held)).unwrap());
    let mut clone = objects.clone();
    drop(objects);
    schedule.system(Phase::Update, parse);
    schedule.run(&mut clone, 0.0);
    drop(clone);
    assert_eq!((errors.try_recv(), Arc::strong_count(&token)), (Ok(2), 1));
}
