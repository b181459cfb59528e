use partwise::prelude::*;

#[component]
struct Position;
/// Its pool is packed, but only by its capacity.
#[component(capacity = 2)]
struct Crown;

register_components! { struct Game { objects: 100, components: [Position, Crown] } }

fn main() {
    let mut objects = ObjectManager::<Game>::new();
    // error: `slice` needs `Position` to be marked `packed` | `#[component(packed)]` | `#[packed]`
    objects.slice::<Position>();
    // error: `slice_mut` needs `Crown` to be marked `packed`
    objects.slice_mut::<Crown>();
    // error: `sort_by` needs `Position` to be marked `packed`
    objects.sort_by::<Position>(|_, _| std::cmp::Ordering::Equal);
}
