use partwise::prelude::*;

#[component]
struct Socket;
#[derive(Default)]
struct Audio;

register_components! {
    struct Online { objects: 100, components: [Socket] }
}

register_components! {
    struct Loud { objects: 100, components: [#[transient] Socket], resources: [Audio] }
}

fn main() {
    // error: `Socket` | Serialize | #[transient]
    serde_json::to_string(&ObjectManager::<Online>::new()).unwrap();
    // error: `Audio` | Deserialize | #[transient]
    serde_json::from_str::<ObjectManager<Loud>>("").unwrap();
}
