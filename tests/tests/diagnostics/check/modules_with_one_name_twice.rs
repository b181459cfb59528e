mod physics {
    #[partwise::component]
    pub struct Body;
    #[derive(Default)]
    pub struct Rules;
    #[derive(Default)]
    pub struct Timer;
    partwise::register_module! { pub trait Physics { components: [Body], resources: [Timer] } }
    partwise::register_module! { pub trait Laws { resources: [Rules] } }
}

mod anatomy {
    #[partwise::component(name = "Body")]
    pub struct Body;
    partwise::register_module! { pub trait Anatomy { components: [Body] } }
}

mod diet {
    #[derive(Default)]
    pub struct Timer;
    partwise::register_module! { pub trait Diet { resources: [Timer] } }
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
            // error: `Timer (in Physics)` and `Timer (in Diet)` are both called | `Module::Type`
            diet::Diet,
        ],
        // error: `Rules (in Laws)` and `Rules` are both called "Rules"
        resources: [Rules],
    }
}

fn main() {
    partwise::ObjectManager::<Game>::new().create((physics::Body, anatomy::Body)).unwrap();
}
