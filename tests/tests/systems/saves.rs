//! Machines in saves.

use std::fmt::Debug;

use partwise::prelude::*;
use partwise::{AnyState, State};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::traced::{Trace, trace};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Door {
    Shut,
    Open { seconds: f32 },
}

impl State<Game> for Door {
    fn enter(&mut self, cx: &mut Context<Game>) {
        cx.resource_mut::<Trace>().0.push(format!("enter {self:?}"));
    }
}

register_components! {
    struct Game {
        objects: 4,
        components: [StateMachine<Door>, #[transient] StateMachine<AnyState<Game>>],
        resources: [#[transient] Trace],
    }
}

fn changing<S>(from: S, to: S) -> StateMachine<S> {
    let mut machine = StateMachine::new(from);
    machine.change(to);
    machine
}

fn assert_survives<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    assert_eq!(serde_json::from_str::<T>(&serde_json::to_string(&value).unwrap()).unwrap(), value);
    assert_eq!(ron::from_str::<T>(&ron::to_string(&value).unwrap()).unwrap(), value);
    assert_eq!(postcard::from_bytes::<T>(&postcard::to_allocvec(&value).unwrap()).unwrap(), value);
}

#[test]
fn a_machine_and_its_request_survive_each_format_even_if_the_state_is_written_as_null() {
    assert_survives(StateMachine::new(Door::Shut));
    assert_survives(changing(Door::Shut, Door::Open { seconds: 0.5 }));
    assert_survives(StateMachine::new(()));
    assert_survives(changing((), ()));
}

#[test]
fn the_saved_form_is_that_of_the_first_release() {
    let machine = changing(Door::Open { seconds: 2.0 }, Door::Shut);
    let json = r#"{"state":{"Open":{"seconds":2.0}},"pending":["Shut"]}"#;
    assert_eq!(serde_json::to_string(&machine).unwrap(), json);
    assert_eq!(postcard::to_allocvec(&machine).unwrap(), [1, 0, 0, 0, 0x40, 1, 0]);
}

#[test]
fn pending_may_be_left_out_and_other_mistakes_are_named() {
    let read = serde_json::from_str::<StateMachine<Door>>;
    assert_eq!(read(r#"{"state":"Shut"}"#).unwrap(), StateMachine::new(Door::Shut));
    for (text, cause) in [
        ("{}", "missing field `state`"),
        (r#"{"stat":"Shut"}"#, "unknown field `stat`, expected `state` or `pending`"),
        (r#"{"state":"Shut","state":"Shut"}"#, "duplicate field `state`"),
        (r#"{"state":"Ajar"}"#, "unknown variant `Ajar`"),
        (r#"{"state":"Shut","pending":["Shut","Shut"]}"#, "at most one pending state"),
        (r#""Shut""#, "expected a state machine"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_loaded_machine_is_not_entered_again_and_meets_its_request() {
    let mut objects = ObjectManager::<Game>::new();
    objects.create(changing(Door::Open { seconds: 1.0 }, Door::Shut)).unwrap();
    let save = serde_json::to_string(&objects).unwrap();
    let mut loaded: ObjectManager<Game> = serde_json::from_str(&save).unwrap();
    Schedule::new().run(&mut loaded, 0.0);
    assert_eq!(trace(&mut loaded), "enter Shut");
}
