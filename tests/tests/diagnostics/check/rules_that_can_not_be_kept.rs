use partwise::prelude::*;

#[component]
struct Dead;
#[component]
struct Unlisted;
#[component(excludes(Unlisted))]
struct Picky;
#[component(requires(Dead = default))]
struct Ghost;

register_components! {
    struct Game {
        objects: 100,
        components: [
            Dead,
            // error: `Picky` excludes `Unlisted`, which is not a registered component
            Picky,
            // error: `Ghost` requires `Dead` by default, which doesn't implement `Default`
            Ghost,
        ],
    }
}

#[component(excludes(Hermit))]
struct Hermit;
#[component(requires(Dead), excludes(Dead))]
struct Zombie;
#[component(link(cascade))]
#[derive(Default)]
struct Owner(Handle);
#[component(requires(Owner = default))]
struct Pet;
#[component(transient)]
struct Mesh;
#[component(transient, requires(Mesh))]
#[derive(Default)]
struct Bounds;
#[component(requires(Bounds = default))]
struct Model;

register_components! {
    struct Other {
        objects: 100,
        components: [
            Dead, Owner, Mesh, Bounds,
            // error: `Hermit` excludes itself
            Hermit,
            // error: `Zombie` requires `Dead`, but the two exclude each other
            Zombie,
            // error: `Pet` requires `Owner` by default, but a link has no default target
            Pet,
            // error: `Model` requires `Bounds` by default, which requires a transient type
            Model,
        ],
    }
}

// error: write it as `requires(Position = default)`
#[component(requires(Dead = Dead))]
struct Given;
// error: write it as `excludes(Dead, Asleep)`
#[component(excludes = Dead)]
struct Assigned;

fn main() {}
