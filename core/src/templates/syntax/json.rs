//! JSON, with comments allowed, in one pass.
//!
//! Its scanner reads escapes, long numbers, words and comments. Blanks, punctuation, plain texts and
//! short decimals are most of a file, and are read here in half the time.

use alloc::string::ToString;
use alloc::vec::Vec;
use alloc::{format, vec};

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use smol_str::SmolStr;

use super::{Builder, Flaw};
use crate::data::{Content, Datum};

const STRICT: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub(super) fn parse(text: &str, builder: &mut Builder<'_>) -> Result<Vec<Datum>, Flaw> {
    let mut json = Json { text, offset: 0, line: 1, builder };
    if json.peek()?.is_none() {
        return Ok(Vec::new());
    }
    let (line, shape) = (json.line, json.value()?);
    match json.peek()? {
        None => Ok(vec![builder.datum(line, shape)]),
        Some(_) => Err(json.flaw("trailing characters")),
    }
}

struct Json<'text, 'a, 'b> {
    text: &'text str,
    offset: usize,
    line: u32,
    builder: &'a mut Builder<'b>,
}

impl<'text> Json<'text, '_, '_> {
    /// Moves to the next token, and returns its first byte.
    #[inline(always)]
    fn peek(&mut self) -> Result<Option<u8>, Flaw> {
        loop {
            match &self.text.as_bytes()[self.offset..] {
                [b'\n', rest @ ..] => {
                    let indent = rest.first_chunk().map_or(0, |&word| {
                        (u128::from_le_bytes(word) ^ u128::from_le_bytes([b' '; 16]))
                            .trailing_zeros()
                    });
                    (self.line, self.offset) =
                        (self.line + 1, self.offset + 1 + indent as usize / 8);
                }
                [b' ' | b'\t', ..] => self.offset += 1,
                [b'/', ..] => self.pass_comment()?,
                rest => return Ok(rest.first().copied()),
            }
        }
    }

    /// Moves past this punctuation, if it comes next.
    #[inline(always)]
    fn take(&mut self, mark: u8) -> Result<bool, Flaw> {
        let is_next = self.peek()? == Some(mark);
        self.offset += usize::from(is_next);
        Ok(is_next)
    }

    /// The token that starts here, and its spelling.
    #[inline(always)]
    fn scan(&self) -> Result<(Option<Token<'text>>, &'text str), Flaw> {
        let rest = &self.text[self.offset..];
        let mut scanner = Scanner::new(rest, &STRICT);
        let token =
            scanner.scan().map_err(|error| self.flaw(&error.kind().to_string().to_lowercase()))?;
        Ok((token, &rest[..scanner.token_end()]))
    }

    #[cold]
    fn pass_comment(&mut self) -> Result<(), Flaw> {
        let (_, comment) = self.scan()?;
        self.offset += comment.len();
        self.line += comment.matches('\n').count() as u32;
        Ok(())
    }

    /// Reads what starts with a quote.
    #[inline(always)]
    fn text(&mut self) -> Result<SmolStr, Flaw> {
        let rest = &self.text[self.offset + 1..];
        let end = rest.bytes().position(|byte| matches!(byte, b'"' | b'\\' | b'\n'));
        let Some(end) = end.filter(|&end| rest.as_bytes()[end] == b'"') else {
            return self.escaped_text();
        };
        self.offset += end + 2;
        Ok(rest[..end].into())
    }

    fn escaped_text(&mut self) -> Result<SmolStr, Flaw> {
        match self.scan()? {
            (Some(Token::String(text)), spelling) if !spelling.contains('\n') => {
                self.offset += spelling.len();
                Ok((*text).into())
            }
            _ => Err(self.flaw("the text has no closing quote on its line")),
        }
    }

    /// Reads a number, a flag or null.
    fn scalar(&mut self) -> Result<Content, Flaw> {
        if let Some((number, length)) = short_decimal(&self.text.as_bytes()[self.offset..]) {
            self.offset += length;
            return Ok(Content::Float(number));
        }
        let (token, spelling) = self.scan()?;
        let shape = match token {
            Some(Token::Number(digits)) => {
                number(digits).ok_or_else(|| self.flaw("number out of range"))?
            }
            Some(Token::Boolean(flag)) => Content::Bool(flag),
            Some(Token::Null) => Content::Null,
            _ => return Err(self.flaw("expected a value")),
        };
        self.offset += spelling.len();
        Ok(shape)
    }

    #[inline(always)]
    fn value(&mut self) -> Result<Content, Flaw> {
        match self.peek()? {
            Some(b'[') => self.members(b']'),
            Some(b'{') => self.members(b'}'),
            Some(b'"') => self.text().map(Content::Text),
            _ => self.scalar(),
        }
    }

    /// Reads the list or the map that ends with this mark.
    fn members(&mut self, end: u8) -> Result<Content, Flaw> {
        let is_map = end == b'}';
        self.builder.open(self.line)?;
        self.offset += 1;
        let mut has_more = !self.take(end)?;
        while has_more {
            let line = self.line;
            if is_map {
                if self.text.as_bytes().get(self.offset) != Some(&b'"') {
                    return Err(self.flaw("expected a key in double quotes"));
                }
                let key = self.text()?;
                self.builder.key(line, key);
                if !self.take(b':')? {
                    return Err(self.flaw("expected `:`"));
                }
                let shape = self.value()?;
                self.builder.value(shape);
            } else {
                let shape = self.value()?;
                self.builder.item(line, shape);
            }
            has_more = self.take(b',')?;
            match (has_more, self.take(end)?) {
                (true, true) => return Err(self.flaw("trailing comma")),
                (false, false) => {
                    return Err(self.flaw(&format!("expected `,` or `{}`", end as char)));
                }
                _ => {}
            }
        }
        Ok(if is_map { self.builder.close_map() } else { self.builder.close_list() })
    }

    #[cold]
    fn flaw(&self, text: &str) -> Flaw {
        let column =
            self.text[..self.offset].chars().rev().take_while(|&it| it != '\n').count() + 1;
        let end = if self.offset == self.text.len() { ", but the file ends" } else { "" };
        Flaw::new(self.line, format!("invalid JSON: {text}{end} (column {column})"))
    }
}

fn number(digits: &str) -> Option<Content> {
    let float = || digits.parse().ok().filter(|it: &f64| it.is_finite()).map(Content::Float);
    if digits == "-0" || digits.bytes().rev().any(|byte| matches!(byte, b'.' | b'e' | b'E')) {
        return float();
    }
    let signed = digits.parse::<i128>().map(Content::integer);
    signed.or_else(|_| digits.parse::<u128>().map(Content::integer)).ok().or_else(float)
}

/// A number like `12.5` at the start, and its length. With at most 15 digits, both sides of the
/// division are exact, so it rounds as parsing does.
fn short_decimal(bytes: &[u8]) -> Option<(f64, usize)> {
    let (mut digits, mut scale) = (0_i64, 0_i64);
    for (at, &byte) in bytes.iter().enumerate().take(17) {
        match byte {
            b'0'..=b'9' => (digits, scale) = (digits * 10 + i64::from(byte - b'0'), scale * 10),
            b'.' if scale == 0 && (at == 1 || at > 1 && bytes[0] != b'0') => scale = 1,
            b'e' | b'E' => return None,
            _ => return (scale > 1).then(|| (digits as f64 / scale as f64, at)),
        }
    }
    None
}
