//! The room that some objects take.

use alloc::vec;
use alloc::vec::Vec;

use crate::error::Error;
use crate::kernel::UntypedStore;
use crate::kernel::table::{AnyTable, ComponentInfo, Table, TypeSet};
use crate::world::added::Added;
use crate::world::queue::Room;

/// How many values of one type there are.
#[derive(Clone, Copy)]
pub(in crate::world) struct Need {
    pub(in crate::world) info: &'static ComponentInfo,
    pub(in crate::world) count: usize,
    /// Whether one of them is on the first object.
    pub(in crate::world) on_root: bool,
}

#[derive(Clone, Default)]
pub(in crate::world) struct Plan {
    pub(in crate::world) objects: usize,
    /// No type is there twice, and the root's come first.
    pub(in crate::world) needs: Vec<Need>,
}

/// A plan stands for its root's types.
impl Added for &Plan {
    const HAS_DEFAULTS: bool = false;

    fn first_given(
        self,
        mut test: impl FnMut(&'static ComponentInfo) -> bool,
    ) -> Option<&'static ComponentInfo> {
        self.needs.iter().take_while(|need| need.on_root).map(|need| need.info).find(|it| test(it))
    }
}

impl Plan {
    /// The set of the root's types.
    pub(super) fn root_set(&self) -> TypeSet {
        self.needs.iter().take_while(|need| need.on_root).map(|need| need.info.set).collect()
    }

    /// Checks that it fits among `vacant` slots beside what is promised, with more types on its root.
    #[inline(always)]
    pub(in crate::world) fn check(
        &self,
        (store, vacant): (&UntypedStore, usize),
        room: &Room,
        added: impl Added,
    ) -> Result<(), Error> {
        if vacant - room.promised_objects < self.objects {
            return Err(store.objects_full());
        }
        let left = |info: &ComponentInfo| room.left(store, info.id);
        let planned = self.needs.iter().find(|it| it.info.can_fill() && left(it.info) < it.count);
        let full = planned.map(|need| need.info).or_else(|| {
            added.first(|info| {
                let need = || self.needs.iter().find(|need| need.info.id == info.id);
                info.can_fill()
                    && need().map_or(left(info) == 0, |it| !it.on_root && left(info) == it.count)
            })
        });
        full.map_or(Ok(()), |info| Err(info.full()))
    }
}

/// Makes plans, in memory that it keeps.
pub(in crate::world) struct Census {
    pub(in crate::world) plan: Plan,
    /// By id, the position of a type's need. It may be left over from an earlier plan.
    positions: Vec<u32>,
}

impl Census {
    pub(in crate::world) const fn memory(table: &AnyTable) -> usize {
        table.components.len() * (size_of::<Need>() + size_of::<u32>())
    }

    pub(in crate::world) fn new(table: &Table) -> Self {
        let types = table.components.len();
        Self {
            plan: Plan { objects: 0, needs: Vec::with_capacity(types) },
            positions: vec![0; types],
        }
    }

    /// Plans for some objects, each given by its types.
    #[inline]
    pub(super) fn take(
        &mut self,
        objects: impl IntoIterator<Item: IntoIterator<Item = &'static ComponentInfo>>,
    ) {
        let Self { plan, positions } = self;
        plan.objects = 0;
        plan.needs.clear();
        for infos in objects {
            plan.objects += 1;
            for info in infos {
                match plan.needs.get_mut(positions[info.id] as usize) {
                    Some(need) if need.info.id == info.id => need.count += 1,
                    _ => {
                        positions[info.id] = plan.needs.len() as u32;
                        plan.needs.push(Need { info, count: 1, on_root: plan.objects == 1 });
                    }
                }
            }
        }
    }

    /// Plans for one object of these types, and of those that they bring.
    #[inline]
    pub(super) fn take_one(
        &mut self,
        table: &'static Table,
        infos: impl Iterator<Item = &'static ComponentInfo>,
    ) {
        self.take([infos]);
        for at in 0..self.plan.needs.len() {
            for &id in self.plan.needs[at].info.brings {
                if !self.plan.holds(id) {
                    self.plan.needs.push(Need {
                        info: &table.components[id],
                        count: 1,
                        on_root: true,
                    });
                }
            }
        }
    }

    /// Plans for the objects in some slots of a store.
    #[inline]
    pub(super) fn take_slots(&mut self, store: &UntypedStore, slots: impl Iterator<Item = usize>) {
        self.take(slots.map(|slot| store.slots.components(slot).map(|id| store.info(id))));
    }
}
