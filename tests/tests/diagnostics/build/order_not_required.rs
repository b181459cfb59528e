use partwise::prelude::*;

#[component]
struct Sprite;
#[component]
struct Depth;
#[component]
struct Layer;
#[component]
struct Hidden;

register_components! { struct Game { objects: 100, components: [Sprite, Depth, Layer, Hidden] } }

fn main() {
    let objects = ObjectManager::<Game>::new();
    // error: doesn't require `Depth` | `With<Depth>`
    _ = objects.query::<&Sprite>().in_order_of::<Depth>();
    // error: doesn't require `Layer`
    _ = objects.query::<(&Sprite, Option<&Layer>)>().in_order_of::<Layer>();
    // error: doesn't require `Hidden`
    _ = objects.query::<&Sprite>().without::<Hidden>().in_order_of::<Hidden>();
}
