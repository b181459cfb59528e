//! TOML, from its parser's tree.

use alloc::string::ToString;
use alloc::vec::Vec;
use alloc::{format, vec};

use toml::de::{DeTable, DeValue, Error};

use super::{Builder, Flaw, Lines, too_deep};
use crate::data::{Content, Datum, excerpt};

pub(super) fn parse(text: &str, builder: &mut Builder<'_>) -> Result<Vec<Datum>, Flaw> {
    let (table, errors) = DeTable::parse_recoverable(text);
    let mut toml = Toml { lines: Lines::of(text), builder };
    let mut shape = toml.table(table.get_ref(), 1);
    // The parser has a limit of its own on nesting, which is past ours.
    if !shape.as_ref().is_err_and(|flaw| flaw.text == too_deep()) {
        shape = errors.iter().try_for_each(|error| toml.recover(text, error)).and(shape);
    }
    if shape.is_err() {
        dismantle(table.into_inner());
    }
    Ok(vec![builder.datum(1, shape?)])
}

fn is_valid(text: &str) -> bool {
    let (table, errors) = DeTable::parse_recoverable(text);
    dismantle(table.into_inner());
    errors.is_empty()
}

/// Drops a tree without recursing. The parser limits dotted keys and inline tables separately, so
/// together they can nest thousands deep.
fn dismantle(table: DeTable<'_>) {
    let mut pending = vec![DeValue::Table(table)];
    while let Some(value) = pending.pop() {
        match value {
            DeValue::Table(table) => pending.extend(table.into_iter().map(|it| it.1.into_inner())),
            DeValue::Array(items) => pending.extend(items.into_iter().map(|it| it.into_inner())),
            _ => {}
        }
    }
}

struct Toml<'a, 'b> {
    lines: Lines,
    builder: &'a mut Builder<'b>,
}

impl Toml<'_, '_> {
    /// Goes on after a key that clashes with another line. After anything else, the parser can only guess.
    fn recover(&mut self, text: &str, error: &Error) -> Result<(), Flaw> {
        let (span, message) = (error.span().unwrap_or_default(), error.message());
        let line = error.span().map_or(0, |span| self.lines.at(span.start));
        let key = text.get(span.clone()).unwrap_or_default();
        let (before, after) = text.split_at_checked(span.end).unwrap_or_default();
        let own_line =
            [before.rsplit('\n').next(), after.split('\n').next()].map(Option::unwrap_or_default);
        if [format!("{key} = 0"), own_line.concat()].iter().all(|it| is_valid(it)) {
            self.builder.flaws.push(Flaw::new(line, format!("{message} `{}`", excerpt(key))));
            return Ok(());
        }
        let is_operator = before.ends_with('+') || after.starts_with('+');
        let hint = if is_operator { "; write a key with `+` in quotes" } else { "" };
        Err(Flaw::new(line, format!("invalid TOML: {message}{hint}")))
    }

    fn table(&mut self, table: &DeTable<'_>, line: u32) -> Result<Content, Flaw> {
        self.builder.open(line)?;
        // Children are made in the order written, which the parser's map doesn't keep.
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_unstable_by_key(|(key, _)| key.span().start);
        for (key, value) in entries {
            let line = self.lines.at(key.span().start);
            self.builder.key(line, (**key.get_ref()).into());
            let shape = self.value(value.get_ref(), line)?;
            self.builder.value(shape);
        }
        Ok(self.builder.close_map())
    }

    fn value(&mut self, value: &DeValue<'_>, line: u32) -> Result<Content, Flaw> {
        let too_large = || Flaw::new(line, "invalid TOML: the number is out of range".into());
        Ok(match value {
            DeValue::String(text) => Content::Text((**text).into()),
            DeValue::Boolean(flag) => Content::Bool(*flag),
            DeValue::Datetime(time) => Content::Text(time.to_string().into()),
            DeValue::Integer(number) => {
                let (digits, radix) = (number.as_str(), number.radix());
                i128::from_str_radix(digits, radix)
                    .map(Content::integer)
                    .or_else(|_| u128::from_str_radix(digits, radix).map(Content::integer))
                    .map_err(|_| too_large())?
            }
            DeValue::Float(number) => {
                let fits = |float: &f64| !float.is_infinite() || number.as_str().ends_with("inf");
                Content::Float(number.as_str().parse().ok().filter(fits).ok_or_else(too_large)?)
            }
            DeValue::Table(table) => self.table(table, line)?,
            DeValue::Array(items) => {
                self.builder.open(line)?;
                for item in items.iter() {
                    let line = self.lines.at(item.span().start);
                    let shape = self.value(item.get_ref(), line)?;
                    self.builder.item(line, shape);
                }
                self.builder.close_list()
            }
        })
    }
}
