//! Reading a component so as to find all its mistakes.
//!
//! Serde stops at the first. So the datum at fault is passed over, and reading starts again.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::any::Any;

use foldhash::HashSet;

use super::codec::Codec;
use super::datum::{Content, Datum, Entry, Place, Step};
use super::fault::{Cause, Fault};
use super::notes::Notes;
use super::reader::fillers;
use super::spellings;
use super::trail::{MAX_MISTAKES, Problem, Trail};
use super::wording::{excerpt, nearest, unknown_field};

/// The outcome of reading one component.
#[derive(Default)]
pub(crate) struct Reading {
    /// The component, if there are no problems and no gaps.
    pub(crate) value: Option<Box<dyn Any>>,
    pub(crate) problems: Vec<Problem>,
    /// What a later layer could still put right, like a missing field.
    pub(crate) gaps: Vec<String>,
}

impl Codec {
    /// `below` is the data that the last layer covered. `accepted` collects the fields that have been of use; see [`Self::audit`].
    pub(crate) fn read(
        self,
        data: &Datum,
        below: &Datum,
        accepted: &mut HashSet<Place>,
    ) -> Reading {
        let mut passes = Passes::new(data, below, self.notes());
        let mut filled = None;
        for pass in 0..MAX_MISTAKES {
            let outcome = self.attempt(filled.as_ref().unwrap_or(data), &passes.notes);
            if let Err(fault) = &outcome
                && pass == 0
                && passes.notes.copied.get()
                && let Some(mended) = self.mend(data, fault)
            {
                return self.read(&mended, below, accepted);
            }
            if !passes.notes.unknown.get_mut().is_empty() || passes.notes.key_parses.get() > 0 {
                passes.note_unknown_fields();
                passes.note_repeated_keys();
            }
            match outcome {
                Ok(value) if passes.filled.is_empty() => {
                    if passes.notes.copied.get() {
                        let skipped = &passes.notes.skipped;
                        for (at, text) in self.audit(data, &*value, skipped, accepted) {
                            passes.report_unknown(at, text);
                        }
                    }
                    if !passes.unknown.is_empty()
                        && let Ok(written) = self.write(&*value)
                    {
                        passes.judge_unread_fields(&written);
                    }
                    let Reading { problems, gaps, .. } = &passes.reading;
                    passes.reading.value =
                        (problems.is_empty() && gaps.is_empty()).then_some(value);
                    return passes.reading;
                }
                Ok(_) => break,
                Err(fault) => {
                    if !passes.get_past(fault.within(data)) {
                        break;
                    }
                    filled = passes.with_fillers();
                }
            }
        }
        let mut reading = passes.reading;
        if reading.problems.is_empty() && reading.gaps.is_empty() {
            reading.gaps.push("the type can't read back what it writes".into());
        }
        reading
    }
}

struct Passes<'a> {
    data: &'a Datum,
    below: &'a Datum,
    notes: Notes,
    /// The missing fields so far.
    filled: Vec<&'static str>,
    /// The problems that are keys which the type doesn't read.
    unknown: Vec<Place>,
    reading: Reading,
}

impl<'a> Passes<'a> {
    fn new(data: &'a Datum, below: &'a Datum, notes: Notes) -> Self {
        Self {
            data,
            below,
            notes,
            filled: Vec::new(),
            unknown: Vec::new(),
            reading: Reading::default(),
        }
    }

    fn report(&mut self, at: Place, text: String) {
        let problems = &mut self.reading.problems;
        if problems.len() < MAX_MISTAKES && !problems.iter().any(|known| known.at == at) {
            problems.push(Problem { at, path: Trail::to(at, self.data).to_string(), text });
        }
    }

    fn report_unknown(&mut self, at: Place, text: String) {
        self.unknown.push(at);
        self.report(at, text);
    }

    /// A type may write fields that it doesn't read. Such a field is no mistake where all that the
    /// type writes beside it is given too, as that is a copy of its own output.
    fn judge_unread_fields(&mut self, written: &Datum) {
        self.reading.problems.retain_mut(|problem| {
            let mut trail = Trail::to(problem.at, self.data);
            let last = trail.0.pop().filter(|_| self.unknown.contains(&problem.at));
            let (Some((Step::Key(key), _)), Some(echo)) = (last, trail.follow(written)) else {
                return true;
            };
            if echo.get(key).is_none() {
                return true;
            }
            problem.text = format!("`{}` can't be set, as the type only writes it", excerpt(key));
            let given = trail.0.last().map_or(self.data, |&(_, map)| map);
            let is_given = |it: &Entry| given.get(&it.key).is_some_and(|it| it.at.is_given());
            !echo.entries().iter().all(is_given)
        });
    }

    fn note_unknown_fields(&mut self) {
        for (at, key, fields) in self.notes.unknown.take().into_iter().take(MAX_MISTAKES) {
            self.report_unknown(at, unknown_field(&key, fields.iter().copied()));
        }
    }

