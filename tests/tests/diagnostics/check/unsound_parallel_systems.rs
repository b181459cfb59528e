use std::cell::Cell;
use std::rc::Rc;

use partwise::Parts;
use partwise::prelude::*;

#[component]
struct Counter(Cell<u8>);
#[derive(Default)]
struct Window(Rc<()>);

register_components! {
    struct Game { objects: 100, components: [Counter], resources: [Window] }
}

fn counts(_: Query<Game, &Counter>) {}
fn draws(_: ResMut<Window>) {}
fn counts_parts(_: Parts<Game, Counter>) {}
fn takes_the_manager(_: &mut ObjectManager<Game>) {}

fn captures(schedule: &mut Schedule<Game>, shared: Rc<i32>) {
    // error: `Rc<i32>` cannot be sent
    schedule.system(Phase::Update, move || drop(shared.clone())).parallel();
}

fn main() {
    let mut schedule = Schedule::<Game>::new();
    // error: `Cell<u8>` cannot be shared
    schedule.system(Phase::Update, counts).parallel();
    // error: `Rc<()>` cannot be sent
    schedule.system(Phase::Update, draws).parallel();
    // error: `Cell<u8>` cannot be shared
    // error: `Rc<()>` cannot be shared
    schedule.system(Phase::Update, counts_parts).parallel();
    // error: can't run in parallel, as it takes the whole manager
    schedule.system(Phase::Update, takes_the_manager).parallel();
}
