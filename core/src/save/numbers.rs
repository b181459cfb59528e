//! A list of slots or generations, packed into runs.
//!
//! Readable formats get text like `"7 0-99 20-11 1*500"`. Others get a sequence of `u32`: for each
//! run, its first number times four plus its [`Step`], and then its length unless it is single.

use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use serde::de::{Error, SeqAccess, Unexpected, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Every number is below this, which leaves room for the step in a `u32`.
const LIMIT: u32 = 1 << 30;
/// Fewer numbers than this are as short when written one by one.
const SHORTEST_RUN: u32 = 3;
/// Memory is set aside for so many runs at most, on the word of the input alone.
const TRUSTED_LEN: usize = 1 << 10;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Single = 0,
    Same = 1,
    Up = 2,
    Down = 3,
}

impl Step {
    /// What to add, wrapping, for the next number.
    #[inline]
    fn difference(self) -> u32 {
        // A `match` would become branches inside the loops over a run.
        [0, 0, 1, u32::MAX][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Run {
    first: u32,
    len: u32,
    step: Step,
}

impl Run {
    fn single(first: u32) -> Self {
        Self { first, len: 1, step: Step::Single }
    }

    #[inline]
    fn get(self, position: u32) -> u32 {
        self.first.wrapping_add(position.wrapping_mul(self.step.difference()))
    }

    /// How many items at the start have the numbers that this run would go on to.
    #[inline]
    fn reach<T>(self, items: &[T], number: impl Fn(&T) -> u32) -> u32 {
        /// So many are compared at once, with no branch among them.
        const BLOCK: usize = 32;

        let error = |(item, at)| number(item) ^ self.get(at);
        let mut len = 0;
        for block in items.chunks_exact(BLOCK) {
            if block.iter().zip(len..).fold(0, |errors, it| errors | error(it)) != 0 {
                break;
            }
            len += BLOCK as u32;
        }
        len + items[len as usize..].iter().zip(len..).take_while(|&it| error(it) == 0).count()
            as u32
    }

    #[inline]
    fn is_valid(self) -> bool {
        // Within these bounds, a run that goes below zero wraps to far above the limit.
        self.first < LIMIT && (1..LIMIT).contains(&self.len) && self.get(self.len - 1) < LIMIT
    }

    fn parse(text: &str) -> Option<Self> {
        let run = if let Some((first, len)) = text.split_once('*') {
            Self { first: first.parse().ok()?, len: len.parse().ok()?, step: Step::Same }
        } else if let Some((first, last)) = text.split_once('-') {
            let (first, last): (u32, u32) = (first.parse().ok()?, last.parse().ok()?);
            let step = if first <= last { Step::Up } else { Step::Down };
            Self { first, len: first.abs_diff(last).checked_add(1)?, step }
        } else {
            Self::single(text.parse().ok()?)
        };
        run.is_valid().then_some(run)
    }
}

/// It stays packed in memory, so its size follows the file's and not the lengths that it claims.
#[derive(Default)]
pub(super) struct Numbers(Vec<Run>);

impl Numbers {
    #[inline]
    pub(super) fn len(&self) -> u64 {
        self.0.iter().map(|run| u64::from(run.len)).sum()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        self.runs().flatten()
    }

    /// The numbers a run at a time, which makes for a tighter loop.
    #[inline]
    pub(super) fn runs(&self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        self.0.iter().map(|&Run { first, len, step }| {
            let (difference, mut next) = (step.difference(), first);
            (0..len).map(move |_| {
                let after = next.wrapping_add(difference);
                core::mem::replace(&mut next, after) as usize
            })
        })
    }

    /// The numbers as ranges, in order. The caller has checked how many there are.
    pub(super) fn to_ranges(&self) -> Vec<Range<usize>> {
        let mut ranges = Vec::with_capacity(self.0.len());
        for &run in &self.0 {
            let range = |first: u32, len: u32| first as usize..(first + len) as usize;
            match run.step {
                Step::Up => ranges.push(range(run.first, run.len)),
                _ => ranges.extend((0..run.len).map(|at| range(run.get(at), 1))),
            }
        }
        ranges
    }

    /// Packs ranges that rise, with gaps between them.
    pub(super) fn from_ranges(ranges: impl Iterator<Item = Range<usize>>) -> Self {
        let mut runs = Vec::new();
        for range in ranges {
            match (range.start as u32, range.len() as u32) {
                (first, len @ SHORTEST_RUN..) => runs.push(Run { first, len, step: Step::Up }),
                (first, len) => runs.extend((first..first + len).map(Run::single)),
            }
        }
        Self(runs)
    }

    /// Packs the number of each item. From the left, it takes the longest run that starts at each.
    #[inline]
    pub(super) fn pack<T>(mut items: &[T], number: impl Fn(&T) -> u32) -> Self {
        let mut runs = Vec::new();
        while let [first, rest @ ..] = items {
            let first = number(first);
            let step = match rest.first().map(|second| number(second).wrapping_sub(first)) {
                Some(0) => Step::Same,
                Some(1) => Step::Up,
                Some(u32::MAX) => Step::Down,
                _ => Step::Single,
            };
            let run = Run { first, len: 1, step };
            let len = if step == Step::Single { 1 } else { run.reach(items, &number) };
            let run = if len < SHORTEST_RUN { Run::single(first) } else { Run { len, ..run } };
            items = &items[run.len as usize..];
            runs.push(run);
        }
        Self(runs)
    }
}

impl FromIterator<usize> for Numbers {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        let numbers = numbers.into_iter();
        let mut all = Vec::with_capacity(numbers.size_hint().0);
        numbers.for_each(|number| all.push(number as u32));
        Self::pack(&all, |&number| number)
    }
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, run) in self.0.iter().enumerate() {
            write!(f, "{}{}", if at == 0 { "" } else { " " }, run.first)?;
            match run.step {
                Step::Single => {}
                Step::Same => write!(f, "*{}", run.len)?,
                Step::Up | Step::Down => write!(f, "-{}", run.get(run.len - 1))?,
            }
        }
        Ok(())
    }
}

