//! Handles that a template writes as paths, like `../barrel`.
//!
//! Only a component's type knows which texts are handles. So if its data doesn't read as it is, each
//! text that looks like a path is swapped for a stand-in, to see which of those the type takes.

use alloc::format;
use alloc::vec::Vec;
use core::any::Any;

use smol_str::SmolStr;

use crate::data::{Content, Datum, Place};
use crate::handles::stand_in;
use crate::kernel::Handle;
use crate::world::Audit;

/// A path in one component's data. Its position among those is the number of its stand-in.
pub(super) struct Path {
    pub(super) text: SmolStr,
    pub(super) at: Place,
    /// How far it goes up from the component's object, before it goes down by `names`.
    pub(super) ups: usize,
    pub(super) names: Vec<SmolStr>,
}

impl Path {
    /// `depth` is how far below its template's root it was written.
    fn new(text: &SmolStr, at: Place, depth: impl FnOnce() -> usize) -> Self {
        let (mut ups, mut names) = (if text.starts_with('/') { depth() } else { 0 }, Vec::new());
        for step in text.split('/') {
            match step {
                "" | "." => {}
                ".." => ups += usize::from(names.pop().is_none()),
                name => names.push(name.into()),
            }
        }
        Self { text: text.clone(), at, ups, names }
    }
}

/// The handles in a value, unless it has one that its walk doesn't reach.
pub(super) fn handles(audit: Audit, value: &mut dyn Any) -> Option<Vec<Handle>> {
    audit.check(value).ok()?;
    let mut reached = Vec::new();
    if let Some(walk) = audit.walk {
        walk.map(value, &mut |handle| {
            reached.push(handle);
            handle
        });
    }
    Some(reached)
}

fn is_path(text: &str) -> bool {
    matches!(text.split('/').next(), Some("." | "..")) || text.starts_with('/')
}

/// The data with stand-ins for the paths that `read` takes as handles, and those paths, if there are any.
/// `read` gives the handles in the value that it makes, if it can tell them all.
pub(super) fn find(
    data: &Datum,
    read: impl Fn(&Datum) -> Option<Vec<Handle>>,
    mut depth: impl FnMut(Place) -> usize,
) -> Option<(Datum, Vec<Path>)> {
    let mut count = 0..;
    let probe = swap(data, &mut |_, _| count.next());
    if count.start == 0 {
        return None;
    }
    let mut taken = stand_in::read_by(|| drop(read(&probe)));
    if taken.is_empty() {
        return None;
    }
    // An untagged enum may take a text as a handle in a variant that it then gives up.
    let is_taken = |number: &usize| taken.binary_search(number).is_ok();
    let mut count = 0..;
    if let Some(held) = read(&swap(data, &mut |_, _| count.next().filter(is_taken))) {
        taken = held.into_iter().filter_map(stand_in::number).collect();
        taken.sort_unstable();
    }
    let (mut count, mut paths) = (0.., Vec::new());
    let swapped = swap(data, &mut |text, at| {
        taken.binary_search(&count.next()?).ok()?;
        paths.push(Path::new(text, at, || depth(at)));
        Some(paths.len() - 1)
    });
    (!paths.is_empty()).then_some((swapped, paths))
}

/// The data with each text or key that looks like a path swapped for the stand-in that `number` gives.
fn swap(datum: &Datum, number: &mut dyn FnMut(&SmolStr, Place) -> Option<usize>) -> Datum {
    with_texts(datum, &mut |text, at| {
        let handle = stand_in::handle((at.is_given() && is_path(text)).then(|| number(text, at))??);
        Some(format!("{handle}@{}", handle.manager()).into())
    })
}

/// The data of a value with stand-ins, with its paths in their place.
pub(super) fn restore(datum: &Datum, paths: &[Path]) -> Datum {
    with_texts(datum, &mut |text, _| {
        Some(paths.get(stand_in::number(Handle::parse(text)?)?)?.text.clone())
    })
}

fn with_texts(datum: &Datum, new: &mut dyn FnMut(&SmolStr, Place) -> Option<SmolStr>) -> Datum {
    datum.rewritten(&mut |datum| {
        if let Content::Text(text) | Content::Plain(text) = &mut datum.shape
            && let Some(new) = new(text, datum.at)
        {
            *text = new;
        }
        for entry in datum.entries_mut() {
            if let Some(key) = new(&entry.key, entry.value.at) {
                (entry.key, entry.typed_key) = (key, None);
            }
        }
    })
}
