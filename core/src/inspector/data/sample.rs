//! Making up data for a variant, so that the user has its fields to fill in.
//!
//! Serde can't be asked what a variant holds. So the type is offered a draft, and whatever it
//! objects to first is changed, until it reads.

use std::prelude::rust_2024::*;
use std::sync::Arc;

use super::{LIMITS, part_mut};
use crate::data::{Codec, Content, Datum, Entry, Fault, Place, Problem};

/// Each takes a reading of the whole value.
const MAX_DRAFTS: u32 = 300;

/// What is tried for a value after null, in this order. The last is for when nothing fits.
fn guesses() -> [Content; 9] {
    [
        Content::Bool(false),
        Content::Text("".into()),
        Content::Int(0),
        Content::List([].into()),
        Content::Map([].into()),
        Content::Text("dangling".into()),
        Content::Text("a".into()),
        Content::Int(1),
        Content::Null,
    ]
}

/// Data of the variant `name`, for the enum at `path` in `root`. It ends in a null at the first
/// field whose type takes no guess.
pub(in crate::inspector) fn sample(
    codec: Codec,
    mut root: Datum,
    path: &[String],
    name: &str,
) -> Result<Datum, Fault> {
    let part = part_mut(&mut root, path)?;
    *part = Datum::new(place(0), variant(name, place(1)));
    for serial in 2..MAX_DRAFTS {
        let reading = codec.read(&root, &root, &mut Default::default());
        // As the type writes it, it has the fields with defaults too.
        if let Some(mut written) = reading.value.and_then(|value| codec.write(&*value).ok())
            && let Ok(part) = part_mut(&mut written, path)
        {
            return Ok(part.clone());
        }
        let problem = reading.problems.first().filter(|it| it.at.file == Place::CALLER);
        if problem.and_then(|problem| mend(codec, &mut root, problem, place(serial))).is_none() {
            break;
        }
    }
    part_mut(&mut root, path).cloned()
}

/// Its `line` counts the guesses made there.
fn place(serial: u32) -> Place {
    Place { file: Place::CALLER, line: 0, serial }
}

fn variant(name: &str, data_at: Place) -> Content {
    Content::Map([Entry::new(name, Datum::new(data_at, Content::Null))].into())
}

/// `None` if there is nothing more to try. `free` is the place for a new datum.
fn mend(codec: Codec, root: &mut Datum, problem: &Problem, free: Place) -> Option<()> {
    let mut probed = root.clone();
    find(&mut probed, problem.at, 0)?.shape = Content::Probe;
    let datum = find(root, problem.at, 0).filter(|datum| datum.at != place(0))?;
    let missing = problem.text.strip_prefix("missing field `").and_then(|it| it.split_once('`'));
    let null = Datum::new(free, Content::Null);
    let is_untried = matches!(datum.shape, Content::Null) && datum.at.line == 0;
    let variants = if is_untried { codec.variants(&probed) } else { &[] };
    datum.shape = match (&datum.shape, missing) {
        (Content::Map(entries), Some((field, _))) => {
            Content::Map(entries.iter().cloned().chain([Entry::new(field, null)]).collect())
        }
        (Content::List(items), _) if problem.text.starts_with("wrong length") => {
            Content::List(items.iter().cloned().chain([null]).collect())
        }
        _ if !variants.is_empty() => variant(variants[0], free),
        _ => {
            let guess = guesses().into_iter().nth(datum.at.line as usize)?;
            datum.at.line += 1;
            guess
        }
    };
    Some(())
}

/// Not below the depth that can be shown, which ends the draft of a type that holds itself.
fn find(datum: &mut Datum, at: Place, depth: usize) -> Option<&mut Datum> {
    if datum.at == at {
        return Some(datum);
    }
    match &mut datum.shape {
        _ if depth == LIMITS.depth || !datum.at.is_given() => None,
        Content::List(items) => {
            Arc::make_mut(items).iter_mut().find_map(|it| find(it, at, depth + 1))
        }
        Content::Map(entries) => {
            Arc::make_mut(entries).iter_mut().find_map(|it| find(&mut it.value, at, depth + 1))
        }
        _ => None,
    }
}
