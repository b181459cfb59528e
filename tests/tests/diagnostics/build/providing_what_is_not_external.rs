use partwise::prelude::*;

#[derive(Default)]
struct Score(u32);

register_components! { struct Game { objects: 100, components: [], resources: [Score] } }

fn main() {
    let mut objects = ObjectManager::<Game>::new();
    // error: the resource `Score` is not external
    objects.provide(Score(1));
    // error: the resource `Score` is not external
    println!("{:?}", objects.withdraw::<Score>().map(|score| score.0));
}
