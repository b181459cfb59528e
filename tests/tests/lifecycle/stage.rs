//! Behaviours that log their hooks, and do what a test tells them to.

use std::cell::RefCell;
use std::rc::Rc;

pub use partwise::prelude::*;
pub use partwise_tests::model::{Refusal, record_failure, take_failures};

type Direction = Rc<dyn Fn(&mut Context<Play>)>;

thread_local! {
    static LOG: RefCell<Vec<String>> = RefCell::default();
    static DIRECTIONS: RefCell<Vec<(&'static str, Direction)>> = RefCell::default();
}

/// The hooks that ran since the last call, such as `assemble a, resume a`.
pub fn log() -> String {
    LOG.take().join(", ")
}

/// Has a hook, named as in the log, do something each time that it runs.
pub fn on(hook: &'static str, direction: impl Fn(&mut Context<Play>) + 'static) {
    DIRECTIONS.with_borrow_mut(|directions| directions.push((hook, Rc::new(direction))));
}

/// Undoes every [`on`].
pub fn forget_directions() {
    DIRECTIONS.take();
}

fn act(cx: &mut Context<Play>, hook: &str, name: &str) {
    let line = format!("{hook} {name}");
    LOG.with_borrow_mut(|log| log.push(line.clone()));
    for (_, direction) in DIRECTIONS.with_borrow(Vec::clone).iter().filter(|it| it.0 == line) {
        direction(cx);
    }
}

/// A cue. It is logged by its word, as a hook is by its name.
pub struct Shout(pub &'static str);

/// A cue with no route.
pub struct Whisper;

macro_rules! actors {
    ($($Actor:ident $(= $priority:literal)?),*) => {$(
        #[component]
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $Actor(pub &'static str);

        impl Behaviour<Play> for $Actor {
            $(const PRIORITY: i32 = $priority;)?
            actors!(@hooks assemble, resume, suspend, disassemble, fixed_update f32, update f32, late_update f32);
        }

        impl Listener<Play, Shout> for $Actor {
            fn on_cue(&mut self, cx: &mut Context<Play>, cue: &Shout) {
                act(cx, cue.0, self.0);
            }
        }
    )*};
    (@hooks $($hook:ident $($Step:ty)?),*) => {$(
        fn $hook(&mut self, cx: &mut Context<Play> $(, _: $Step)?) {
            act(cx, stringify!($hook), self.0);
        }
    )*};
}
actors!(Late = 1, Actor, Twin = 0, Early = -1);

/// No behaviour, and room for two.
#[component(capacity = 2)]
#[derive(Clone, Debug, PartialEq)]
pub struct Prop(pub i32);

#[derive(Clone, Default)]
pub struct Applause(pub u32);

register_components! {
    pub struct Play {
        objects: 20,
        components: [Late, #[packed] Actor, Twin, Early, Prop],
        resources: [Applause],
        cues: [Shout => [Twin, Late, Early, Actor], Whisper => []],
    }
}

pub type Objects = ObjectManager<Play>;

/// A root for each name, with an empty log.
pub fn cast<const N: usize>(names: [&'static str; N]) -> (Objects, [Handle; N]) {
    let mut objects = Objects::new();
    let handles = names.map(|name| objects.create(Actor(name)).unwrap());
    log();
    (objects, handles)
}

/// `a` has the children `b` and `d`, and `b` has `c`. Their slots are in another order.
pub fn family() -> (Objects, [Handle; 4]) {
    let (mut objects, [d, c, a, b]) = cast(["d", "c", "a", "b"]);
    for (child, parent) in [(c, b), (b, a), (d, a)] {
        objects.set_parent(child, parent).unwrap();
    }
    (objects, [a, b, c, d])
}
