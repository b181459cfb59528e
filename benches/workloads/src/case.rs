//! One library's side of one row.

use std::fmt;

/// A way of calling a library. Where there are several, all are timed and the fastest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The only way on offer.
    Only,
    /// A `for` loop over a query.
    For,
    /// A closure handed to the query.
    ForEach,
    /// A loop over the storage's own slices.
    Slices,
    /// A call for each object.
    Single,
    /// One call for all the objects.
    Batch,
    /// One call, with the data laid out in columns first.
    Columns,
    /// Through a view or a query.
    View,
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Only => "",
            Self::For => "for",
            Self::ForEach => "for_each",
            Self::Slices => "slices",
            Self::Single => "single calls",
            Self::Batch => "batch",
            Self::Columns => "column batch",
            Self::View => "view",
        })
    }
}

/// A workload that has been set up and can be run again and again.
pub trait Case {
    /// Whether `prepare` has to come before every `run`.
    fn needs_preparing(&self) -> bool;
    /// The untimed part of a pass.
    fn prepare(&mut self);
    /// The timed part of a pass.
    fn run(&mut self, form: Form);
    /// A digest of what the passes so far have computed.
    fn checksum(&mut self) -> u64;
}

struct Script<S> {
    state: S,
    prepare: Option<fn(&mut S)>,
    run: fn(&mut S, Form),
    checksum: fn(&mut S) -> u64,
}

impl<S> Case for Script<S> {
    fn needs_preparing(&self) -> bool {
        self.prepare.is_some()
    }

    fn prepare(&mut self) {
        if let Some(prepare) = self.prepare {
            prepare(&mut self.state);
        }
    }

    fn run(&mut self, form: Form) {
        (self.run)(&mut self.state, form);
    }

    fn checksum(&mut self) -> u64 {
        (self.checksum)(&mut self.state)
    }
}

/// A case that has not been set up yet, and the name to file its result under.
pub struct Entry {
    /// One of the names in [`library`](crate::library).
    pub library: &'static str,
    /// Tells apart the entries of one library, of which the fastest counts.
    pub variant: &'static str,
    /// The forms that `run` takes.
    pub forms: &'static [Form],
    build: Box<dyn Fn() -> Box<dyn Case>>,
}

impl Entry {
    /// An entry whose passes can follow one another with nothing in between.
    pub fn new<S: 'static>(
        library: &'static str,
        set_up: impl Fn() -> S + 'static,
        run: fn(&mut S, Form),
        checksum: fn(&mut S) -> u64,
    ) -> Self {
        Self::of(library, move || Script { state: set_up(), prepare: None, run, checksum })
    }

    /// An entry with an untimed step before each pass.
    pub fn prepared<S: 'static>(
        library: &'static str,
        set_up: impl Fn() -> S + 'static,
        prepare: fn(&mut S),
        run: fn(&mut S, Form),
        checksum: fn(&mut S) -> u64,
    ) -> Self {
        Self::of(library, move || Script { state: set_up(), prepare: Some(prepare), run, checksum })
    }

    fn of<S: 'static>(library: &'static str, script: impl Fn() -> Script<S> + 'static) -> Self {
        let build = Box::new(move || Box::new(script()) as Box<dyn Case>);
        Self { library, variant: "", forms: &[Form::Only], build }
    }

    /// Sets the forms.
    pub fn forms(self, forms: &'static [Form]) -> Self {
        Self { forms, ..self }
    }

    /// Sets the variant.
    pub fn variant(self, variant: &'static str) -> Self {
        Self { variant, ..self }
    }

    /// Files the result under another name.
    pub fn filed_under(self, library: &'static str) -> Self {
        Self { library, ..self }
    }

    /// Does the set-up.
    pub fn build(&self) -> Box<dyn Case> {
        (self.build)()
    }

    /// The variant and the form in words; empty if there is no choice.
    pub fn describe(&self, form: Form) -> String {
        let form = form.to_string();
        let joint = if self.variant.is_empty() || form.is_empty() { "" } else { ", " };
        format!("{}{joint}{form}", self.variant)
    }
}
