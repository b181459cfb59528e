//! What a template's change means for the objects that were spawned from it.
//!
//! The objects of one spawn are found through the tree. One that the game has taken from its parent is
//! the top of a spawn of its own, from which paths lead only downward.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::RefreshReport;
use super::children::Places;
use super::merge::{Merge, has_keys_of, leads_nowhere};
use super::values::Values;
use super::versions::{NEW, Node, OLD, Versions, is_unplaced, unborn, write};
use crate::data::{Address, Datum, Edit};
use crate::kernel::Flags;
use crate::kernel::table::{Registry, Walk};
use crate::templates::by_name::codec;
use crate::templates::{DataErrors, FromTemplate};
use crate::world::{Column, PoolUpdate, Update};
use crate::{Error, Handle, ObjectManager};

pub(super) struct Plan<'a, R> {
    objects: &'a ObjectManager<R>,
    /// The id of `FromTemplate`.
    mark: usize,
    /// By node, the objects of the present spawn.
    found: Vec<Option<Handle>>,
    /// How many objects are to be made.
    births: usize,
    places: Places<'a>,
    pools: BTreeMap<usize, PoolUpdate<Values>>,
    report: RefreshReport,
}

impl<'a, R: Registry> Plan<'a, R> {
    pub(super) fn new(objects: &'a ObjectManager<R>, mark: usize) -> Self {
        let (found, pools, report) = Default::default();
        Self {
            objects,
            mark,
            found,
            births: 0,
            places: Places::new(&objects.world.store),
            pools,
            report,
        }
    }

    pub(super) fn finish(self) -> (Update<Box<dyn Column<R>>>, RefreshReport) {
        let pools = self.pools.into_values().map(|PoolUpdate { id, removed, owners, values }| {
            PoolUpdate { id, removed, owners, values: Box::new(values) as _ }
        });
        let (objects, destroyed) = self.places.finish();
        (Update { objects, destroyed, pools: pools.collect(), ..Update::default() }, self.report)
    }

    /// The object's node, and whether its parent is the object of that node's parent.
    fn node_of(&self, versions: &Versions<'_, R>, object: Handle) -> Option<(usize, bool)> {
        let mark_of = |it| self.objects.world.store.value::<FromTemplate>(self.mark, it);
        let mark = mark_of(object)?;
        let node = versions.find(mark.path())?;
        let is_below = |above: usize| {
            let parent = self.objects.tree().parent(object).and_then(mark_of);
            parent.is_some_and(|it| {
                it.template() == mark.template() && it.path() == versions.nodes[above].path
            })
        };
        Some((node, versions.nodes[node].parent.is_some_and(is_below)))
    }

    /// Plans for an object of this template and for those below it, unless it is planned for with its parent.
    pub(super) fn consider(
        &mut self,
        versions: &Versions<'_, R>,
        object: Handle,
    ) -> Result<(), DataErrors> {
        let Some((node, false)) = self.node_of(versions, object) else { return Ok(()) };
        let (mut next, mut copies) = (Some((node, object)), Vec::new());
        while let Some(top) = next {
            self.find_spawn(versions, top, &mut copies);
            self.plan_spawn(versions, top.0)?;
            next = copies.pop();
        }
        Ok(())
    }

    /// A second child of one node goes to `copies`.
    fn find_spawn(
        &mut self,
        versions: &Versions<'_, R>,
        top: (usize, Handle),
        copies: &mut Vec<(usize, Handle)>,
    ) {
        self.found.clear();
        self.found.resize(versions.nodes.len(), None);
        self.found[top.0] = Some(top.1);
        for node in top.0..self.found.len() {
            for child in
                self.found[node].into_iter().flat_map(|it| self.objects.tree().children(it))
            {
                match self.node_of(versions, child) {
                    Some((node, true)) if self.found[node].is_some() => copies.push((node, child)),
                    Some((node, true)) => self.found[node] = Some(child),
                    _ => {}
                }
            }
        }
    }

