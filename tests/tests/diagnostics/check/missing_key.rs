use partwise::prelude::*;

#[component]
struct Position;

register_components! {
    // error: `Game` lacks `objects`
    struct Game { components: [Position = 10] }
}

fn main() {
    ObjectManager::<Game>::new().create(Position).unwrap();
}
