use partwise::prelude::*;

#[component]
struct Health(u32);
#[derive(Default)]
struct Score(u32);
struct Hud;

register_components! {
    struct Game { objects: 100, components: [Health], resources: [Score], watchers: [Hud => [Health]] }
}

fn heals(_: Res<Score>, _: Query<Game, (Handle, Option<&mut Health>)>) -> bool {
    true
}

fn scores(_: ResMut<Score>) -> bool {
    true
}

fn takes(mut changes: partwise::Changes<Game, Hud, Health>) -> bool {
    changes.next().is_some()
}

fn queues(_: Commands<Game>) -> bool {
    true
}

fn main() {
    let mut schedule = Schedule::<Game>::new();
    // error: a condition only reads | `Health`
    schedule.system(Phase::Update, || {}).run_if(heals);
    // error: a condition only reads | `Score`
    schedule.set("rules").run_if(scores);
    // error: a condition only reads | `Health` | takes its changes
    schedule.set("rules").run_if(takes);
    // error: a condition only reads | `Commands`
    schedule.set("rules").run_if(queues);
}
