//! JSON with comments, from its parser's tree.

use alloc::string::ToString;
use alloc::vec::Vec;
use alloc::{format, vec};

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{ParseOptions, Scanner, parse_to_ast};

use super::{Builder, Flaw, Lines, too_deep};
use crate::data::{Content, Datum};

const STRICT: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub(super) fn parse(text: &str, builder: &mut Builder<'_>) -> Result<Vec<Datum>, Flaw> {
    let mut json = Json { text, lines: Lines::of(text), builder };
    let parsed =
        parse_to_ast(text, &Default::default(), &STRICT).map_err(|it| json.refusal(&it))?;
    let Some(value) = parsed.value else { return Ok(Vec::new()) };
    let (line, shape) = (json.lines.at(value.start()), json.value(&value)?);
    Ok(vec![builder.datum(line, shape)])
}

struct Json<'text, 'a, 'b> {
    text: &'text str,
    lines: Lines,
    builder: &'a mut Builder<'b>,
}

impl Json<'_, '_, '_> {
    fn value(&mut self, value: &Value<'_>) -> Result<Content, Flaw> {
        Ok(match value {
            Value::NullKeyword(_) => Content::Null,
            Value::BooleanLit(flag) => Content::Bool(flag.value),
            Value::NumberLit(digits) => number(digits.value)
                .ok_or_else(|| self.flaw(digits.start(), "number out of range"))?,
            Value::StringLit(text) => {
                self.check_quotes(text.start(), text.end())?;
                Content::Text((*text.value).into())
            }
            Value::Array(list) => {
                self.builder.open(self.lines.at(list.start()))?;
                for item in &list.elements {
                    let (line, shape) = (self.lines.at(item.start()), self.value(item)?);
                    self.builder.item(line, shape);
                }
                self.builder.close_list()
            }
            Value::Object(map) => {
                self.builder.open(self.lines.at(map.start()))?;
                for entry in &map.properties {
                    self.check_quotes(entry.name.start(), entry.name.end())?;
                    self.builder.key(self.lines.at(entry.start()), entry.name.as_str().into());
                    let shape = self.value(&entry.value)?;
                    self.builder.value(shape);
                }
                self.builder.close_map()
            }
        })
    }

    /// The parser lets a text run over its line, so a quote that is left out would show much later.
    fn check_quotes(&self, start: usize, end: usize) -> Result<(), Flaw> {
        match self.text[start..end].contains('\n') {
            true => Err(self.flaw(start, "the text has no closing quote on its line")),
            false => Ok(()),
        }
    }

    fn refusal(&self, error: &ParseError) -> Flaw {
        let (at, mut scanner) = (error.range().start, Scanner::new(self.text, &Default::default()));
        while let Some(token) = scanner.scan().ok().flatten().filter(|_| scanner.token_start() < at)
        {
            if let Token::String(_) = token
                && let Err(flaw) = self.check_quotes(scanner.token_start(), scanner.token_end())
            {
                return flaw;
            }
        }
        match error.kind() {
            ParseErrorKind::NestingDepthExceeded => Flaw::new(self.lines.at(at), too_deep()),
            ParseErrorKind::ExpectedStringObjectProperty => {
                self.flaw(at, "expected a key in double quotes")
            }
            ParseErrorKind::ExpectedObjectValue => {
                self.flaw(at, "expected a value, but the file ends")
            }
            kind => self.flaw(at, &kind.to_string().to_lowercase()),
        }
    }

    fn flaw(&self, at: usize, text: &str) -> Flaw {
        let before = &self.text[..self.text.floor_char_boundary(at)];
        let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
        Flaw::new(self.lines.at(at), format!("invalid JSON: {text} (column {column})"))
    }
}

fn number(digits: &str) -> Option<Content> {
    let float = || digits.parse().ok().filter(|it: &f64| it.is_finite()).map(Content::Float);
    if digits == "-0" || digits.contains(['.', 'e', 'E']) {
        return float();
    }
    let signed = digits.parse::<i128>().map(Content::integer);
    signed.or_else(|_| digits.parse::<u128>().map(Content::integer)).ok().or_else(float)
}
