//! The derives need nothing in scope, and leave private what is private.

#[no_implicit_prelude]
pub mod library {
    mod engine {
        pub use ::partwise as inner;
    }

    #[::partwise::component]
    struct Secret(u8);

    ::partwise::register_components! { pub struct Game { objects: 1, components: [Secret] } }

    #[derive(::partwise::Bundle)]
    #[bundle(crate = engine::inner)]
    pub struct Sealed {
        r#type: Secret,
        #[cfg(false)]
        absent: Absent,
    }

    #[derive(::partwise::QueryData)]
    #[query_data(crate = self::engine::inner)]
    pub struct Opened<'a>(&'a mut Secret);

    #[derive(::partwise::SystemParam)]
    #[system_param(crate = engine::inner)]
    pub struct Opener<'a>(::partwise::Query<'a, Game, Opened<'static>>);

    pub fn seal(number: u8) -> Sealed {
        Sealed { r#type: Secret(number) }
    }

    pub fn open(opener: Opener) -> u8 {
        opener.0.single().unwrap().0.0
    }
}

#[test]
fn a_public_struct_may_hold_private_types() {
    let mut objects = partwise::ObjectManager::<library::Game>::new();
    objects.create(library::seal(7)).ok().unwrap();
    assert_eq!(objects.run(library::open), 7);
}
