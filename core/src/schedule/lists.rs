//! Noticing a tuple or an array that was meant as several sets.
//!
//! Any value can name a set, so `(Think, Move)` names a new one, and what is said of it reaches neither
//! of the two. The types can't tell that from a name like `(Quest, 3)`. How the value prints can.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Schedule;
use super::sets::Node;
use crate::error::Error;

impl<R> Schedule<R> {
    /// Objects to a list of the schedule's sets and systems that names a set to no effect, as that has
    /// no rule or never had a member. It allocates only if some set's name is a list.
    pub(super) fn check_lists(&self) -> Result<(), Error> {
        let sets = &self.sets;
        if !(0..sets.len()).any(|set| sets.is_list(set)) {
            return Ok(());
        }
        let has_rule = self.have_rules();
        let names: Vec<_> = (0..sets.len()).map(|set| format!("{:?}", sets.name(set))).collect();
        let ids: Vec<_> = self.systems.iter().map(|it| format!("{:?}", it.entry.id)).collect();
        let known: BTreeSet<_> = names.iter().chain(&ids).map(String::as_str).collect();
        let is_mistaken = |&set: &usize| {
            let mut elements = elements(&names[set]).peekable();
            sets.is_list(set)
                && !(has_rule[set] && sets.has_had_member(set))
                && elements.peek().is_some()
                && elements.all(|element| known.contains(element))
        };
        let Some(set) = (0..sets.len()).find(is_mistaken) else { return Ok(()) };
        let message = format!(
            "`{}` names one set of its own, and not each of its elements; make a call for each",
            names[set]
        );
        Err(Error::Order { message: message.into() })
    }

    /// Whether each set has a condition or is in a constraint.
    pub(super) fn have_rules(&self) -> Vec<bool> {
        let mut all: Vec<_> = self.gates.iter().map(|it| it.claims().next().is_some()).collect();
        for side in self.sets.constraints.as_flattened() {
            if let Node::Set(set) = *side {
                all[set] = true;
            }
        }
        all
    }
}

/// The elements of a printed tuple or array.
fn elements(list: &str) -> impl Iterator<Item = &str> {
    let inside = list.strip_prefix(['(', '[']).and_then(|it| it.strip_suffix([')', ']']));
    let mut depth = 0;
    let is_separator = move |letter| {
        match letter {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ => {}
        }
        letter == ',' && depth == 0
    };
    inside.unwrap_or_default().split(is_separator).map(str::trim).filter(|it| !it.is_empty())
}
