//! JSON, with comments allowed, from its scanner's tokens.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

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
    let scanner = Scanner::new(text, &STRICT);
    let mut json = Json { text, scanner, token: None, line: 1, counted: 0, builder };
    json.advance()?;
    if json.token.is_none() {
        return Ok(Vec::new());
    }
    let (line, shape) = (json.line, json.value()?);
    match json.token {
        None => Ok(vec![builder.datum(line, shape)]),
        Some(_) => Err(json.flaw("trailing characters")),
    }
}

struct Json<'text, 'a, 'b> {
    text: &'text str,
    scanner: Scanner<'text>,
    /// The first that hasn't been used, and its line.
    token: Option<Token<'text>>,
    line: u32,
    /// The offset up to which lines have been counted.
    counted: usize,
    builder: &'a mut Builder<'b>,
}

impl Json<'_, '_, '_> {
    fn advance(&mut self) -> Result<(), Flaw> {
        loop {
            self.token = self.scanner.scan().map_err(|error| {
                flaw(
                    error.line_display() as u32,
                    error.column_display(),
                    format!("{}", error.kind()),
                )
            })?;
            let gap = &self.text.as_bytes()[self.counted..self.scanner.token_start()];
            self.line += gap.iter().filter(|&&byte| byte == b'\n').count() as u32;
            self.counted = self.scanner.token_start();
            match self.token {
                Some(Token::CommentLine(_) | Token::CommentBlock(_)) => continue,
                Some(Token::String(_)) if self.spelling().contains(&b'\n') => {
                    return Err(self.flaw("the text has no closing quote on its line"));
                }
                _ => self.counted = self.scanner.token_end(),
            }
            return Ok(());
        }
    }

    fn spelling(&self) -> &[u8] {
        &self.text.as_bytes()[self.scanner.token_start()..self.scanner.token_end()]
    }

    fn value(&mut self) -> Result<Content, Flaw> {
        let shape = match &self.token {
            Some(Token::Null) => Content::Null,
            Some(Token::Boolean(flag)) => Content::Bool(*flag),
            Some(Token::String(text)) => Content::Text((**text).into()),
            Some(Token::Number(digits)) => {
                number(digits).ok_or_else(|| self.flaw("number out of range"))?
            }
            Some(Token::OpenBracket) => {
                self.members(Token::CloseBracket, Self::item)?;
                self.builder.close_list()
            }
            Some(Token::OpenBrace) => {
                self.members(Token::CloseBrace, Self::entry)?;
                self.builder.close_map()
            }
            _ => return Err(self.flaw("expected a value")),
        };
        self.advance()?;
        Ok(shape)
    }

    /// Reads up to the token that closes a list or a map.
    fn members(
        &mut self,
        end: Token<'_>,
        member: fn(&mut Self) -> Result<(), Flaw>,
    ) -> Result<(), Flaw> {
        self.builder.open(self.line)?;
        self.advance()?;
        while self.token.as_ref() != Some(&end) {
            member(self)?;
            if matches!(self.token, Some(Token::Comma)) {
                self.advance()?;
                if self.token.as_ref() == Some(&end) {
                    return Err(self.flaw("trailing comma"));
                }
            } else if self.token.as_ref() != Some(&end) {
                return Err(self.flaw(&format!("expected `,` or `{}`", end.as_str())));
            }
        }
        Ok(())
    }

    fn item(&mut self) -> Result<(), Flaw> {
        let (line, shape) = (self.line, self.value()?);
        self.builder.item(line, shape);
        Ok(())
    }

    fn entry(&mut self) -> Result<(), Flaw> {
        let Some(Token::String(key)) = &self.token else {
            return Err(self.flaw("expected a key in double quotes"));
        };
        self.builder.key(self.line, (**key).into());
        self.advance()?;
        if !matches!(self.token, Some(Token::Colon)) {
            return Err(self.flaw("expected `:`"));
        }
        self.advance()?;
        let shape = self.value()?;
        self.builder.value(shape);
        Ok(())
    }

    #[cold]
    fn flaw(&self, text: &str) -> Flaw {
        let before = self.text[..self.scanner.token_start()].rsplit('\n').next().unwrap_or("");
        let end = if self.token.is_none() { ", but the file ends" } else { "" };
        flaw(self.line, before.chars().count() + 1, format!("{text}{end}"))
    }
}

fn flaw(line: u32, column: usize, text: String) -> Flaw {
    Flaw::new(line, format!("invalid JSON: {} (column {column})", text.to_lowercase()))
}

fn number(digits: &str) -> Option<Content> {
    let float = || digits.parse().ok().filter(|it: &f64| it.is_finite()).map(Content::Float);
    if digits == "-0" || digits.bytes().any(|byte| matches!(byte, b'.' | b'e' | b'E')) {
        return float();
    }
    let signed = digits.parse::<i128>().map(Content::integer);
    signed.or_else(|_| digits.parse::<u128>().map(Content::integer)).ok().or_else(float)
}
