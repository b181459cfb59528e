//! The deserializer from data to components.
//!
//! Every component's `Deserialize` is compiled against this one type. Its generic methods only
//! dispatch; the work is in plain ones.

use alloc::format;
use alloc::string::String;
use core::any::type_name;

use serde::de::{Deserializer, Expected, Visitor};
use smol_str::SmolStr;

use super::Fault;
use super::access::{Entries, Items, Variant, fillers};
use super::fault::Cause;
use super::notes::{Names, Notes, Request};
use crate::templates::datum::{Content, Datum, Place, Scalar};
use crate::templates::syntax::parse_value;
use crate::templates::value::Natural;

#[derive(Clone, Copy)]
pub(in crate::templates) struct Reader<'a> {
    pub(super) subject: Subject<'a>,
    pub(super) notes: &'a Notes,
}

#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    Datum(&'a Datum),
    /// Keys are text in every format, and are parsed if the type wants anything else.
    Key(&'a SmolStr),
}

pub(super) static NULL: Datum = Datum { at: Place::NOWHERE, shape: Content::Null };
pub(super) static FILLER: Datum = Datum { at: Place::NOWHERE, shape: Content::Filler };
pub(super) static PROBE: Datum = Datum { at: Place::NOWHERE, shape: Content::Probe };

/// A whole number in the narrowest form that every visitor takes.
enum Number {
    Unsigned(u64),
    Signed(i64),
    Wide(i128),
    Widest(u128),
}

impl Number {
    fn whole(number: i128) -> Self {
        let signed = || i64::try_from(number).map_or(Self::Wide(number), Self::Signed);
        u64::try_from(number).map_or_else(|_| signed(), Self::Unsigned)
    }

    fn visit<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self {
            Self::Unsigned(number) => visitor.visit_u64(number),
            Self::Signed(number) => visitor.visit_i64(number),
            Self::Wide(number) => visitor.visit_i128(number),
            Self::Widest(number) => visitor.visit_u128(number),
        }
    }
}

impl<'a> Reader<'a> {
    pub(in crate::templates) fn new(datum: &'a Datum, notes: &'a Notes) -> Self {
        Self { subject: Subject::Datum(datum), notes }
    }

    fn shape(self) -> Option<&'a Content> {
        match self.subject {
            Subject::Datum(datum) => Some(&datum.shape),
            Subject::Key(_) => None,
        }
    }

    /// Notes that a key is about to be read as something other than text.
    fn parsing(self, key: &'a SmolStr) -> &'a SmolStr {
        self.notes.key_parses.update(|parses| parses + 1);
        key
    }

    /// The subject, for a type that wants no text.
    fn parsed<'b>(self, room: &'b mut Option<Datum>) -> &'b Datum
    where
        'a: 'b,
    {
        match self.subject {
            Subject::Datum(datum) => datum,
            Subject::Key(key) => room.insert(
                parse_value(self.parsing(key))
                    .unwrap_or_else(|_| Datum::made_up(Content::Text(key.clone()))),
            ),
        }
    }

    #[cold]
    fn refuse(self, request: Request, expected: &dyn Expected) -> Fault {
        self.notes.request.set(request);
        Fault::mismatch(self.parsed(&mut None), expected)
    }

    fn text(self) -> Option<&'a str> {
        match self.subject {
            Subject::Datum(Datum { shape: Content::Filler, .. }) => Some(" "),
            Subject::Datum(datum) => datum.text().map(|text| &**text),
            Subject::Key(key) => Some(key),
        }
    }

    fn flag(self, expected: &dyn Expected) -> Result<bool, Fault> {
        let filler = matches!(self.shape(), Some(Content::Filler)).then_some(false);
        let flag = self.parsed(&mut None).flag().or(filler);
        flag.ok_or_else(|| self.refuse(Request::Other, expected))
    }

    /// The subject as a number, if it is one or is an unquoted `1_000`.
    pub(super) fn number(self) -> Option<Scalar<'static>> {
        let word = match self.subject {
            Subject::Key(key) => self.parsing(key),
            Subject::Datum(Datum { shape: Content::Plain(word), .. }) => word,
            Subject::Datum(datum) => {
                return match datum.shape {
                    Content::Int(number) => Some(Scalar::Int(number.into())),
                    Content::Float(number) => Some(Scalar::Float(number)),
                    Content::Filler => Some(Scalar::Int(1)),
                    _ => None,
                };
            }
        };
        let bare = || word.chars().filter(|&letter| letter != '_').collect::<String>();
        Scalar::number(word).or_else(|| Scalar::number(&bare()).filter(|_| !word.starts_with('_')))
    }

    fn whole(self, expected: &dyn Expected) -> Result<Number, Fault> {
        /// Above this, a float stands for more than one integer.
        const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
        match self.number() {
            Some(Scalar::Int(number)) => Ok(Number::whole(number)),
            Some(Scalar::Float(number)) if number.fract() == 0.0 && number.abs() < EXACT => {
                Ok(Number::whole(number as i128))
            }
            _ => match self.text().and_then(|digits| digits.parse().ok()) {
                Some(number) if number > i128::MAX as u128 => Ok(Number::Widest(number)),
                _ => Err(self.refuse(Request::Other, expected)),
            },
        }
    }

    fn float(self, expected: &dyn Expected) -> Result<f64, Fault> {
        match self.number() {
            Some(Scalar::Int(number)) => Ok(number as f64),
            Some(Scalar::Float(number)) => Ok(number),
            _ => Err(self.refuse(Request::Other, expected)),
        }
    }

    fn narrow_float(self, expected: &dyn Expected) -> Result<f32, Fault> {
        let wide = self.float(expected)?;
        if wide.is_finite() && (wide as f32).is_infinite() {
            return Err(Fault::new(Cause::Mismatch, format!("{wide:e} is too large for an f32")));
        }
        Ok(wide as f32)
    }

    fn items<'b>(
        self,
        room: &'b mut Option<Datum>,
        length: usize,
        expected: &dyn Expected,
    ) -> Result<Items<'b>, Fault>
    where
        'a: 'b,
    {
        let filled =
            || Datum::made_up(Content::List((0..length).map(|_| FILLER.clone()).collect()));
        let datum = match self.shape() {
            Some(Content::Filler) => room.insert(filled()),
            _ => self.parsed(room),
        };
        match &datum.shape {
            Content::List(items) => Ok(Items::new(items, length > 0, self.notes)),
            _ => Err(self.refuse(Request::Other, expected)),
        }
    }

    fn entries<'b>(
        self,
        room: &'b mut Option<Datum>,
        request: Request,
        expected: &dyn Expected,
    ) -> Result<Entries<'b>, Fault>
    where
        'a: 'b,
    {
        let fields = if let Request::Struct(_, fields) = request { Some(fields) } else { None };
        let datum = match self.shape() {
            Some(Content::Filler) => room.insert(fillers(fields.unwrap_or_default())),
            _ => self.parsed(room),
        };
        match &datum.shape {
            Content::Map(entries) => Ok(Entries::new(entries, fields, self.notes)),
            _ => Err(self.refuse(request, expected)),
        }
    }

    fn variant<'b>(
        self,
        room: &'b mut Option<Datum>,
        name: &'static str,
        variants: Names,
    ) -> Result<Variant<'b>, Fault>
    where
        'a: 'b,
    {
        let datum = match self.subject {
            Subject::Key(key) if !key.starts_with('{') => {
                return Ok(Variant::new(key, None, self.notes));
            }
            Subject::Datum(Datum { shape: Content::Filler, .. }) if !variants.is_empty() => {
                room.insert(Datum::made_up(Content::Text(variants[0].into())))
            }
            _ => self.parsed(room),
        };
        match (datum.text(), datum.entries()) {
            (Some(name), _) => Ok(Variant::new(name, None, self.notes)),
            (_, [entry]) => Ok(Variant::new(&entry.key, Some(&entry.value), self.notes)),
            _ => {
                let expected = format!("one variant of `{name}` (`{}`)", variants.join("`, `"));
                Err(self.refuse(Request::Enum(name), &&*expected))
            }
        }
    }
}

