//! A system's borrow of every component that has an interface.

use core::any::type_name;
use core::fmt;
use core::marker::PhantomData;

use super::table::{HasPart, KnownToSend, KnownToShare, Sendable, Shareable};
use super::{Everywhere, Handle, Invariant, Reach, Unique, View, ViewMut};

/// A system's shared borrow of every component that is a `P`: a `dyn` interface of the registry, or
/// one type.
///
/// It finds parts as [`ObjectManager::parts`](crate::ObjectManager::parts) does: in list order,
/// running or not. Making one costs nothing. Another parameter that writes a type with the interface
/// is an error in `cargo build`, whatever its filter.
///
/// ```
/// use partwise::Parts;
/// use partwise::prelude::*;
///
/// trait Weight { fn kilograms(&self) -> u32; }
///
/// #[component]
/// struct Armour;
/// impl Weight for Armour { fn kilograms(&self) -> u32 { 20 } }
///
/// register_components! {
///     struct Game { objects: 100, components: [Armour], interfaces: [dyn Weight] }
/// }
///
/// let mut objects = ObjectManager::<Game>::new();
/// let knight = objects.create(Armour)?;
/// let load: u32 = objects.run(|weights: Parts<Game, dyn Weight>| {
///     weights.get(knight).map(Weight::kilograms).sum()
/// });
/// assert_eq!(load, 20);
/// # Ok::<(), partwise::Error>(())
/// ```
pub struct Parts<'w, R, P: ?Sized> {
    view: View<'w, R>,
    _part: (Invariant<*const P>, Unique),
}

/// [`Parts`], borrowed mutably. Another parameter that reads or writes a type with the interface is
/// an error in `cargo build`, whatever its filter.
pub struct PartsMut<'w, R, P: ?Sized> {
    view: View<'w, R>,
    _part: (Invariant<*const P>, Unique),
}

// SAFETY: besides the store's structure it only reads components, and every one of those is `Sync`.
unsafe impl<R: KnownToShare<Types: Sync, Threads: Shareable>, P: ?Sized> Send for Parts<'_, R, P> {}
// SAFETY: nothing else reaches the components that it borrows, and every one of those is `Send`.
unsafe impl<R: KnownToSend<Types: Send, Threads: Sendable>, P: ?Sized> Send for PartsMut<'_, R, P> {}

/// The four searches of `$Parts`, shared or `mut`. Each calls the method `$search` of `$parts`.
macro_rules! searches {
    (
        $Parts:ident, [$($mut:tt)?], |$view:ident| $parts:expr, $search:ident:
        $get:ident, $in_children:ident, $in_parents:ident, $iter:ident
    ) => {
        impl<R: HasPart<P>, P: ?Sized + 'static> $Parts<'_, R, P> {
            /// The object's parts, or none if it is dead. It takes a step for each of its
            /// components.
            pub fn $get(&$($mut)? self, handle: Handle) -> impl Iterator<Item = &$($mut)? P> {
                let $view = self.view;
                $parts.$search(Reach::Object(handle)).map(|(_, part)| part)
            }

            /// The parts of the object and then of its descendants, depth first, each with its
            /// object. It takes a step for each of their components.
            pub fn $in_children(
                &$($mut)? self,
                handle: Handle,
            ) -> impl Iterator<Item = (Handle, &$($mut)? P)> {
                let $view = self.view;
                $parts.$search(Reach::Descendants(handle))
            }

            /// The parts of the object and then of its ancestors, upward, each with its object. It
            /// takes a step for each of their components.
            pub fn $in_parents(
                &$($mut)? self,
                handle: Handle,
            ) -> impl Iterator<Item = (Handle, &$($mut)? P)> {
                let $view = self.view;
                $parts.$search(Reach::Ancestors(handle))
            }

            /// The parts of all objects, type by type, each with its object. It takes a step for
            /// each part, and one for each component type.
            pub fn $iter(&$($mut)? self) -> impl Iterator<Item = (Handle, &$($mut)? P)> {
                let $view = self.view;
                $parts.$search(Everywhere)
            }
        }
    };
}

searches!(Parts, [], |view| view, parts: get, in_children, in_parents, iter);
searches!(PartsMut, [], |view| view, parts: get, in_children, in_parents, iter);
searches! {
    PartsMut, [mut], |view| ViewMut(view, Unique), parts_mut:
    get_mut, in_children_mut, in_parents_mut, iter_mut
}

macro_rules! borrow_of_parts {
    ($($Parts:ident),*) => {$(
        impl<'w, R, P: ?Sized> $Parts<'w, R, P> {
            /// # Safety
            /// Every component that is a `P` may be borrowed as this type borrows it, for `'w`.
            #[inline(always)]
            pub(super) unsafe fn new(view: View<'w, R>) -> Self {
                Self { view, _part: (PhantomData, Unique) }
            }
        }

        impl<R, P: ?Sized> fmt::Debug for $Parts<'_, R, P> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(type_name::<Self>())
            }
        }
    )*};
}
borrow_of_parts!(Parts, PartsMut);