    fn plan_spawn(&mut self, versions: &Versions<'_, R>, top: usize) -> Result<(), DataErrors> {
        let mut gained = Vec::new();
        for (node, Node { parent, at, .. }) in versions.nodes.iter().enumerate() {
            let grows = |it: usize| {
                self.found[it].is_some_and(|object| {
                    versions.nodes[it].at[OLD].is_some() || !self.objects.contains(object)
                })
            };
            if at[OLD].is_none() && self.found[node].is_none() && parent.is_some_and(grows) {
                self.found[node] = Some(unborn(self.births));
                self.births += 1;
                gained.push(node);
            }
        }
        if self.births > R::OBJECTS {
            return Err(Error::ObjectsFull { capacity: R::OBJECTS }.into());
        }
        gained.into_iter().for_each(|node| self.make(versions, node));
        for (node, Node { path, at, .. }) in versions.nodes.iter().enumerate().skip(top) {
            match (self.found[node], at) {
                (Some(object), [Some(_), Some(_)]) if versions.differs(node) => {
                    let mut is_changed = self.plan_components(versions, node, object)?;
                    is_changed |= self.plan_children(versions, node, object)?;
                    let [old, new] =
                        [OLD, NEW].map(|it| versions.object(it, node).is_some_and(|it| it.allowed));
                    is_changed |= old != new && self.places.switch(object, new);
                    self.report.changed.extend(is_changed.then_some(object));
                }
                (Some(object), [_, None]) if node == top => self.keep(object, path),
                (None, [Some(_), Some(_)]) if versions.differs(node) => {
                    let parent = versions.nodes[node].parent.and_then(|it| self.found[it]);
                    parent.into_iter().for_each(|parent| self.keep(parent, path));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn keep(&mut self, object: Handle, what: &str) {
        self.report.kept.push((object, what.into()));
    }

    fn pool(&mut self, id: usize) -> &mut PoolUpdate<Values> {
        let values = || Values { id, all: Default::default() };
        self.pools.entry(id).or_insert_with(|| PoolUpdate {
            id,
            removed: Vec::new(),
            owners: Vec::new(),
            values: values(),
        })
    }

    fn give(&mut self, object: Handle, id: usize, edit: Edit) {
        let store = &self.objects.world.store;
        let is_allowed =
            store.find(id, object).is_none() || store.is_clear(id, object, Flags::DISALLOWED);
        let pool = self.pool(id);
        pool.owners.push((object, is_allowed));
        pool.values.all.push_back(edit);
    }

    /// Plans for the object of a node that is gained.
    fn make(&mut self, versions: &Versions<'_, R>, node: usize) {
        let (Some(object), Some(new)) = (self.found[node], versions.object(NEW, node)) else {
            return;
        };
        let children = versions.nodes[node].children[NEW].iter().filter_map(|&it| self.found[it]);
        self.places.switch(object, new.allowed);
        self.places.order(object, children.collect(), &[]);
        for info in new.components.infos() {
            let Some(mut value) = versions.value(NEW, node, info.id, &self.found) else { continue };
            if let Some(walk) = Walk::of::<R>(info.id) {
                walk.map(&mut *value, &mut |it| {
                    if is_unplaced(it) { Handle::DANGLING } else { it }
                });
            }
            self.give(object, info.id, Edit::whole(value));
        }
    }

    /// A component's data in each version, and the object's.
    fn data(
        &self,
        versions: &Versions<'_, R>,
        node: usize,
        (id, data): &(usize, [Option<Datum>; 2]),
        object: Handle,
    ) -> Result<[Option<Datum>; 3], DataErrors> {
        let [old, new] = match versions.has_paths(node, *id) {
            true => [
                versions.data(OLD, node, *id, &self.found)?,
                versions.data(NEW, node, *id, &self.found)?,
            ],
            false => data.clone(),
        };
        let now = self.objects.value_at(Address::Component(object, *id));
        Ok([old, new, now.map(|now| write::<R>(*id, |it| it.write(now))).transpose()?])
    }

    /// False if none of them changes.
    fn plan_components(
        &mut self,
        versions: &Versions<'_, R>,
        node: usize,
        object: Handle,
    ) -> Result<bool, DataErrors> {
        let (mut is_changed, mut gained, mut lost) = (false, Vec::new(), Vec::new());
        for change @ &(id, _) in &versions.nodes[node].changes {
            match self.data(versions, node, change, object)? {
                [Some(old), Some(new), Some(now)] => {
                    is_changed |= self.merge(versions, (node, id), object, [&old, &new, &now])?
                }
                [None, Some(new), None]
                    if !(versions.has_paths(node, id) && leads_nowhere(&new)) =>
                {
                    gained.push(id)
                }
                [Some(old), None, Some(now)] if now.equals(&old) => lost.push(id),
                [_, Some(new), Some(now)] if now.equals(&new) => {}
                [_, None, None] => {}
                _ => self.keep(object, R::FACTORIES[id].name()),
            }
        }
        // The update removes such a default only if it is in the way.
        let store = &self.objects.world.store;
        let mut leftovers = Vec::new();
        for id in store.slots.components(object.index()) {
            let is_wanted = versions.implies(NEW, node, id)
                || versions.object(NEW, node).is_some_and(|it| it.components.has(id));
            if !is_wanted && self.is_mere_default(versions, node, id, object)? {
                leftovers.push(id);
            }
        }
        lost.extend(&leftovers);
        // What the game has added may require what is lost or exclude what is gained, and what is gained
        // may require what it has removed.
        let with_brought = |id: usize| store.info(id).brings.iter().copied().chain([id]);
        while !(gained.is_empty() && lost.is_empty()) {
            let staying = store.slots.components(object.index()).filter(|id| !lost.contains(id));
            let all = Vec::from_iter(staying.chain(gained.iter().copied()).flat_map(with_brought));
            let is_broken =
                |id| store.info(id).check_rules(store.table, |it| all.contains(&it)).is_err();
            let is_missed = |id: &usize| all.iter().any(|&it| store.info(it).requires.contains(id));
            let id = if let Some(at) = lost.iter().position(is_missed) {
                lost.remove(at)
            } else if let Some(at) = gained.iter().position(|&id| with_brought(id).any(is_broken)) {
                gained.remove(at)
            } else {
                break;
            };
            if !leftovers.contains(&id) {
                self.keep(object, R::FACTORIES[id].name());
            }
        }
        lost.retain(|id| !leftovers.contains(id));
        lost.iter().for_each(|&id| self.pool(id).removed.push(object));
        for &id in &gained {
            let value = versions.value(NEW, node, id, &self.found).expect("the new version has it");
            self.give(object, id, Edit::whole(value));
        }
        Ok(is_changed || !gained.is_empty() || !lost.is_empty())
    }

    /// Whether an object has a component by default from its old template, and nothing in it that a
    /// save would hold has changed since.
    fn is_mere_default(
        &self,
        versions: &Versions<'_, R>,
        node: usize,
        id: usize,
        object: Handle,
    ) -> Result<bool, DataErrors> {
        if !versions.implies(OLD, node, id) {
            return Ok(false);
        }
        if self.objects.world.store.info(id).transient {
            return Ok(true);
        }
        let now = self.objects.value_at(Address::Component(object, id));
        let (Some(now), Ok(_)) = (now, codec::<R>(id, R::FACTORIES[id].name())) else {
            return Ok(false);
        };
        let now = write::<R>(id, |it| it.write(now))?;
        Ok(versions.data(OLD, node, id, &[])?.is_some_and(|old| now.equals(&old)))
    }

    /// If the type refuses a mixture, its fields are taken each as one value, and then it is as a whole.
    fn merge(
        &mut self,
        versions: &Versions<'_, R>,
        (node, id): (usize, usize),
        object: Handle,
        all @ [_, new, now]: [&Datum; 3],
    ) -> Result<bool, DataErrors> {
        let name = R::FACTORIES[id].name();
        let codec = codec::<R>(id, name)?;
        for levels in [usize::MAX, 1, 0] {
            let mut merge = Merge { has_paths: versions.has_paths(node, id), kept: Vec::new() };
            let data = merge.run(all.map(Some), name, levels).filter(|data| !data.equals(now));
            if let Some(data) = &data {
                let read = || {
                    let value = codec.read_own(data)?;
                    Some((codec.write(&*value).ok().filter(|it| has_keys_of(it, data))?, value))
                };
                let spawned = || Some((new.clone(), versions.value(NEW, node, id, &self.found)?));
                let Some((written, value)) = (if data.equals(new) { spawned() } else { read() })
                else {
                    continue;
                };
                self.give(object, id, Edit::written(codec, [now, data, &written], value));
            }
            self.report.kept.extend(merge.kept.into_iter().map(|field| (object, field)));
            return Ok(data.is_some());
        }
        Ok(false)
    }

    /// False if they stay as they are.
    fn plan_children(
        &mut self,
        versions: &Versions<'_, R>,
        node: usize,
        object: Handle,
    ) -> Result<bool, DataErrors> {
        let [old, new] = &versions.nodes[node].children;
        if old == new {
            return Ok(false);
        }
        let mut lost = Vec::new();
        for &child in old.iter().filter(|&&it| versions.nodes[it].at[NEW].is_none()) {
            match self.found[child] {
                Some(it) if self.is_untouched(versions, it)? => lost.push(it),
                Some(_) => self.keep(object, versions.nodes[child].path),
                None => {}
            }
        }
        let [old, new] =
            [old, new].map(|all| Vec::from_iter(all.iter().filter_map(|&it| self.found[it])));
        let (is_changed, is_in_order) = self.places.rearrange(object, [&old, &new], &lost);
        if !is_in_order {
            self.keep(object, "children");
        }
        Ok(is_changed)
    }

    /// Whether nothing of the game's would go with a subtree. Transient components are taken to follow from the others.
    fn is_untouched(&self, versions: &Versions<'_, R>, root: Handle) -> Result<bool, DataErrors> {
        let store = &self.objects.world.store;
        for object in store.tree.subtree(root.index()).map(|slot| store.slots.handle(slot)) {
            let node = self
                .node_of(versions, object)
                .map(|it| it.0)
                .filter(|&it| self.found[it] == Some(object));
            let Some((node, old)) = node.and_then(|it| Some((it, versions.object(OLD, it)?)))
            else {
                return Ok(false);
            };
            for id in store.slots.components(object.index()) {
                if !old.components.has(id)
                    && !store.info(id).transient
                    && !self.is_mere_default(versions, node, id, object)?
                {
                    return Ok(false);
                }
            }
            for change in &versions.nodes[node].changes {
                if let [Some(old), _, Some(now)] = self.data(versions, node, change, object)?
                    && !now.equals(&old)
                {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
