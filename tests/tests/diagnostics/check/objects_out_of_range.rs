use partwise::prelude::*;

#[component]
struct Position;

register_components! {
    // error: `objects` is 0 | from 1 to 16777215
    struct Empty { objects: 0, components: [Position = 10] }
}

register_components! {
    // error: `objects` is 16777216 | from 1 to 16777215
    struct Vast { objects: 1 << 24, components: [Position], memory: 1 << 20 }
}

fn main() {}
