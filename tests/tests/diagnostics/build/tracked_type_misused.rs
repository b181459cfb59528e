use partwise::prelude::*;
use partwise::{Changes, Lookup, Mut, PartsMut};

trait Part {}

#[component(link)]
struct Target(Handle);
#[component(indexed)]
#[derive(PartialEq, Eq, Hash)]
struct Tile(i32);
#[component]
#[derive(PartialEq, Eq, Hash)]
struct Health(u32);
struct Hud;

impl Part for Tile {}

register_components! {
    struct Game {
        objects: 100,
        components: [Target, #[packed] Tile, Health],
        interfaces: [dyn Part],
        watchers: [Hud => [Health]],
    }
}

fn twice(_: Changes<Game, Hud, Health>, _: Changes<Game, Hud, Health>) {}

fn main() {
    let (mut objects, handle) = (ObjectManager::<Game>::new(), Handle::DANGLING);
    // error: `Target` is a link, so it can't be borrowed mutably | `modify`
    objects.get_mut::<Target>(handle);
    // error: `Tile` is indexed, so it can't be borrowed mutably | `modify`
    objects.all_mut::<Tile>();
    // error: `Tile` is indexed | `modify`
    objects.slice_mut::<Tile>();
    // error: `Target` is a link | `modify`
    _ = objects.query_mut::<(&Health, Option<&mut Target>)>();
    // error: `Tile` is indexed | `modify`
    _ = objects.parts_mut::<dyn Part>(handle);
    // error: `Tile` is indexed | `modify`
    objects.run(|_: Query<Game, Mut<Tile>>| {});
    // error: `Tile` is indexed | `modify`
    objects.run(|_: PartsMut<Game, dyn Part>| {});
    // error: `Tile` is not a link
    _ = objects.linked_to::<Tile>(handle);
    // error: `Health` is not indexed
    objects.run(|all: Lookup<Game, Health>| all.with_value(&Health(0)).count());
    // error: takes the changes of `Health` twice
    objects.run(twice);
}
