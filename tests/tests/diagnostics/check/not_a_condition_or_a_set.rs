use partwise::prelude::*;

#[component]
struct Health(u32);
struct Score;

register_components! {
    struct Game { objects: 100, components: [Health] }
}

fn heal() {}
fn takes_the_manager(_: &ObjectManager<Game>) -> bool {
    true
}
fn reads_the_score(_: Res<Score>) -> bool {
    true
}
fn fails_mutely() -> Result<(), ()> {
    Err(())
}
fn fails_in_words() -> Result<(), String> {
    Ok(())
}

fn main() {
    let mut schedule = Schedule::<Game>::new();
    // error: takes_the_manager | is not a condition
    schedule.system(Phase::Update, heal).run_if(takes_the_manager);
    // error: `bool`
    schedule.system(Phase::Update, heal).run_if(heal);
    // error: `Score` is not a registered resource of `Game`
    schedule.system(Phase::Update, heal).run_if(reads_the_score);
    // error: is neither a set nor a `SystemId`
    schedule.system(Phase::Update, || {}).after(heal);
    // error: can't return `Result<(), ()>` | `Display`
    schedule.system(Phase::Update, fails_mutely);
    // error: can't return | call `system`
    schedule.add(Phase::Update, fails_in_words);
}
