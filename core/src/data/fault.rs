//! The error of reading or writing one value.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::RefCell;
use core::fmt;
use core::marker::PhantomData;
use core::mem::ManuallyDrop;
use core::ops::RangeBounds;

use serde::de::{Error, Expected, Unexpected, value};

use super::datum::{Content, Datum, Place, Step};
use super::scalar::Scalar;
use super::wording::{unknown, unknown_field};
use crate::kernel::guarded;

/// A position in this thread's [`DETAILS`].
///
/// It owns no memory itself. The compiler leaks what a function is returning if a local's drop panics
/// then, and serde's derived code drops the fields that it has read as it returns an error.
#[derive(Debug)]
pub(crate) struct Fault(usize, PhantomData<*const ()>);

std::thread_local! {
    /// It needs no destructor, as it frees its memory whenever it is empty.
    static DETAILS: RefCell<ManuallyDrop<Vec<Option<Details>>>> = const { RefCell::new(ManuallyDrop::new(Vec::new())) };
}

/// Drops the details at these positions.
fn forget(positions: impl RangeBounds<usize>) {
    DETAILS.with_borrow_mut(|all| {
        all.iter_mut()
            .enumerate()
            .filter(|it| positions.contains(&it.0))
            .for_each(|it| *it.1 = None);
        while all.pop_if(|last| last.is_none()).is_some() {}
        if all.is_empty() {
            all.shrink_to_fit();
        }
    });
}

impl Drop for Fault {
    fn drop(&mut self) {
        forget(self.0..=self.0);
    }
}