    fn note_repeated_keys(&mut self) {
        let parsed = self.notes.parsed.take();
        for (at, text) in spellings::repeats(&parsed, self.notes.dialect).take(MAX_MISTAKES) {
            self.report(at, text);
        }
    }

    fn with_fillers(&self) -> Option<Datum> {
        let fillers = fillers(&self.filled);
        let entries = self.data.entries().iter().chain(fillers.entries());
        let shape = Content::Map(entries.cloned().collect::<Vec<Entry>>().into());
        (!self.filled.is_empty()).then_some(Datum::new(self.data.at, shape))
    }

    /// Reports the fault unless it follows from an earlier one. False if there is no way past it.
    fn get_past(&mut self, fault: Fault) -> bool {
        let at = fault.place().unwrap_or(self.data.at);
        let trail = Trail::to(at, self.data);
        let Some(&(_, datum)) = trail.0.last() else {
            return (at == self.data.at || self.filled.is_empty()) && self.get_past_root(&fault);
        };
        let is_new = !self.notes.skipped.contains(&at) && !self.follows(&fault, datum);
        if is_new && at.is_given() {
            self.unknown.extend((fault.cause() == Cause::UnknownField).then_some(at));
            self.report(at, self.describe(&fault, datum) + &self.offer_merge(&fault, &trail));
        } else if is_new && fault.cause() != Cause::UnknownField {
            self.reading.gaps.push(format!("the type can't read back its own `{trail}`: {fault}"));
        }
        // A variant's data can't be passed over, so what holds it is.
        let mut places = trail.0.iter().rev().map(|(_, datum)| datum.at);
        let next = places.find(|place| !self.notes.skipped.contains(place));
        self.notes.skipped.extend(next);
        next.is_some()
    }

    /// Whether `datum` is only at fault for the lack of a member that was passed over or misspelt.
    fn follows(&self, fault: &Fault, datum: &Datum) -> bool {
        let is_known = |datum: &Datum| self.reading.problems.iter().any(|it| it.at == datum.at);
        let is_skipped = |datum: &Datum| self.notes.skipped.contains(&datum.at);
        let Cause::Missing(name) = fault.cause() else {
            return self.notes.skipped.iter().any(|&at| !Trail::to(at, datum).0.is_empty());
        };
        // Only a plain struct's own fields are sure to go by their main names.
        let may_be_alias = datum.at != self.data.at || self.notes.copied.get();
        datum.entries().iter().any(|Entry { key, value, .. }| {
            is_skipped(value) && (may_be_alias || **key == *name)
                || is_known(value) && nearest(key, [name]).is_some()
        }) || self.notes.copied.get() && !self.notes.skipped.is_empty()
    }

    fn get_past_root(&mut self, fault: &Fault) -> bool {
        let is_new = !self.follows(fault, self.data);
        match fault.cause() {
            Cause::Missing(name) if !self.filled.contains(&name) && self.data.is_map() => {
                let text = is_new.then(|| self.describe(fault, self.data));
                self.reading.gaps.extend(text);
                self.filled.push(name);
                return true;
            }
            _ if !is_new || !self.filled.is_empty() => {}
            _ if !self.data.at.is_given() && self.data.is_nothing() => {
                self.reading.gaps.push(format!("it has no `Default`, so it needs data ({fault})"));
            }
            Cause::Mismatch | Cause::UnknownField | Cause::Repeated(_)
                if self.data.at.is_given() =>
            {
                self.report(self.data.at, self.describe(fault, self.data));
            }
            _ if self.data.at.is_given() && !self.data.is_map() => {
                self.report(self.data.at, self.describe(fault, self.data));
            }
            _ => self.reading.gaps.push(fault.to_string()),
        }
        false
    }

    /// Advice for a field that is missing because a map took the place of one that has it.
    fn offer_merge(&self, fault: &Fault, trail: &Trail<'_>) -> String {
        match (fault.cause(), trail.0.last(), trail.follow(self.below)) {
            (Cause::Missing(name), Some((Step::Key(key), _)), Some(old))
                if old.get(name).is_some() =>
            {
                format!("; write `{}+:` to keep the fields that it inherits", excerpt(key))
            }
            _ => String::new(),
        }
    }

    /// Where serde reads from a copy, a misspelt key shows only as a missing field.
    fn describe(&self, fault: &Fault, datum: &Datum) -> String {
        let keys = datum.entries().iter().filter(|it| it.value.at.is_given()).map(|it| &*it.key);
        match fault.cause() {
            Cause::Missing(name) if self.notes.copied.get() => match nearest(name, keys) {
                Some(key) => format!("{fault}; is `{}` a slip for it?", excerpt(key)),
                None => fault.to_string(),
            },
            _ => fault.text(self.notes.dialect.is_json),
        }
    }
}
