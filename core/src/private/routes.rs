//! Routes to listeners. A route doesn't say whether one is a component or a resource; the lists do.

use core::marker::PhantomData;

use crate::api::{Listener, listener, resource_listener};
use crate::kernel::table::{Attached, Has, HasResource, Options, Route, Routes};
use crate::registry::UNLISTED;

/// Decides from a `Probe`'s answers. A type in both lists hears as a component. One in neither is
/// taken for what it looks like, so that the error names the right list.
pub const fn hears_as_resource(id: usize, is_resource: bool, own: Option<Options>) -> bool {
    id == UNLISTED && (is_resource || own.is_none())
}

/// Makes routes to resources, or else to components.
pub struct Router<const RESOURCE: bool>;

/// Asks the router `By` for the route of `C` to `T`, where `T` listens to a cue that may not be `C`.
pub struct RouteProbe<By, R, C, T>(PhantomData<(By, R, C, T)>);

/// The answer where there is no such route: a filler, which is not kept.
pub trait LacksRoute<R, C> {
    const __ROUTE: Route<R, C> = Route::new(Attached::new(&()));
}

impl<By, R, C, T> LacksRoute<R, C> for RouteProbe<By, R, C, T> {}

impl Router<false> {
    /// The route of the cue `C` to the component `T`.
    pub const fn route<R: Routes<C, T> + Has<T>, C: 'static, T: Listener<R, C>>() -> Route<R, C> {
        Route::new(listener::<R, C, T>())
    }
}

impl Router<true> {
    /// The route of the cue `C` to the resource `T`.
    pub const fn route<R: Routes<C, T> + HasResource<T>, C: 'static, T: Listener<R, C>>()
    -> Route<R, C> {
        Route::new(resource_listener::<R, C, T>())
    }
}

impl<R: Routes<C, T> + Has<T>, C: 'static, T: Listener<R, C>> RouteProbe<Router<false>, R, C, T> {
    pub const __ROUTE: Route<R, C> = Router::<false>::route::<R, C, T>();
}

impl<R: Routes<C, T> + HasResource<T>, C: 'static, T: Listener<R, C>>
    RouteProbe<Router<true>, R, C, T>
{
    pub const __ROUTE: Route<R, C> = Router::<true>::route::<R, C, T>();
}
