use partwise::prelude::*;

#[component]
struct Health(u32);
#[component]
struct Mana(u32);
struct Score;

register_components! {
    struct Game { objects: 100, components: [Health] }
}

fn regenerate(_: Query<Game, &mut Mana>) {}
fn reward(_: ResMut<Score>) {}
fn count(all: Query<Game, &Health>) -> usize {
    all.iter().count()
}

fn main() {
    let mut schedule = Schedule::<Game>::new();
    // error: `Mana` is not a registered component of `Game`
    schedule.add(Phase::Update, regenerate);
    // error: `Score` is not a registered resource of `Game`
    schedule.add(Phase::Update, reward);
    // error: can't return `usize`
    schedule.add(Phase::Update, count);
}
