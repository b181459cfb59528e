mod physics {
    #[partwise::component]
    pub struct Body;
    #[derive(Default)]
    pub struct Rules;
    partwise::register_module! { pub trait Physics { components: [Body] } }
    partwise::register_module! { pub trait Laws { resources: [Rules] } }
}

mod anatomy {
    #[partwise::component(name = "Body")]
    pub struct Body;
    partwise::register_module! { pub trait Anatomy { components: [Body] } }
}

#[derive(Default)]
struct Rules;

partwise::register_components! {
    struct Game {
        objects: 100,
        include: [
            physics::Physics,
            physics::Laws,
            // error: `Body (in Physics)` and `Body (in Anatomy)` are both called "Body" | #[name
            anatomy::Anatomy,
        ],
        // error: `Rules (in Laws)` and `Rules` are both called "Rules"
        resources: [Rules],
    }
}

fn main() {
    partwise::ObjectManager::<Game>::new().create((physics::Body, anatomy::Body)).unwrap();
}
