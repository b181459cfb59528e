//! The spawn family, on the manager and on what queues changes.

use super::Template;
use crate::layout::Registry;
use crate::{Bundle, Commands, Context, Error, Handle, ObjectManager, Rejected};

macro_rules! spawn_methods {
    ($(#[$when:meta])*) => {
        /// Makes the template's object and all its children, and returns the root. It clones each
        /// component, and the whole subtree exists before any hook runs.
        $(#[$when])*
        ///
        /// # Errors
        /// `ObjectsFull` or `PoolFull`, unless the whole subtree fits. Nothing is made then.
        #[inline]
        pub fn spawn(&mut self, template: &Template<R>) -> Result<Handle, Error> {
            Ok(self.spawn_blueprint(None, &template.blueprint, ())?)
        }

        /// Like [`spawn`](Self::spawn), with the root as the last child of `parent`.
        ///
        /// # Errors
        /// Those of [`create_child`](Self::create_child) and of `spawn`.
        #[inline]
        pub fn spawn_child(
            &mut self,
            parent: Handle,
            template: &Template<R>,
        ) -> Result<Handle, Error> {
            Ok(self.spawn_blueprint(Some(parent), &template.blueprint, ())?)
        }

        /// Like [`spawn`](Self::spawn), but the bundle's components replace or join the root's
        /// before any hook runs.
        ///
        /// # Errors
        /// Those of `spawn`, and `Requires` if neither the bundle nor the root has what the bundle
        /// needs. The bundle comes back with the error.
        #[inline]
        pub fn spawn_with<B: Bundle<R>>(
            &mut self,
            template: &Template<R>,
            bundle: B,
        ) -> Result<Handle, Rejected<B>> {
            const { B::__SHAPE.check_bundle() };
            self.spawn_blueprint(None, &template.blueprint, bundle)
        }
    };
}

impl<R: Registry> ObjectManager<R> {
    spawn_methods!();
}

impl<R: Registry> Commands<'_, R> {
    spawn_methods! {
        /// As with [`create`](Self::create), the room is reserved now and the work is queued.
    }
}

impl<R: Registry> Context<'_, R> {
    spawn_methods! {
        /// As with [`create`](Self::create), the room is reserved now and the work is queued.
    }
}
