//! YAML, from its parser's events: anchors, merge keys, tags and several documents in a file.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use alloc::{format, vec};

use foldhash::{HashMap, HashSet};
use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, StrInput, Tag};

use super::{Builder, Flaw, too_deep};
use crate::data::{Content, Datum, Entry};

/// Aliases may stand for this many values, and ten more for each byte of the file.
const ALIAS_ALLOWANCE: usize = 1_000_000;
/// Text counts as one more value for each so many bytes.
const BYTES_PER_VALUE: usize = 32;

pub(super) fn parse(text: &str, builder: &mut Builder<'_>) -> Result<Vec<Datum>, Flaw> {
    let mut yaml = Yaml {
        events: Parser::new_from_str(text),
        builder,
        anchors: HashMap::default(),
        allowance: ALIAS_ALLOWANCE + 10 * text.len(),
    };
    let mut documents = Vec::new();
    loop {
        match yaml.next()? {
            (Event::StreamEnd { .. }, _) => return Ok(documents),
            (event, line) if event.is_node() => {
                let shape = yaml.node(event, line)?;
                documents.push(yaml.builder.datum(line, shape));
            }
            _ => {}
        }
    }
}

struct Yaml<'text, 'a, 'b> {
    events: Parser<'text, StrInput<'text>>,
    builder: &'a mut Builder<'b>,
    anchors: HashMap<usize, Content>,
    /// How many more values aliases may stand for.
    allowance: usize,
}

impl<'text> Yaml<'text, '_, '_> {
    fn next(&mut self) -> Result<(Event<'text>, u32), Flaw> {
        loop {
            match self.events.next_event() {
                None => return Ok((Event::stream_end(), 0)),
                Some(Err(error)) => {
                    // The parser looks ahead, and may reach its own limit before we reach ours.
                    let text = match error.kind() {
                        ErrorKind::RecursionLimitExceeded => too_deep(),
                        _ => format!("invalid YAML: {}", error.info()),
                    };
                    return Err(Flaw::new(error.marker().line() as u32, text));
                }
                Some(Ok((event, span))) => {
                    let ends = matches!(
                        event,
                        Event::SequenceEnd { .. }
                            | Event::MappingEnd { .. }
                            | Event::StreamEnd { .. }
                    );
                    if ends || event.is_node() {
                        return Ok((event, span.start.line() as u32));
                    }
                }
            }
        }
    }

