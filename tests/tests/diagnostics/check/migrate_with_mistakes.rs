use partwise::prelude::*;

#[component]
struct Position;

fn upgrade<R>(_: u32, _: &mut ObjectManager<R>) -> Result<(), Box<dyn std::error::Error>> {
    Ok(())
}

fn forgets_the_version(_: &mut ObjectManager<Hasty>) {}

register_components! {
    // error: `Timeless` has `migrate` but no `version`
    struct Timeless { objects: 100, migrate: upgrade, components: [Position] }
}

register_components! {
    // error: expected the name of a function
    struct Called { objects: 100, version: 1, migrate: upgrade(), components: [Position] }
}

register_components! {
    // error: mismatched types
    struct Hasty { objects: 100, version: 1, migrate: forgets_the_version, components: [Position] }
}

fn main() {}