impl Serialize for Numbers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !crate::compact::is_compact(&serializer) {
            return serializer.collect_str(self);
        }
        let lengths = self.0.iter().filter(|run| run.step != Step::Single).count();
        let mut words = serializer.serialize_seq(Some(self.0.len() + lengths))?;
        for run in &self.0 {
            words.serialize_element(&(run.first << 2 | run.step as u32))?;
            if run.step != Step::Single {
                words.serialize_element(&run.len)?;
            }
        }
        words.end()
    }
}

impl<'de> Deserialize<'de> for Numbers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            // Serde's buffers for untagged enums call themselves readable whatever the format.
            deserializer.deserialize_any(NumbersVisitor)
        } else {
            deserializer.deserialize_seq(NumbersVisitor)
        }
    }
}

struct NumbersVisitor;

impl<'de> Visitor<'de> for NumbersVisitor {
    type Value = Numbers;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("numbers and runs of them, like \"7 0-99 1*500\"")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Numbers, E> {
        let parse =
            |word| Run::parse(word).ok_or_else(|| E::invalid_value(Unexpected::Str(word), &self));
        text.split_ascii_whitespace().map(parse).collect::<Result<_, _>>().map(Numbers)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut words: A) -> Result<Numbers, A::Error> {
        #[cfg(feature = "templates")]
        super::binary::note_binary();
        let mut runs = Vec::with_capacity(words.size_hint().unwrap_or(0).min(TRUSTED_LEN));
        while let Some(word) = words.next_element::<u32>()? {
            let step = [Step::Single, Step::Same, Step::Up, Step::Down][word as usize & 3];
            let len = if step == Step::Single { 1 } else { words.next_element()?.unwrap_or(0) };
            let run = Run { first: word >> 2, len, step };
            if !run.is_valid() {
                return Err(Error::invalid_value(Unexpected::Other("a broken run"), &self));
            }
            runs.push(run);
        }
        Ok(Numbers(runs))
    }
}
