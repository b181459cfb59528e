use partwise::prelude::*;

#[component]
// error: the union `Bits` can't be a component
union Bits {
    whole: u32,
    real: f32,
}

#[component]
// error: `Label` can't be a component | borrows for `'a`
struct Label<'a>(&'a str);

// error: `#[component]` goes on a struct or an enum
#[component]
fn movement() {}

register_components! {
    struct Game { objects: 100, components: [Bits, Label<'static>] }
}

fn main() {
    movement();
}
