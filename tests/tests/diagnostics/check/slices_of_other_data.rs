use partwise::Mut;
use partwise::prelude::*;

#[component]
struct Position;
#[component]
struct Velocity;

register_components! { struct Game { objects: 100, components: [Position, Velocity] } }

fn main() {
    let mut objects = ObjectManager::<Game>::new();
    // error: can't be given as slices | `&T` and `&mut T` alone | `for_each`
    _ = objects.query::<(Handle, &Position)>().slices();
    // error: can't be given as slices
    _ = objects.query::<(&Position, Option<&Velocity>)>().slices();
    // error: can't be given as slices
    _ = objects.query_mut::<Mut<Position>>().slices();
}
