//! The manual: the pages of the repository's `docs` folder. Start with the [`tutorial`].
//!
//! These modules are empty, and exist only in the documentation.

macro_rules! pages {
    ($($page:ident)*) => {$(
        #[doc = partwise_derive::manual_page!($page)]
        pub mod $page {}
    )*};
}

pages! {
    tutorial registry objects storage lifecycle tracking systems own_structs libraries templates
    editing saves pieces replication inspector performance coming_from architecture
}
