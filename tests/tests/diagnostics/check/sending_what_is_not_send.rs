use partwise::prelude::*;

#[component]
struct Texture(std::rc::Rc<u8>);

register_components! {
    struct Game { objects: 100, components: [Texture] }
}

fn main() {
    let objects = ObjectManager::<Game>::new();
    // error: `Texture` | cannot be sent
    std::thread::spawn(move || drop(objects));
}
