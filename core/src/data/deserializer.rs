//! The deserializer from data to values.
//!
//! Every listed type's `Deserialize` is compiled against this one. Its generic methods only
//! dispatch; the work is in plain ones.

use alloc::format;
use alloc::vec::Vec;
use core::any::type_name;

use serde::de::{Deserializer, Expected, Visitor};

use super::access::{Entries, Items, Variant};
use super::datum::{Content, Datum, Kind, SOME_KEY};
use super::fault::Fault;
use super::notes::{Names, Request};
use super::reader::{FILLER, Number, Reader, fillers};
use super::scalar::Scalar;
use super::value::Natural;

impl<'a> Reader<'a> {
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
        let datum = if self.is_filler() { room.insert(filled()) } else { self.parsed(room) };
        match &datum.shape {
            Content::List(items) => Ok(Items::new(items, length > 0, self.notes)),
            // In YAML, this is what remains of a list or a map when its last entry is taken out.
            Content::Null if length == 0 && !self.notes.dialect.is_json => {
                Ok(Items::new(&[], false, self.notes))
            }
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
        let datum = match self.datum {
            _ if self.is_filler() => room.insert(fillers(fields.unwrap_or_default())),
            Some(list @ Datum { shape: Content::List(_), .. })
                if self.notes.dialect.is_json && fields.is_none() =>
            {
                let refusal = || self.refuse(request, &"a map, or a list of [key, value] pairs");
                room.insert(list.pairs_as_map().ok_or_else(refusal)?)
            }
            _ => self.parsed(room),
        };
        match &datum.shape {
            Content::Map(entries) => Ok(Entries::new(entries, fields, self.notes)),
            Content::Null if datum.at.is_given() && !self.notes.dialect.is_json => {
                Ok(Entries::new(&[], fields, self.notes))
            }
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
        let datum = match (self.datum, self.key) {
            (None, Some(key)) if !key.starts_with('{') => {
                return Ok(Variant::new(key, None, self.notes));
            }
            _ if self.is_filler() && !variants.is_empty() => {
                room.insert(Datum::made_up(Content::Text(variants[0].into())))
            }
            _ => self.parsed(room),
        };
        match (datum.text(), datum.entries()) {
            (Some(name), _) => Ok(Variant::new(name, None, self.notes)),
            (_, [entry]) => Ok(Variant::new(&entry.key, Some(&entry.value), self.notes)),
            _ => {
                let expected = format!("one variant of `{name}` (`{}`)", variants.join("`, `"));
                Err(self.refuse(Request::Enum(name, variants), &&*expected))
            }
        }
    }

    /// The subject, parsed if it is a key that spells out a `Some`.
    fn spelt_some<'b>(self, room: &'b mut Option<Datum>) -> Reader<'b>
    where
        'a: 'b,
    {
        let spelling = self.key.filter(|key| self.datum.is_none() && key.contains(SOME_KEY));
        let parsed = spelling.and_then(|key| (self.notes.dialect.parse_key)(key));
        match parsed.filter(|key| key.inside_some().is_some()) {
            Some(key) => Reader::new(room.insert(key), self.notes),
            None => self,
        }
    }

    /// The subject as bytes, if it is a list of them.
    fn bytes(self) -> Option<Vec<u8>> {
        let Content::List(items) = &self.datum?.shape else { return None };
        let byte = |item| match Self::new(item, self.notes).number()? {
            Scalar::Int(number) => number.try_into().ok(),
            _ => None,
        };
        items.iter().map(byte).collect()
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
    forward!(deserialize_str: deserialize_string);
    forward!(deserialize_byte_buf: deserialize_bytes);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let Some(datum) = self.datum else { return self.deserialize_str(visitor) };
        // A `Value` keeps all that it is given, so nothing in it needs a second look.
        let keeps_all = type_name::<V>() == type_name::<Natural>();
        // A `Some` is told only where the shape doesn't imply it, as not every visitor takes one.
        if matches!(datum.shape, Content::Null) || datum.inside_some().is_some() {
            match (keeps_all, self.inside_option()) {
                (false, Some(inner)) => return visitor.visit_some(inner),
                (true, Some(_)) if datum.somes > 0 => {
                    let rest = Datum { somes: datum.somes - self.opened, ..datum.clone() };
                    let spelling = rest.spelt_out().unwrap_or(rest);
                    return Reader::new(&spelling, self.notes).deserialize_map(visitor);
                }
                _ => {}
            }
        }
        match (datum.scalar(), &datum.shape) {
            (Some(Scalar::Null), _) | (_, Content::Filler) => visitor.visit_unit(),
            (Some(Scalar::Bool(flag)), _) => visitor.visit_bool(flag),
            (Some(Scalar::Int(number)), _) => Number::whole(number).visit(visitor),
            (Some(Scalar::Float(number)), _) => match self.whole(&visitor) {
                Ok(Number::Widest(number)) if keeps_all || datum.kind == Kind::U128 => {
                    visitor.visit_u128(number)
                }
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

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.text().and_then(|text| text.parse().ok()) {
            Some(letter) => visitor.visit_char(letter),
            // It was `.` or `/`. A refusal would hide the handles that follow.
            #[cfg(feature = "templates")]
            None if self.text().is_some_and(crate::handles::stand_in::is_on_trial) => {
                visitor.visit_char('.')
            }
            None => self.deserialize_str(visitor),
        }
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.bytes() {
            Some(bytes) => visitor.visit_byte_buf(bytes),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.notes.named_field.set(true);
        // Beside its fields, a struct with `flatten` may have the keys of a map.
        match (self.key.and(self.datum).and_then(Datum::scalar), self.text()) {
            (Some(Scalar::Int(number)), _) => Number::whole(number).visit(visitor),
            (Some(Scalar::Bool(flag)), _) => visitor.visit_bool(flag),
            (_, Some(text)) => visitor.visit_str(text),
            (_, None) => Err(self.refuse(Request::Name, &visitor)),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let room = &mut None;
        match self.spelt_some(room).inside_option() {
            Some(inner) => visitor.visit_some(inner),
            None => visitor.visit_none(),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.is_filler() || self.parsed(&mut None).is_nothing() {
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