macro_rules! forward {
    ($target:ident: $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            self.$target(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Fault;

    forward!(deserialize_i64: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i128);
    forward!(deserialize_i64: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    forward!(deserialize_i64: deserialize_u128);
    forward!(deserialize_str: deserialize_char deserialize_string);
    forward!(deserialize_any: deserialize_bytes deserialize_byte_buf);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let datum = match self.subject {
            Subject::Key(key) => return visitor.visit_str(key),
            Subject::Datum(datum) => datum,
        };
        // A `Value` keeps all that it is given, so nothing in it needs a second look.
        let keeps_all = type_name::<V>() == type_name::<Natural>();
        match (datum.scalar(), &datum.shape) {
            (Some(Scalar::Null), _) | (_, Content::Filler) => visitor.visit_unit(),
            (Some(Scalar::Bool(flag)), _) => visitor.visit_bool(flag),
            (Some(Scalar::Int(number)), _) => Number::whole(number).visit(visitor),
            (Some(Scalar::Float(number)), _) => match self.whole(&visitor) {
                Ok(Number::Widest(number)) if keeps_all => visitor.visit_u128(number),
                _ => visitor.visit_f64(number),
            },
            (Some(Scalar::Text(text)), _) => visitor.visit_str(text),
            (_, Content::List(_)) => self.deserialize_seq(visitor),
            (_, Content::Map(_)) => {
                self.notes.copied.update(|copied| copied || !keeps_all);
                self.deserialize_map(visitor)
            }
            _ => {
                self.notes.request.set(if keeps_all { Request::Value } else { Request::Any });
                // Serde can copy these bytes, but they are no text, so hardly any type takes them.
                visitor.visit_bytes(&[0xff])
            }
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let flag = self.flag(&visitor)?;
        visitor.visit_bool(flag)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.whole(&visitor)?.visit(visitor)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let number = self.narrow_float(&visitor)?;
        visitor.visit_f32(number)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let number = self.float(&visitor)?;
        visitor.visit_f64(number)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.text() {
            Some(text) => visitor.visit_str(text),
            None => Err(self.refuse(Request::Other, &visitor)),
        }
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.notes.named_field.set(true);
        match self.text() {
            Some(text) => visitor.visit_str(text),
            None => Err(self.refuse(Request::Name, &visitor)),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.subject {
            Subject::Datum(Datum { shape: Content::Null | Content::Filler, .. }) => {
                visitor.visit_none()
            }
            Subject::Key(key) if **key == *"null" => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if matches!(self.shape(), Some(Content::Filler)) || self.parsed(&mut None).is_nothing() {
            return visitor.visit_unit();
        }
        Err(self.refuse(Request::Other, &visitor))
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_tuple(0, visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let room = &mut None;
        let mut items = self.items(room, length, &visitor)?;
        let value = visitor.visit_seq(&mut items)?;
        items.finish().map(|()| value)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let room = &mut None;
        let entries = self.entries(room, Request::Map, &visitor)?;
        visitor.visit_map(entries)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let room = &mut None;
        let entries = self.entries(room, Request::Struct(name, fields), &visitor)?;
        visitor.visit_map(entries)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_enum(self.variant(&mut None, name, variants)?)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.notes.discarded.set(true);
        visitor.visit_unit()
    }
}
