use std::cell::Cell;

use partwise::prelude::*;

#[component]
struct Counter(Cell<u8>);

register_components! {
    struct Game { objects: 100, components: [Counter] }
}

fn shared_items(query: Query<Game, &Counter>) {
    // error: `Cell<u8>` cannot be shared
    query.par_for_each(|_| {});
}

fn shared_captures(query: Query<Game, &mut Counter>, total: &Cell<u8>) {
    // error: `Cell<u8>` cannot be shared
    query.par_for_each(|counter| total.set(counter.0.get()));
}

fn main() {}
