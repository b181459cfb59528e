//! How messages about data name things.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// The known name that `name` is most likely a slip for.
pub(crate) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 100;
    let length = name.chars().count();
    let allowed = length.div_ceil(3);
    let lower = (length <= LONGEST).then(|| name.to_lowercase())?;
    known
        .into_iter()
        .filter(|known| *known != name && known.chars().count().abs_diff(length) <= allowed)
        .map(|known| (strsim::osa_distance(&lower, &known.to_lowercase()), known))
        .filter(|&(distance, _)| distance <= allowed && distance < length)
        .min()
        .map(|(_, known)| known)
}

/// How many more names may be compared to find nearest ones. Each mistake takes a pass over all
/// names, which without this would be quadratic.
pub(crate) struct Hints(usize);

impl Default for Hints {
    fn default() -> Self {
        Self(200_000)
    }
}

impl Hints {
    /// How many of `count` names to search: all or none.
    pub(crate) fn allow(&mut self, count: usize) -> usize {
        let allowed = if count <= self.0 { count } else { 0 };
        self.0 -= allowed;
        allowed
    }
}

/// Says that `name` is no known `what`, and offers the nearest name, or all if they are few.
pub(crate) fn unknown<'a>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    const FEW: usize = 12;
    let mut known: Vec<_> = known.into_iter().filter(|known| *known != name).collect();
    let hint = match nearest(name, known.iter().copied()) {
        Some(near) => offer(name, near),
        None if (1..=FEW).contains(&known.len()) => {
            known.sort_unstable();
            format!("; known are `{}`", Vec::from_iter(known.into_iter().map(excerpt)).join("`, `"))
        }
        None => String::new(),
    };
    format!("unknown {what} `{}`{hint}", excerpt(name))
}

/// Letters of different scripts may look alike, so any but ASCII are spelt out where the two differ.
fn offer(name: &str, near: &str) -> String {
    let same = |a: &mut dyn Iterator<Item = (char, char)>| {
        a.take_while(|(a, b)| a == b).map(|it| it.0.len_utf8()).sum()
    };
    let start: usize = same(&mut name.chars().zip(near.chars()));
    let end: usize = same(&mut name[start..].chars().rev().zip(near[start..].chars().rev()));
    let [written, known] = [name, near].map(|it| &it[start..it.len() - end]);
    let offer = format!("; did you mean `{}`?", excerpt(near));
    if written.is_ascii() && known.is_ascii() || written.is_empty() || known.is_empty() {
        return offer;
    }
    format!(
        "{offer} It has `{}` in place of `{}`",
        known.escape_default(),
        written.escape_default()
    )
}

/// Says that `name` can't be removed, and offers the nearest of what could be.
pub(crate) fn not_there<'a>(name: &str, there: impl IntoIterator<Item = &'a str>) -> String {
    let hint = nearest(name, there).map(|near| offer(name, near));
    format!("can't remove `{}`, as it isn't there{}", excerpt(name), hint.unwrap_or_default())
}

/// A user's text, short enough for a message, with the characters that don't show spelt out.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 60;
    let mut shown = String::new();
    for letter in text.chars().take(SHOWN) {
        // After a first letter, this escapes the blanks and whatever else isn't printed.
        let is_unseen =
            !letter.is_ascii_graphic() && format!("a{letter}").escape_debug().count() > 2;
        // These merge with the letter before, into one that can also be written whole.
        let merges = matches!(letter, '\u{300}'..='\u{36f}' | '\u{1160}'..='\u{11ff}' | '\u{3099}' | '\u{309a}' | '\u{fe00}'..='\u{fe0f}');
        if is_unseen || merges {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    if text.chars().nth(SHOWN).is_some() {
        shown.push('…');
    }
    shown
}

/// The wording of an unknown field.
pub(crate) fn unknown_field<'a>(key: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    if key.strip_suffix(['+', '-']).is_some_and(|stem| known.contains(&stem)) {
        return format!("`{key}` is in a value that is replaced whole; add `+` to the outer field");
    }
    unknown("field", key, known)
}
