//! JSON, with comments allowed.
//!
//! Its parser tells no positions, so a cursor follows it through the text, a token at a time.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::{Builder, Flaw};
use crate::templates::datum::{Content, Datum};

pub(super) fn parse(text: &str, builder: &mut Builder<'_>) -> Result<Vec<Datum>, Flaw> {
    let blanked = (text.contains("//") || text.contains("/*")).then(|| blank_comments(text));
    let text = blanked.as_deref().unwrap_or(text);
    if text.trim().is_empty() {
        return Ok(Vec::new());
    }
    let mut json = Json { rest: text, line: 1, builder, flaw: None };
    let mut parser = serde_json::Deserializer::from_str(text);
    match json.deserialize(&mut parser).and_then(|root| parser.end().map(|()| root)) {
        Ok((line, shape)) => Ok(vec![builder.datum(line, shape)]),
        Err(error) => Err(json.flaw.unwrap_or_else(|| {
            let message = error.to_string();
            let message = message.rsplit_once(" at line ").map_or(&*message, |(start, _)| start);
            let text = format!("invalid JSON: {message} (column {})", error.column());
            Flaw::new(error.line() as u32, text)
        })),
    }
}

/// The length of the quoted string that `text` starts with.
fn string_length(text: &str) -> usize {
    let mut bytes = text.bytes().enumerate().skip(1);
    while let Some((offset, byte)) = bytes.next() {
        match byte {
            b'"' => return offset + 1,
            b'\\' => _ = bytes.next(),
            _ => {}
        }
    }
    text.len()
}

/// The text with spaces for its comments, so that lines and columns stay.
fn blank_comments(mut text: &str) -> String {
    let mut blanked = String::with_capacity(text.len());
    while let Some(start) = text.find(['"', '/']) {
        blanked.push_str(&text[..start]);
        text = &text[start..];
        let (length, is_comment) = match text.as_bytes() {
            [b'"', ..] => (string_length(text), false),
            [_, b'/', ..] => (text.find('\n').unwrap_or(text.len()), true),
            [_, b'*', ..] => text[2..].find("*/").map_or((text.len(), false), |at| (at + 4, true)),
            _ => (1, false),
        };
        let blank = |letter| if is_comment && letter != '\n' { ' ' } else { letter };
        blanked.extend(text[..length].chars().map(blank));
        text = &text[length..];
    }
    blanked + text
}

struct Json<'text, 'a, 'b> {
    /// The text from the first token that the parser hasn't handed over.
    rest: &'text str,
    line: u32,
    builder: &'a mut Builder<'b>,
    /// Why we stopped the parser, if we did.
    flaw: Option<Flaw>,
}

impl<'text> Json<'text, '_, '_> {
    /// Moves to the start of the next key or value.
    fn skip_punctuation(&mut self) {
        let mut bytes = self.rest.as_bytes();
        loop {
            bytes = match bytes {
                [b'\n', rest @ ..] => {
                    self.line += 1;
                    rest
                }
                // Most of an indented file is runs of spaces.
                _ if bytes.starts_with(b"    ") => &bytes[4..],
                [b' ' | b'\t' | b',' | b':' | b']' | b'}', rest @ ..] => rest,
                _ => break,
            };
        }
        self.rest = &self.rest[self.rest.len() - bytes.len()..];
    }

    /// Moves past the token that the parser has just accepted.
    fn token(&mut self) -> &'text str {
        let in_word = |byte: &u8| !matches!(byte, 0..=b' ' | b',' | b']' | b'}');
        let length = match self.rest.as_bytes() {
            [b'"', ..] => string_length(self.rest),
            [b'[' | b'{', ..] => 1,
            bytes => bytes.iter().copied().take_while(in_word).count(),
        };
        let (token, rest) = self.rest.split_at(length);
        self.rest = rest;
        token
    }

    fn scalar<E>(&mut self, shape: Content) -> Result<Content, E> {
        self.token();
        Ok(shape)
    }

    /// Reads the digits of a number that the parser would round, or can't pass as one.
    fn number<E: Error>(&mut self) -> Result<Content, E> {
        let digits = self.token();
        let signed = digits.parse::<i128>().map(Content::integer);
        let whole = signed.or_else(|_| digits.parse::<u128>().map(Content::integer));
        whole.or_else(|_| digits.parse().map(Content::Float)).map_err(E::custom)
    }

    fn open<E: Error>(&mut self) -> Result<(), E> {
        self.token();
        self.builder.open(self.line).map_err(|flaw| E::custom(&self.flaw.insert(flaw).text))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Json<'_, '_, '_> {
    type Value = (u32, Content);

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Self::Value, D::Error> {
        self.skip_punctuation();
        Ok((self.line, parser.deserialize_any(self)?))
    }
}

impl<'de> Visitor<'de> for &mut Json<'_, '_, '_> {
    type Value = Content;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Content, E> {
        self.scalar(Content::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Content, E> {
        self.scalar(Content::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Content, E> {
        self.scalar(Content::Int(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Content, E> {
        self.scalar(Content::integer(number))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Content, E> {
        let may_be_long_integer = number.abs() >= i64::MAX as f64;
        if may_be_long_integer { self.number() } else { self.scalar(Content::Float(number)) }
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Content, E> {
        // It has no escapes, so it stands in the file as it is, between two quotes.
        self.rest = &self.rest[text.len() + 2..];
        Ok(Content::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Content, E> {
        self.scalar(Content::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Content, A::Error> {
        self.open()?;
        while let Some((line, shape)) = items.next_element_seed(&mut *self)? {
            self.builder.item(line, shape);
        }
        Ok(self.builder.close_list())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Content, A::Error> {
        if !self.rest.starts_with('{') {
            // Another crate has turned on `arbitrary_precision`, which passes numbers as maps.
            return self.number();
        }
        self.open()?;
        while let Some((line, Content::Text(key))) = entries.next_key_seed(&mut *self)? {
            self.builder.key(line, key);
            let (_, shape) = entries.next_value_seed(&mut *self)?;
            self.builder.value(shape);
        }
        Ok(self.builder.close_map())
    }
}