struct Details {
    cause: Cause,
    /// In words for people who don't write Rust.
    text: String,
    /// In serde's words, where those differ.
    in_rust: Option<String>,
    at: Option<Place>,
    /// The offending key or value, as far as serde describes it.
    clue: Option<Datum>,
    /// An empty list or map, if one of those was expected.
    wanted: Option<Content>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    Missing(&'static str),
    Repeated(&'static str),
    UnknownField,
    Mismatch,
    /// A type's own code refused the value.
    Refused,
}

impl Fault {
    pub(super) fn new(cause: Cause, text: String) -> Self {
        DETAILS.with_borrow_mut(|all| {
            all.push(Some(Details {
                cause,
                text,
                in_rust: None,
                at: None,
                clue: None,
                wanted: None,
            }));
            Self(all.len() - 1, PhantomData)
        })
    }

    /// Runs a type's own code. If that panics, the faults that it made are freed.
    pub(super) fn guard<T>(work: impl FnOnce() -> T) -> T {
        let first = DETAILS.with_borrow(|all| all.len());
        guarded(&mut (), |()| work(), |()| forget(first..))
    }

    fn with<T>(&self, work: impl FnOnce(&mut Details) -> T) -> T {
        DETAILS.with_borrow_mut(|all| work(all[self.0].as_mut().expect("a fault has its details")))
    }

    #[cold]
    pub(super) fn mismatch(datum: &Datum, expected: &dyn Expected) -> Self {
        let plain = plainly(expected);
        let is_quoted =
            matches!(&datum.shape, Content::Text(text) if Scalar::number(text).is_some());
        let hint = if is_quoted && plain.contains("number") { "; remove the quotes" } else { "" };
        let wanted = match &*plain {
            "a list" => Some(Content::List([].into())),
            _ => plain.starts_with("a map").then(|| Content::Map([].into())),
        };
        let fault = Self::new(Cause::Mismatch, datum.mismatch(plain) + hint);
        fault.with(|it| it.wanted = wanted);
        fault.in_rust(datum.mismatch(expected))
    }

    pub(super) fn in_rust(self, text: impl fmt::Display) -> Self {
        let text = text.to_string();
        self.with(|it| it.in_rust = Some(text));
        self
    }

    /// The text for a programmer, or for anybody.
    pub(super) fn text(&self, is_for_programmer: bool) -> String {
        self.with(|it| {
            it.in_rust.as_ref().filter(|_| is_for_programmer).unwrap_or(&it.text).clone()
        })
    }

    fn with_clue(self, clue: Unexpected<'_>) -> Self {
        self.with(|it| it.clue = shape_of(clue).map(Datum::made_up));
        self
    }

    pub(super) fn cause(&self) -> Cause {
        self.with(|it| it.cause)
    }

    /// What serde found in its copy of the data, and the empty list or map that it expected.
    pub(super) fn found_and_wanted(&self) -> (Option<Content>, Option<Content>) {
        self.with(|it| (it.clue.clone().map(|clue| clue.shape), it.wanted.clone()))
    }

    pub(super) fn place(&self) -> Option<Place> {
        self.with(|it| it.at)
    }

    /// Blames the datum, unless one inside it is blamed already.
    ///
    /// For `flatten` and tagged enums, serde copies a whole map before it looks at it, and fails
    /// only then. The clue finds the datum at fault, if just one matches it.
    #[cold]
    pub(super) fn within(self, datum: &Datum) -> Self {
        self.with(|it| {
            if it.at.is_none() {
                let mut matches = Vec::new();
                it.search(datum, &mut matches);
                it.at = Some(if let [only] = matches[..] { only } else { datum.at });
            }
        });
        self
    }

    /// Blames the datum, whatever was blamed before.
    #[cold]
    pub(super) fn at(self, datum: &Datum) -> Self {
        self.with(|it| it.at = Some(datum.at));
        self
    }
}

impl Details {
    fn search(&self, datum: &Datum, matches: &mut Vec<Place>) {
        let Some(clue) = &self.clue else { return };
        for (step, member) in datum.members() {
            let matched = match (self.cause, step) {
                (Cause::UnknownField, Step::Key(key)) => clue.text().is_some_and(|c| **c == *key),
                (Cause::UnknownField, _) => false,
                _ => member.at.is_given() && member.same(clue),
            };
            if matched {
                matches.push(member.at);
            }
            self.search(member, matches);
        }
    }
}

fn shape_of(found: Unexpected<'_>) -> Option<Content> {
    Some(match found {
        Unexpected::Unit => Content::Null,
        Unexpected::Bool(flag) => Content::Bool(flag),
        Unexpected::Unsigned(number) => Content::integer(number),
        Unexpected::Signed(number) => Content::Int(number),
        Unexpected::Float(number) => Content::Float(number),
        Unexpected::Str(text) => Content::Text(text.into()),
        _ => return None,
    })
}

/// What serde says is expected, in words for people who don't write Rust.
fn plainly(expected: &dyn Expected) -> String {
    let expected = expected.to_string();
    match &*expected {
        "f32" | "f64" => "a number".into(),
        "a boolean" => "`true` or `false`".into(),
        "a string" => "text".into(),
        "a sequence" => "a list".into(),
        "u8" => "a whole number from 0 to 255 (u8)".into(),
        "i8" => "a whole number from -128 to 127 (i8)".into(),
        "u16" => "a whole number from 0 to 65535 (u16)".into(),
        "i16" => "a whole number from -32768 to 32767 (i16)".into(),
        "u32" | "u64" | "u128" | "usize" => format!("a whole number from 0 ({expected})"),
        "i32" | "i64" | "i128" | "isize" => format!("a whole number ({expected})"),
        _ if expected.starts_with("struct ") => format!("a map of fields ({expected})"),
        _ if expected.starts_with("tuple struct ") => format!("a list ({expected})"),
        _ if expected.starts_with("unit ") => format!("no data ({expected})"),
        _ => expected,
    }
}

impl Error for Fault {
    fn custom<T: fmt::Display>(text: T) -> Self {
        Self::new(Cause::Refused, text.to_string())
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let shape = match found {
            Unexpected::Seq => Some(Content::List([].into())),
            Unexpected::Map => Some(Content::Map([].into())),
            _ => shape_of(found),
        };
        match shape {
            Some(shape) => Self::mismatch(&Datum::made_up(shape), expected).with_clue(found),
            None => Self::invalid_value(found, expected),
        }
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let text = format!("expected {}, found {found}", plainly(expected));
        let in_rust = value::Error::invalid_value(found, expected);
        Self::new(Cause::Mismatch, text).in_rust(in_rust).with_clue(found)
    }

    fn invalid_length(length: usize, expected: &dyn Expected) -> Self {
        Self::new(Cause::Mismatch, format!("wrong length: expected {expected}, found {length}"))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        let text = unknown("variant", name, known.iter().copied());
        let in_rust = value::Error::unknown_variant(name, known);
        Self::new(Cause::Mismatch, text).in_rust(in_rust).with_clue(Unexpected::Str(name))
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        let text = unknown_field(name, known.iter().copied());
        Self::new(Cause::UnknownField, text).with_clue(Unexpected::Str(name))
    }

    fn missing_field(name: &'static str) -> Self {
        Self::new(Cause::Missing(name), format!("missing field `{name}`"))
    }

    fn duplicate_field(name: &'static str) -> Self {
        Self::new(Cause::Repeated(name), format!("duplicate field `{name}`, under two names"))
    }
}

impl serde::ser::Error for Fault {
    fn custom<T: fmt::Display>(text: T) -> Self {
        Self::new(Cause::Refused, text.to_string())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(false))
    }
}

impl core::error::Error for Fault {}
