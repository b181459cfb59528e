use partwise::Changes;
use partwise::prelude::*;

#[component]
struct Health;
#[component]
struct Sprite;
struct Hud;
struct Net;

register_components! {
    struct Game { objects: 100, components: [Health, Sprite], watchers: [Hud => [Health]] }
}

fn draw(_: Changes<Game, Hud, Sprite>) {}

fn main() {
    let mut objects = ObjectManager::<Game>::new();
    // error: `Hud` doesn't watch `Sprite` in `Game`
    _ = objects.changes::<Hud, Sprite>();
    // error: `Hud` doesn't watch `Sprite` in `Game`
    objects.run(draw);
    // error: `Net` is not a registered watcher of `Game`
    objects.catch_up::<Net>();
}

fn generic<R: Has<Health>>(objects: &mut ObjectManager<R>) {
    // error: `Hud` doesn't watch `Health` in `R`
    for _ in objects.changes::<Hud, Health>() {}
}
