//! Making the objects of a blueprint, now or through the queue.

use alloc::sync::Arc;

use super::queue::{Job, Room};
use super::rules::Added;
use super::{Action, Blueprint, Route, World, Writer};
use crate::error::{Error, Rejected};
use crate::handles::stand_in;
use crate::kernel::table::{ComponentInfo, Registry, TypeSet};
use crate::kernel::{Bundle, BundleInfo, DropEach, Handle, UntypedStore, drop_bundle, guarded};

impl<R: Registry> Blueprint<R> {
    /// The set of the root's types and these.
    #[inline(always)]
    fn root_set(&self, added: impl Added) -> TypeSet {
        let mut set = self.root().type_set();
        added.each(|info| {
            if !self.root().has(info.id) {
                set = set.and(info.set);
            }
        });
        set
    }
}

impl Room {
    /// Checks that a blueprint fits, with these types on its root, among `vacant` slots.
    #[inline(always)]
    fn check_spawn<R: Registry>(
        &self,
        (store, vacant): (&UntypedStore, usize),
        blueprint: &Blueprint<R>,
        added: impl Added,
    ) -> Result<(), Error> {
        if vacant - self.promised_objects < blueprint.nodes.len() {
            return Err(store.objects_full());
        }
        store.check_requires(added, |id| blueprint.root().has(id))?;
        let room = |info: &ComponentInfo| self.left(store, info.id);
        let planned = blueprint
            .needs
            .iter()
            .find(|need| need.info.can_fill() && room(need.info) < need.count);
        let full = planned.map(|need| need.info).or_else(|| {
            added.first(|info| match blueprint.need(info.id) {
                Some(need) => !need.on_root && room(info) == need.count,
                None => room(info) == 0,
            })
        });
        full.map_or(Ok(()), |info| Err(info.full()))
    }
}

impl<R: Registry> World<R> {
    /// Makes a subtree from a blueprint, with the bundle on its root, and applies all that causes.
    #[inline]
    pub(crate) fn spawn<B: Bundle<R>>(
        &mut self,
        parent: Option<Handle>,
        blueprint: &Blueprint<R>,
        infos: BundleInfo<R, B>,
        mut bundle: B,
    ) -> Result<Handle, Rejected<B>> {
        if const { BundleInfo::<R, B>::HAS_LINKS } {
            bundle = self.check_targets(None, infos, bundle)?;
        }
        let store = &self.store;
        let checked = parent.map_or(Ok(()), |parent| store.living(parent)).and_then(|()| {
            self.queue.room.check_spawn((store, store.vacancies.room()), blueprint, infos)
        });
        if let Err(error) = checked {
            return Err(Rejected { error, value: bundle });
        }
        let root = self.store.issue(blueprint.root_set(infos));
        self.outermost(|world| world.spawn_as(root, parent, blueprint, infos, bundle));
        Ok(root)
    }

    /// The same for a handle that was issued, with a living parent and room.
    #[inline]
    fn spawn_as<B: Bundle<R>>(
        &mut self,
        root: Handle,
        parent: Option<Handle>,
        blueprint: &Blueprint<R>,
        infos: BundleInfo<R, B>,
        bundle: B,
    ) {
        let bundle =
            self.holding(bundle, drop_bundle, |world, _| world.build(root, parent, blueprint));
        let replaced = self.store.insert(root, infos, bundle);
        if blueprint.has_hooks || infos.has_hooks() {
            self.holding(replaced, DropEach::drop_each, |world, _| world.start_new(root))
                .drop_each();
        } else {
            replaced.drop_each();
        }
    }

