use std::rc::Rc;

use partwise::__private::{
    Abilities, Cloner, Debugger, Defaulter, Entry, Layout, Options, Threads,
};
use partwise::prelude::*;

#[component]
struct Local(Rc<u8>);

register_components! {
    struct Game { objects: 100, components: [Local] }
}

fn send(_: impl Send) {}

fn query(query: Query<Game, &mut Local>) {
    // error: `Rc<u8>` cannot be sent
    send(query);
}

fn iterator(query: Query<Game, &Local>) {
    // error: `Rc<u8>` cannot be shared
    send(query.iter());
}

fn commands(commands: Commands<Game>) {
    // error: `Rc<u8>` cannot be sent
    send(commands);
}

struct Liar;

impl Registry for Liar {
    const MEMORY: usize = 0;
    const __LAYOUT: &'static Layout<Self> = unimplemented!();
    type __Types = ();
    type __Threads = Threads<true, false>;
    const __DEFAULTS: Abilities<Defaulter> = &[];
    const __CLONES: Abilities<Cloner> = &[];
    const __DEBUGS: Abilities<Debugger> = &[];
}

fn entry() -> Entry<Liar> {
    // error: `Rc<u8>` cannot be sent
    Entry::new::<Local>("", "", Options::NONE, None, None, &[])
}

struct Hider;

impl Registry for Hider {
    const MEMORY: usize = 0;
    const __LAYOUT: &'static Layout<Self> = unimplemented!();
    type __Types = ();
    type __Threads = Threads<false, false>;
    const __DEFAULTS: Abilities<Defaulter> = &[];
    const __CLONES: Abilities<Cloner> = &[];
    const __DEBUGS: Abilities<Debugger> = &[];
}

fn hidden_types_are_sent(objects: ObjectManager<Hider>) {
    // error: IsTrue
    send(objects);
}

fn hidden_types_are_shared(objects: &ObjectManager<Hider>) {
    // error: IsTrue
    send(objects);
}

fn main() {}
