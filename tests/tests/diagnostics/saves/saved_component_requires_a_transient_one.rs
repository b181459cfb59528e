use partwise::prelude::*;

#[component(transient)]
struct Body;
#[component(requires(Body))]
#[derive(serde::Serialize)]
struct Joint;

register_components! {
    struct Game { objects: 100, components: [Body, Joint] }
}

fn main() {
    // error: `Joint` is saved, but requires `Body`, which is transient
    serde_json::to_string(&ObjectManager::<Game>::new()).unwrap();
}
