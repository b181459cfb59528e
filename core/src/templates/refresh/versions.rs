//! One template before and after, object by object.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

use foldhash::HashMap;

use crate::Handle;
use crate::data::{Codec, Datum, Fault};
use crate::handles::stand_in;
use crate::kernel::Store;
use crate::kernel::table::{Registry, Walk};
use crate::templates::by_name::codec;
use crate::templates::schema::unwritable;
use crate::templates::text::mistake;
use crate::templates::{DataErrors, FromTemplate, Templates};
use crate::world::{Blueprint, BlueprintNode};

pub(super) const OLD: usize = 0;
pub(super) const NEW: usize = 1;

pub(super) struct Versions<'a, R> {
    blueprints: [&'a Blueprint<R>; 2],
    /// The objects of either, parents first.
    pub(super) nodes: Vec<Node<'a>>,
    by_path: HashMap<&'a str, usize>,
    /// By version, node and component, the nodes that its paths lead to.
    routes: HashMap<(usize, usize, usize), Vec<usize>>,
}

#[derive(Default)]
pub(super) struct Node<'a> {
    pub(super) path: &'a str,
    pub(super) parent: Option<usize>,
    /// Its position in each version that has it.
    pub(super) at: [Option<usize>; 2],
    pub(super) children: [Vec<usize>; 2],
    /// The components that differ, with their data in each version. A node that is lost has all of its own.
    pub(super) changes: Vec<(usize, [Option<Datum>; 2])>,
}

/// What a path to a node is while no object is known for that.
pub(super) fn unplaced(node: usize) -> Handle {
    stand_in::handle(2 * node)
}

pub(super) fn is_unplaced(handle: Handle) -> bool {
    stand_in::number(handle).is_some_and(|number| number % 2 == 0)
}

/// The handle of an object that has yet to be made.
pub(super) fn unborn(number: usize) -> Handle {
    stand_in::handle(2 * number + 1)
}

/// What `how` writes with the codec of the component `id`.
pub(super) fn write<R: Registry>(
    id: usize,
    how: impl FnOnce(Codec) -> Result<Datum, Fault>,
) -> Result<Datum, DataErrors> {
    let name = R::FACTORIES[id].name();
    how(codec::<R>(id, name)?).map_err(|fault| mistake(name, unwritable(fault)))
}

impl<'a, R: Registry> Versions<'a, R> {
    /// `None` if they are alike, or either set lacks the template. `mark` is the id of `FromTemplate`.
    pub(super) fn compare(
        sets: [&'a Templates<R>; 2],
        name: &str,
        mark: usize,
    ) -> Result<Option<Self>, DataErrors> {
        let [Some(old), Some(new)] = sets.map(|set| set.spawnable(name)) else { return Ok(None) };
        let blueprints = [old, new].map(|(set, id)| &**set.blueprint(id));
        let (nodes, by_path, routes) = Default::default();
        let mut all = Self { blueprints, nodes, by_path, routes };
        all.list(NEW, mark);
        all.list(OLD, mark);
        for node in 0..all.nodes.len() {
            let Some(old) = all.object(OLD, node) else { continue };
            let gained = all.object(NEW, node).into_iter().flat_map(|it| it.components.infos());
            for info in old.components.infos().chain(gained.filter(|it| !old.components.has(it.id)))
            {
                let [old, new] = [OLD, NEW].map(|version| all.data(version, node, info.id, &[]));
                let (old, new) = (old?, new?);
                if !old.as_ref().zip(new.as_ref()).is_some_and(|(old, new)| old.equals(new)) {
                    all.nodes[node].changes.push((info.id, [old, new]));
                }
            }
        }
        Ok((0..all.nodes.len()).any(|node| all.differs(node)).then_some(all))
    }

    fn list(&mut self, version: usize, mark: usize) {
        let (blueprint, mut numbers) = (self.blueprints[version], Vec::new());
        for (position, object) in blueprint.nodes.iter().enumerate() {
            let path = object.components.get(mark).map_or("", FromTemplate::path);
            let parent = object.parent.map(|parent| numbers[parent]);
            let node = *self.by_path.entry(path).or_insert(self.nodes.len());
            if node == self.nodes.len() {
                self.nodes.push(Node { path, parent, ..Node::default() });
            }
            self.nodes[node].at[version] = Some(position);
            parent.into_iter().for_each(|it: usize| self.nodes[it].children[version].push(node));
            numbers.push(node);
        }
        self.routes.extend(blueprint.routes.iter().map(|route| {
            let targets = route.targets.iter().map(|&target| numbers[target]);
            ((version, numbers[route.node], route.component), targets.collect())
        }));
    }

    pub(super) fn find(&self, path: &str) -> Option<usize> {
        self.by_path.get(path).copied()
    }

    pub(super) fn object(&self, version: usize, node: usize) -> Option<&'a BlueprintNode<R>> {
        Some(&self.blueprints[version].nodes[self.nodes[node].at[version]?])
    }

    /// Whether a node's components, children or switch differ.
    pub(super) fn differs(&self, node: usize) -> bool {
        let [old, new] = [OLD, NEW].map(|version| self.object(version, node).map(|it| it.allowed));
        let Node { changes, children, .. } = &self.nodes[node];
        old != new || !changes.is_empty() || children[OLD] != children[NEW]
    }

    pub(super) fn has_paths(&self, node: usize, id: usize) -> bool {
        [OLD, NEW].iter().any(|&version| self.routes.contains_key(&(version, node, id)))
    }

    /// Whether a node doesn't name a component, but gets it by default.
    pub(super) fn implies(&self, version: usize, node: usize, id: usize) -> bool {
        self.object(version, node).is_some_and(|it| {
            !it.components.has(id) && it.components.infos().any(|it| it.brings.contains(&id))
        })
    }

    /// A component as spawning would make it, where the nodes are these `objects`.
    pub(super) fn value(
        &self,
        version: usize,
        node: usize,
        id: usize,
        objects: &[Option<Handle>],
    ) -> Option<Box<dyn Any>> {
        let Some(mut value) = self.object(version, node)?.components.make(id) else {
            return self.implies(version, node, id).then(|| Store::<R>::default_of(id))?;
        };
        if let Some((targets, walk)) = self.routes.get(&(version, node, id)).zip(Walk::of::<R>(id))
        {
            walk.map(&mut *value, &mut |handle| match stand_in::number(handle)
                .and_then(|it| targets.get(it))
            {
                Some(&target) => objects.get(target).copied().flatten().unwrap_or(unplaced(target)),
                None => handle,
            });
        }
        Some(value)
    }

    pub(super) fn data(
        &self,
        version: usize,
        node: usize,
        id: usize,
        objects: &[Option<Handle>],
    ) -> Result<Option<Datum>, DataErrors> {
        self.value(version, node, id, objects)
            .map(|value| write::<R>(id, |it| Ok(it.find_sets(it.write_last(value)?))))
            .transpose()
    }
}