    /// If a `Clone` panics, none of the objects is left.
    #[inline]
    fn build(&mut self, root: Handle, mut parent: Option<Handle>, blueprint: &Blueprint<R>) {
        let build = |(world, handle): &mut (&mut Self, Handle)| {
            let mut depth = 0;
            for node in &blueprint.nodes {
                if node.depth != 0 {
                    let above =
                        world.store.tree.lineage(handle.index()).nth(depth + 1 - node.depth);
                    parent = above.map(|slot| world.store.slots.handle(slot));
                    (*handle, depth) = (world.store.issue(node.components.type_set()), node.depth);
                }
                let flags = world.first_flags(parent, node.allowed);
                world.store.create_from(*handle, flags, &node.components);
                world.adopt(*handle, parent);
            }
        };
        guarded(&mut (&mut *self, root), build, |(world, unborn)| {
            world.take_back(*unborn);
            if *unborn != root {
                world.erase_subtree(root);
            }
        });
        if !blueprint.routes.is_empty() {
            guarded(
                self,
                |it| it.follow_routes(root, &blueprint.routes),
                |it| it.erase_subtree(root),
            );
        }
    }

    /// Makes the stand-ins in a new subtree into the handles of its objects.
    #[inline(never)]
    fn follow_routes(&mut self, root: Handle, routes: &[Route]) {
        self.with_pairs(|World { store, .. }, pairs| {
            let made = store.tree.subtree(root.index()).map(|slot| store.slots.handle(slot));
            pairs.extend(made.map(|handle| (Handle::DANGLING, handle)));
            for Route { node, component, targets } in routes {
                store.map_component(*component, pairs[*node].1, &mut |old| {
                    stand_in::number(old)
                        .and_then(|it| targets.get(it))
                        .map_or(old, |&it| pairs[it].1)
                });
            }
        });
    }

    /// Applies or abandons a queued spawn.
    fn finish_spawn<B: Bundle<R>>(
        &mut self,
        target: Option<Handle>,
        Job { ticket, other: parent, blueprint, .. }: Job<R>,
        is_applied: bool,
    ) -> Result<(), Error> {
        let (infos, bundle) = self.queue.payloads.take_bundle::<B>(ticket);
        let (root, blueprint) = (target.unwrap_or_default(), blueprint.expect("a spawn has one"));
        self.queue.room.promised_objects -= blueprint.nodes.len() - 1;
        for need in &blueprint.needs {
            self.queue.room.promised[need.info.id] -= need.count - usize::from(need.on_root);
        }
        blueprint.root().infos().for_each(|info| self.queue.room.release(root, info.id));
        if let Some(bundle) = self.begin_life(root, parent, is_applied, infos, bundle) {
            self.spawn_as(root, parent, &blueprint, infos, bundle);
            self.queue.room.follow(&self.store, root);
        }
        Ok(())
    }
}

impl<R: Registry> Writer<'_, R> {
    /// Queues a subtree from a blueprint, with the bundle on its root.
    pub(crate) fn spawn<B: Bundle<R>>(
        &mut self,
        parent: Option<Handle>,
        blueprint: &Arc<Blueprint<R>>,
        infos: BundleInfo<R, B>,
        bundle: B,
    ) -> Result<Handle, Rejected<B>> {
        let vacant = (self.store, self.vacancies.room());
        let parent = self.parent(parent).and_then(|parent| {
            self.queue.room.check_spawn(vacant, blueprint, infos).map(|()| parent)
        });
        let parent = match parent {
            Ok(parent) => parent,
            Err(error) => return Err(Rejected { error, value: bundle }),
        };
        let root = self.issue(blueprint.root_set(infos), infos);
        self.queue.room.promised_objects += blueprint.nodes.len() - 1;
        for need in &blueprint.needs {
            self.queue.room.promised[need.info.id] += need.count - usize::from(need.on_root);
        }
        blueprint.root().infos().for_each(|info| self.queue.room.claim(self.store, root, info.id));
        let ticket = self.queue.payloads.push_bundle(infos, bundle);
        let job = Job::new(World::finish_spawn::<B>, ticket, parent);
        self.push(root, Action::Create(Job { blueprint: Some(blueprint.clone()), ..job }));
        Ok(root)
    }
}
