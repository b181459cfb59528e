//! Making the objects of a template, now or through the queue.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::commit::{Node, Source};
use super::{Census, Plan};
use crate::error::{Error, Rejected};
use crate::handles::stand_in;
use crate::kernel::table::{Registry, TypeSet};
use crate::kernel::{
    Bundle, BundleInfo, DropEach, Handle, Prototypes, Store, UntypedStore, drop_bundle,
};
use crate::world::added::Added;
use crate::world::queue::{Job, Room};
use crate::world::{World, Writer};

/// One object of a blueprint. Objects go by their positions there.
pub(crate) struct BlueprintNode<R> {
    pub(crate) parent: Option<usize>,
    pub(crate) allowed: bool,
    /// With all that they require and don't bring.
    pub(crate) components: Prototypes<R>,
}

/// Where the stand-ins in one value lead.
pub(crate) struct Route {
    pub(crate) node: usize,
    pub(crate) component: usize,
    pub(crate) targets: Box<[usize]>,
}

/// A subtree of objects with its plan, ready to be cloned into a world. Templates resolve to these.
pub(crate) struct Blueprint<R> {
    pub(crate) nodes: Box<[BlueprintNode<R>]>,
    pub(crate) routes: Vec<Route>,
    plan: Plan,
    has_hooks: bool,
}

impl<R: Registry> Blueprint<R> {
    /// `nodes` lists one tree, parents first.
    pub(crate) fn new(nodes: Box<[BlueprintNode<R>]>, routes: Vec<Route>) -> Self {
        let table = &R::__LAYOUT.table;
        let mut census = Census::new(table);
        let complete = |node: &BlueprintNode<R>| {
            census.take_one(table, node.components.infos());
            Vec::from_iter(census.plan.needs.iter().map(|need| need.info))
        };
        let objects = Vec::from_iter(nodes.iter().map(complete));
        census.take(objects);
        let has_hooks = census.plan.needs.iter().any(|need| need.info.has_hooks());
        Self { nodes, routes, plan: census.plan.clone(), has_hooks }
    }

    pub(crate) fn root(&self) -> &Prototypes<R> {
        &self.nodes[0].components
    }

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

    /// Checks that it fits, with these types on its root.
    #[inline(always)]
    fn check(
        &self,
        store: (&UntypedStore, usize),
        room: &Room,
        added: impl Added,
    ) -> Result<(), Error> {
        store.0.check_rules(added, |id| (&self.plan).holds(id))?;
        self.plan.check(store, room, added)
    }
}

impl<R: Registry> Source<R> for &Blueprint<R> {
    #[inline(always)]
    fn node(&self, _: &Store<R>, key: usize) -> Node {
        let BlueprintNode { parent, allowed, ref components } = self.nodes[key];
        Node { parent, is_allowed: allowed, set: components.type_set() }
    }

    #[inline(always)]
    fn fill(&mut self, store: &mut Store<R>, key: usize, owner: Handle) {
        store.clone_onto(owner, &self.nodes[key].components);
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
        bundle: B,
    ) -> Result<Handle, Rejected<B>> {
        let (infos, mut bundle) = infos.of(bundle);
        if const { BundleInfo::<R, B>::HAS_LINKS } {
            bundle = self.check_targets(None, infos, bundle)?;
        }
        let store = &self.store;
        let checked = parent.map_or(Ok(()), |parent| store.living(parent)).and_then(|()| {
            blueprint.check((store, store.vacancies.room()), &self.queue.room, infos)
        });
        if let Err(error) = checked {
            return Err(Rejected { error, value: bundle });
        }
        let root = self.store.issue(blueprint.root_set(infos));
        self.outermost(|world| world.commit_spawn(root, parent, blueprint, infos, bundle));
        Ok(root)
    }

    #[inline]
    fn commit_spawn<B: Bundle<R>>(
        &mut self,
        root: Handle,
        parent: Option<Handle>,
        blueprint: &Blueprint<R>,
        infos: BundleInfo<R, B>,
        bundle: B,
    ) {
        let make = |world: &mut Self, _: &B| {
            world.make_blueprint(root, parent, blueprint);
            world.store.bring(root, infos);
        };
        let bundle = self.holding(bundle, drop_bundle, make);
        let replaced = self.store.insert(root, infos, bundle);
        if blueprint.has_hooks || infos.has_hooks() {
            self.holding(replaced, DropEach::drop_each, |world, _| world.start_new(root))
                .drop_each();
        } else {
            replaced.drop_each();
        }
    }

    #[inline]
    fn make_blueprint(&mut self, root: Handle, parent: Option<Handle>, blueprint: &Blueprint<R>) {
        if let ([only], []) = (&*blueprint.nodes, &*blueprint.routes) {
            let fill = |store: &mut Store<R>| store.clone_onto(root, &only.components);
            return self.make_one((root, parent), only.allowed, fill);
        }
        self.carried.list(0..blueprint.nodes.len());
        self.make((Some(root), parent), blueprint, |Self { store, carried, .. }| {
            for Route { node, component, targets } in &blueprint.routes {
                let owner = carried.counterpart(store, *node).unwrap_or_default();
                store.map_component(*component, owner, &mut |store, old| {
                    let target = stand_in::number(old).and_then(|it| targets.get(it));
                    target.and_then(|&it| carried.counterpart(store, it)).unwrap_or(old)
                });
            }
        });
    }

    /// Applies or abandons a queued spawn.
    fn finish_spawn<B: Bundle<R>>(
        &mut self,
        target: Option<Handle>,
        Job { ticket, other: parent, .. }: Job<R>,
        is_applied: bool,
    ) -> Result<(), Error> {
        let (blueprint, ticket) = self.queue.payloads.take::<(Arc<Blueprint<R>>, _)>(ticket);
        let (infos, bundle) = self.queue.payloads.take_bundle::<B>(ticket);
        let root = target.unwrap_or_default();
        self.queue.room.release_plan(root);
        if let Some(bundle) = self.begin_life(root, parent, is_applied, infos, bundle) {
            self.commit_spawn(root, parent, &blueprint, infos, bundle);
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
        let (infos, bundle) = infos.of(bundle);
        let bundle = self.check_targets(infos, bundle)?;
        let vacant = (self.store, self.vacancies.room());
        let checked = self
            .parent(parent)
            .and_then(|parent| blueprint.check(vacant, &self.queue.room, infos).map(|()| parent));
        let parent = match checked {
            Ok(parent) => parent,
            Err(error) => return Err(Rejected { error, value: bundle }),
        };
        let ticket = self.queue.payloads.push_bundle(infos, bundle);
        let ticket = self.queue.payloads.push_sendable((blueprint.clone(), ticket));
        let planned = (Some(&blueprint.plan), blueprint.root_set(infos));
        Ok(self.create_planned(planned, infos, Job::new(World::finish_spawn::<B>, ticket, parent)))
    }
}
