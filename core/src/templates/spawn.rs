//! The spawn family, on the manager and on what queues changes.

use super::Template;
use crate::kernel::table::Registry;
use crate::kernel::{BundleInfo, CheckedBundle};
use crate::{Bundle, Commands, Context, Error, Handle, ObjectManager, Rejected};

macro_rules! spawn_methods {
    ($(#[$when:meta])* $spawner:ident) => {
        /// Makes the template's object and all its children, and returns the root. It clones each
        /// component, and the whole subtree exists before any hook runs.
        $(#[$when])*
        ///
        /// # Errors
        /// `ObjectsFull` or `PoolFull`, unless the whole subtree fits. Nothing is made then.
        #[inline]
        pub fn spawn(&mut self, template: &Template<R>) -> Result<Handle, Error> {
            Ok(self.spawn_under(None, template, const { CheckedBundle::new() }.infos(), ())?)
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
            let infos = const { CheckedBundle::new() }.infos();
            Ok(self.spawn_under(Some(parent), template, infos, ())?)
        }

        /// Like [`spawn`](Self::spawn), but the bundle's components replace or join the root's
        /// before any hook runs.
        ///
        /// # Errors
        /// Those of `spawn`. `Requires` if neither the bundle nor the root has what the bundle
        /// needs, and `Excludes` if the two have components that exclude each other. The bundle
        /// comes back with the error.
        #[inline]
        pub fn spawn_with<B: Bundle<R>>(
            &mut self,
            template: &Template<R>,
            bundle: B,
        ) -> Result<Handle, Rejected<B>> {
            self.spawn_under(None, template, const { CheckedBundle::new() }.infos(), bundle)
        }

        /// [`spawn_child`](Self::spawn_child) and [`spawn_with`](Self::spawn_with) in one.
        ///
        /// # Errors
        /// Those of both. The bundle comes back with the error.
        #[inline]
        pub fn spawn_child_with<B: Bundle<R>>(
            &mut self,
            parent: Handle,
            template: &Template<R>,
            bundle: B,
        ) -> Result<Handle, Rejected<B>> {
            self.spawn_under(Some(parent), template, const { CheckedBundle::new() }.infos(), bundle)
        }

        #[inline]
        fn spawn_under<B: Bundle<R>>(
            &mut self,
            parent: Option<Handle>,
            template: &Template<R>,
            infos: BundleInfo<R, B>,
            bundle: B,
        ) -> Result<Handle, Rejected<B>> {
            self.$spawner.spawn(parent, &template.blueprint, infos, bundle)
        }
    };
}

impl<R: Registry> ObjectManager<R> {
    spawn_methods!(world);
}

impl<R: Registry> Commands<'_, R> {
    spawn_methods! {
        /// As with [`create`](Self::create), the room is reserved now and the work is queued.
        writer
    }
}

impl<R: Registry> Context<'_, R> {
    spawn_methods! {
        /// As with [`create`](Self::create), the room is reserved now and the work is queued.
        writer
    }
}
