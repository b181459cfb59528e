use partwise::prelude::*;

#[component]
struct Health(u32);

register_components! {
    struct Game { objects: 100, components: [Health] }
}

fn share(_: Query<Game, &mut Health>, _: Query<Game, &Health>) {}

fn main() {
    // error: borrows `Health` mutably and again
    Schedule::<Game>::new().system(Phase::Update, share).parallel();
}
