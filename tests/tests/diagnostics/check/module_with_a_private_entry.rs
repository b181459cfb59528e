pub mod combat {
    use partwise::prelude::*;

    #[component]
    pub struct Health;
    #[component]
    pub(crate) struct Secret;
    pub struct Hit;

    impl<R: Combat> Listener<R, Hit> for Secret {}

    partwise::register_module! { pub(crate) trait Inner {} }

    partwise::register_module! {
        // error: trait `Inner` is more private
        pub trait Combat {
            include: [Inner],
            // error: private type `Secret` in public interface
            components: [Health, Secret],
            cues: [Hit => [Secret]],
        }
    }
}

partwise::register_components! {
    struct Game { objects: 100, include: [combat::Combat] }
}

fn main() {}
