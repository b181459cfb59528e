use partwise::prelude::*;

struct Score(u32);

register_components! {
    // error: the resource `Score` doesn't implement `Default`
    struct Game { objects: 100, components: [], resources: [Score] }
}

fn main() {
    ObjectManager::<Game>::new().resource_mut::<Score>().0 += 1;
}
