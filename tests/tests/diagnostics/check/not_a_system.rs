use partwise::prelude::*;

#[component]
struct Health(u32);

register_components! {
    struct Game { objects: 100, components: [Health] }
}

fn takes_a_number(_: u32) {}
fn borrows_its_query(_: &Query<Game, &Health>) {}
fn takes_the_manager_and_more(_: &mut ObjectManager<Game>, _: Dt) {}
fn forgets_the_reference(_: Query<Game, Health>) {}
struct LacksTheImpl;

fn main() {
    let mut schedule = Schedule::<Game>::new();
    // error: takes_a_number | is not a system
    schedule.add(Phase::Update, takes_a_number);
    // error: borrows_its_query | is not a system
    schedule.add(Phase::Update, borrows_its_query);
    // error: takes_the_manager_and_more | is not a system
    schedule.add(Phase::Update, takes_the_manager_and_more);
    // error: forgets_the_reference | is not a system
    schedule.add(Phase::Update, forgets_the_reference);
    // error: `LacksTheImpl` is not a system
    schedule.add(Phase::Update, LacksTheImpl);
}
