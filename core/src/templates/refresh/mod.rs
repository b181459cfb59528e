//! Bringing the changes of templates to the living objects.
//!
//! `versions` compares a template before and after. `plan` finds what that means for each object
//! that was spawned from it, with `merge` for the fields and `children` for the tree. The result is
//! an update, which the world checks and makes as it does a piece's.

mod children;
mod merge;
mod plan;
mod values;
mod versions;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use std::collections::hash_map::Entry;

use foldhash::HashMap;

use self::plan::Plan;
use self::versions::Versions;
use super::{DataErrors, FromTemplate, Templates};
use crate::kernel::table::{Has, Registry};
use crate::{Handle, ObjectManager};

/// The size of the table that has the hashes of templates that are known to be unchanged.
const UNCHANGED: usize = 1 << 10;

/// What [`refresh`](ObjectManager::refresh) changed, and which changes it skipped. It prints a line
/// for each skipped change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RefreshReport {
    changed: Vec<Handle>,
    kept: Vec<(Handle, String)>,
}

impl RefreshReport {
    /// The objects whose components, children or switch it changed.
    pub fn changed(&self) -> &[Handle] {
        &self.changed
    }

    /// The templates' changes that were skipped because the game had made its own. Each is an
    /// object and a description: a field like `Health.max`, a component, a child like `/hat`, or
    /// `children` for their order.
    pub fn kept(&self) -> impl ExactSizeIterator<Item = (Handle, &str)> {
        self.kept.iter().map(|(object, what)| (*object, &**what))
    }
}

impl fmt::Display for RefreshReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "objects changed: {}", self.changed.len())?;
        self.kept().try_for_each(|(object, what)| {
            write!(f, "\n{object}: `{what}` stays as the game has it")
        })
    }
}

impl<R: Registry> ObjectManager<R> {
    /// Applies the differences between two sets of templates to the objects that were spawned from
    /// them, stopped ones too. The registry must list [`FromTemplate`].
    ///
    /// A field takes the new value if the object still has the old one, in place as by
    /// [`edit`](Self::edit). Components and children that a template gained or lost are added or
    /// removed, with their hooks. What the game has changed stays, and the report lists it.
    ///
    /// It costs about an `edit` for each component that changed, and a brief check of every other
    /// object.
    ///
    /// ```
    /// use partwise::FromTemplate;
    /// use partwise::prelude::*;
    ///
    /// #[component]
    /// #[derive(Clone, serde::Serialize, serde::Deserialize)]
    /// struct Health { now: u32, max: u32 }
    ///
    /// register_components! { struct Game { objects: 10, components: [FromTemplate, Health] } }
    ///
    /// let rats = |health| {
    ///     Templates::<Game>::parse([("a.yaml", format!("Rat: {{ components: {{ Health: {health} }} }}"))])
    /// };
    /// let (before, after) = (rats("{ now: 4, max: 4 }")?, rats("{ now: 9, max: 9 }")?);
    /// let mut objects = ObjectManager::<Game>::new();
    /// let rat = objects.spawn(&before.get("Rat")?)?;
    /// objects.get_mut::<Health>(rat).unwrap().now = 1;
    ///
    /// let report = objects.refresh(&before, &after)?;
    /// assert!(matches!(objects.get(rat), Some(Health { now: 1, max: 9 })));
    /// assert!(report.kept().eq([(rat, "Health.now")]));
    /// # Ok::<(), partwise::DataErrors>(())
    /// ```
    ///
    /// # Errors
    /// `ObjectsFull` or `PoolFull` unless all that is gained fits, or a component that can't be
    /// written as data. Nothing changes then.
    pub fn refresh(
        &mut self,
        before: &Templates<R>,
        after: &Templates<R>,
    ) -> Result<RefreshReport, DataErrors>
    where
        R: Has<FromTemplate>,
    {
        if before.0.as_ref().zip(after.0.as_ref()).is_some_and(|(a, b)| a.sources == b.sources) {
            return Ok(RefreshReport::default());
        }
        let id = <R as Has<FromTemplate>>::__ID;
        let (mut plan, mut compared) = (Plan::new(self, id), HashMap::default());
        let mut unchanged = [0; UNCHANGED];
        for (object, mark) in self.query::<(Handle, &FromTemplate)>().including_stopped() {
            let known = &mut unchanged[(mark.template_hash() >> 32) as usize % UNCHANGED];
            if *known == mark.template_hash() {
                continue;
            }
            let versions = match compared.entry(mark.template()) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    entry.insert(Versions::compare([before, after], mark.template(), id)?)
                }
            };
            match versions {
                Some(versions) => plan.consider(versions, object)?,
                None => *known = mark.template_hash(),
            }
        }
        let (mut update, report) = plan.finish();
        let outcome = self.world.update_own(&mut update);
        drop(update);
        Ok(outcome.map(|()| report)?)
    }
}
