//! Bounds that fail with one error, which says what to write.
//!
//! What a manager can do follows from the types that its registry lists, which generic code doesn't
//! know. So such an impl first asks for a concrete registry, and then asks the rest of its `Same`. If
//! the first fails, the compiler can't tell what `Same` is, and reports nothing more.

use super::Registry;
use super::threads::Threads;

/// The `__Threads` of a registry that isn't a type parameter.
pub trait Concrete {}

impl<const SEND: bool, const SYNC: bool> Concrete for Threads<SEND, SYNC> {}

/// Holds for no type. Of a lone impl the compiler takes the associated types on trust; a second one
/// with this bound makes it test the first one's bounds before it does.
pub trait Never {}

/// A type of this crate, so that the overlap check sees that it lacks [`Never`].
pub struct Decoy<T>(T);

macro_rules! concrete {
    ($($(#[$attribute:meta])* $Name:ident: $message:literal, $note:literal;)*) => {$(
        /// A registry that isn't a type parameter.
        #[diagnostic::on_unimplemented(message = $message, label = "needs a bound", note = $note)]
        $(#[$attribute])*
        pub trait $Name: Registry {
            /// `Self`.
            type Same;
            /// Its `__Types`. rustdoc crashes on `Same::__Types` in an impl of `Send`.
            type Types;
            /// Its `__Threads`.
            type Threads;
        }

        #[diagnostic::do_not_recommend]
        $(#[$attribute])*
        impl<R: Registry<__Threads: Concrete>> $Name for R {
            type Same = R;
            type Types = R::__Types;
            type Threads = R::__Threads;
        }

        #[diagnostic::do_not_recommend]
        $(#[$attribute])*
        impl<R: Registry> $Name for R where Decoy<R>: Never {
            type Same = R;
            type Types = R::__Types;
            type Threads = R::__Threads;
        }
    )*};
}

concrete! {
    KnownToClone: "the manager of `{Self}` may hold a type that can't be cloned",
        "add `where ObjectManager<{Self}>: Clone`";
    #[cfg(feature = "serde")]
    KnownToSave: "the manager of `{Self}` may hold a type that can't be saved",
        "add `where ObjectManager<{Self}>: Serialize`";
    #[cfg(feature = "serde")]
    KnownToLoad: "the manager of `{Self}` may hold a type that can't be loaded",
        "add `where ObjectManager<{Self}>: DeserializeOwned`";
    KnownToSend: "`{Self}` may list a type that can't be sent to another thread",
        "bound what is sent, as in `where ObjectManager<{Self}>: Send` or \
         `where for<'w> Commands<'w, {Self}>: Send`";
    KnownToShare: "`{Self}` may list a type that can't be shared with another thread",
        "bound what is shared, as in `where ObjectManager<{Self}>: Sync`";
}

/// [`Has`](super::Has) with a `Same`, for queries. It has that name, as the compiler suggests it.
#[diagnostic::on_unimplemented(
    message = "`{T}` is not a registered component of `{Self}`",
    label = "not registered",
    note = "add `{T}` to `components: [..]` in the registry or a module",
    note = "in generic code, add the bound `Has<{T}>` to the registry's parameter"
)]
pub trait Has<T> {
    /// `Self`.
    type Same;
}

#[diagnostic::do_not_recommend]
impl<R: super::Has<T>, T> Has<T> for R {
    type Same = R;
}

#[diagnostic::do_not_recommend]
impl<R, T> Has<T> for R
where
    Decoy<R>: Never,
{
    type Same = R;
}