    fn node(&mut self, event: Event<'text>, line: u32) -> Result<Content, Flaw> {
        let (shape, anchor, tag) = match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let is_text = !matches!(style, ScalarStyle::Plain { .. })
                    || tag.as_ref().is_some_and(|tag| is_for_text(tag));
                let shape = match &*value {
                    text if is_text => Content::Text(text.into()),
                    "" | "~" | "null" | "Null" | "NULL" => Content::Null,
                    word => Content::Plain(word.into()),
                };
                (shape, anchor_id, tag)
            }
            Event::SequenceStart { anchor_id, tag, .. } => (self.list(line)?, anchor_id, tag),
            Event::MappingStart { anchor_id, tag, .. } => (self.map(line)?, anchor_id, tag),
            Event::Alias { anchor_id, .. } => return self.alias(anchor_id, line),
            _ => return Err(Flaw::new(line, "invalid YAML: a value is missing".into())),
        };
        let shape = match tag {
            Some(tag) => self.tagged(&tag, shape, line)?,
            None => shape,
        };
        if anchor != 0 {
            self.anchors.insert(anchor, shape.clone());
        }
        Ok(shape)
    }

    /// `!Circle 2` is how YAML programs write an enum's variant, so it means `{ Circle: 2 }`.
    fn tagged(&mut self, tag: &Tag, shape: Content, line: u32) -> Result<Content, Flaw> {
        match tag.parts() {
            ("!", name) if !name.is_empty() => {
                let value = self.builder.datum(line, shape);
                Ok(Content::Map(Arc::new([Entry::new(name, value)])))
            }
            _ if is_for_text(tag) => Ok(shape),
            _ if tag.core_suffix().is_some() => Ok(match shape {
                Content::Text(word) => Content::Plain(word),
                shape => shape,
            }),
            _ => Err(self.flaw(line, format!("the tag `{}` is not supported", tag.original()))),
        }
    }

    fn list(&mut self, line: u32) -> Result<Content, Flaw> {
        self.builder.open(line)?;
        loop {
            let (event, line) = self.next()?;
            if matches!(event, Event::SequenceEnd { .. }) {
                return Ok(self.builder.close_list());
            }
            let shape = self.node(event, line)?;
            self.builder.item(line, shape);
        }
    }

    fn map(&mut self, line: u32) -> Result<Content, Flaw> {
        self.builder.open(line)?;
        let mut merged = Vec::new();
        loop {
            let (event, line) = self.next()?;
            let is_merge = matches!(event.scalar(), Some(("<<", ScalarStyle::Plain { .. })));
            let key = match event {
                Event::MappingEnd { .. } => break,
                Event::Scalar { value, anchor_id: 0, tag: None, .. } => (*value).into(),
                event => Datum::made_up(self.node(event, line)?).to_key(),
            };
            let (event, value_line) = self.next()?;
            if is_merge {
                let value = Datum::made_up(self.node(event, value_line)?);
                let is_list = matches!(value.shape, Content::List(_));
                merged.extend(if is_list { value.items().to_vec() } else { vec![value] });
                if let Some(other) = merged.iter().find(|map| !map.is_map()) {
                    return Err(self.flaw(line, other.mismatch("a map to merge after `<<`")));
                }
            } else {
                self.builder.key(line, key);
                let shape = self.node(event, value_line)?;
                self.builder.value(shape);
            }
        }
        let own = self.builder.close_map();
        if merged.is_empty() {
            return Ok(own);
        }
        // A map's own keys win over merged ones, and earlier merged ones over later.
        merged.insert(0, Datum::made_up(own));
        let mut seen = HashSet::default();
        let entries = merged.iter().flat_map(Datum::entries);
        Ok(Content::Map(entries.filter(|entry| seen.insert(&entry.key)).cloned().collect()))
    }

    fn alias(&mut self, anchor: usize, line: u32) -> Result<Content, Flaw> {
        let Some(shape) = self.anchors.get(&anchor).cloned() else {
            return Err(self.flaw(line, "an alias stands inside its own anchor".into()));
        };
        let datum = Datum::made_up(shape);
        let Some(height) = spend(&datum, &mut self.allowance) else {
            let text = format!(
                "the file's aliases expand past the limit of {ALIAS_ALLOWANCE} values and ten for \
                 each of its bytes; share data with `implements`"
            );
            return Err(self.flaw(line, text));
        };
        self.builder.fit(line, height)?;
        Ok(datum.shape)
    }

    fn flaw(&self, line: u32, text: String) -> Flaw {
        Flaw { line, keys: self.builder.keys(), text }
    }
}

/// Whether it is `!!str`, or the bare `!`, which makes a word text too.
fn is_for_text(tag: &Tag) -> bool {
    tag.core_suffix() == Some("str") || tag.original() == "!"
}

/// Takes a datum's size off the allowance and returns its height. An alias shares its anchor's
/// memory, but whatever reads it later pays for every copy.
fn spend(datum: &Datum, allowance: &mut usize) -> Option<usize> {
    let keys: usize = datum.entries().iter().map(|entry| entry.key.len()).sum();
    let bytes = keys + datum.text().map_or(0, |text| text.len());
    *allowance = allowance.checked_sub(1 + bytes / BYTES_PER_VALUE)?;
    let own = usize::from(matches!(datum.shape, Content::List(_) | Content::Map(_)));
    datum
        .members()
        .try_fold(own, |height, (_, member)| Some(height.max(1 + spend(member, allowance)?)))
}
