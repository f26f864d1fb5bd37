//! A view as one list and one string, which costs no allocation for each of its fields.

use std::fmt::Error;
use std::ops::Range;

use serde::ser::{Impossible, SerializeMap, SerializeSeq, SerializeStruct};
use serde::{Serialize, Serializer};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Null,
    Bool(bool),
    Text,
    Number,
    List,
    Object,
}

/// What a list or an object holds follows it directly.
struct Entry {
    key: Range<usize>,
    text: Range<usize>,
    kind: Kind,
    /// The position after all that it holds.
    end: usize,
}

#[derive(Default)]
pub struct View {
    entries: Vec<Entry>,
    text: String,
    next_key: Range<usize>,
}

/// A list or an object that is being filled.
pub struct Open<'a> {
    view: &'a mut View,
    position: usize,
}

impl View {
    /// The whole is then at position 0. Fails for what views seldom have, such as fractions and tuples.
    pub fn load(&mut self, value: &impl Serialize) -> Result<(), Error> {
        self.entries.clear();
        self.text.clear();
        value.serialize(self)
    }

    pub fn size(&self) -> usize {
        self.text.len()
    }

    pub fn kind(&self, position: usize) -> Kind {
        self.entries[position].kind
    }

    pub fn text(&self, position: usize) -> &str {
        &self.text[self.entries[position].text.clone()]
    }

    pub fn children(&self, position: usize) -> impl Iterator<Item = usize> {
        let end = self.entries[position].end;
        let inside = move |child: usize| (child < end).then_some(child);
        std::iter::successors(inside(position + 1), move |&child| inside(self.entries[child].end))
    }

    pub fn field(&self, position: usize, name: &str) -> Option<usize> {
        self.children(position).find(|&child| self.text.as_bytes()[self.entries[child].key.clone()] == *name.as_bytes())
    }

    fn store(&mut self, text: &str) -> Range<usize> {
        self.text.push_str(text);
        self.text.len() - text.len()..self.text.len()
    }

    fn push(&mut self, kind: Kind, text: &str) -> Result<(), Error> {
        let (key, text) = (std::mem::take(&mut self.next_key), self.store(text));
        self.entries.push(Entry { key, text, kind, end: self.entries.len() + 1 });
        Ok(())
    }

    fn open(&mut self, kind: Kind) -> Result<Open<'_>, Error> {
        self.push(kind, "")?;
        Ok(Open { position: self.entries.len() - 1, view: self })
    }
}

impl Open<'_> {
    fn close(self) -> Result<(), Error> {
        self.view.entries[self.position].end = self.view.entries.len();
        Ok(())
    }
}

macro_rules! whole_numbers {
    ($($method:ident: $number:ty),*) => {
        $(fn $method(self, number: $number) -> Result<(), Error> {
            self.push(Kind::Number, &number.to_string())
        })*
    };
}

macro_rules! refused {
    ($($method:ident($($parameter:ty),*) -> $result:ty;)*) => {
        $(fn $method(self, $(_: $parameter),*) -> Result<$result, Error> {
            Err(Error)
        })*
    };
}

type Name = &'static str;
type Never = Impossible<(), Error>;

impl<'a> Serializer for &'a mut View {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Open<'a>;
    type SerializeMap = Open<'a>;
    type SerializeStruct = Open<'a>;
    type SerializeTuple = Never;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeStructVariant = Never;

    whole_numbers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    whole_numbers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);

    refused! {
        serialize_f32(f32) -> ();
        serialize_f64(f64) -> ();
        serialize_char(char) -> ();
        serialize_bytes(&[u8]) -> ();
        serialize_unit_struct(Name) -> ();
        serialize_unit_variant(Name, u32, Name) -> ();
        serialize_tuple(usize) -> Never;
        serialize_tuple_struct(Name, usize) -> Never;
        serialize_tuple_variant(Name, u32, Name, usize) -> Never;
        serialize_struct_variant(Name, u32, Name, usize) -> Never;
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: Name, _: u32, _: Name, _: &T) -> Result<(), Error> {
        Err(Error)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_none(self) -> Result<(), Error> {
        self.push(Kind::Null, "")
    }

    fn serialize_unit(self) -> Result<(), Error> {
        self.push(Kind::Null, "")
    }

    fn serialize_bool(self, value: bool) -> Result<(), Error> {
        self.push(Kind::Bool(value), if value { "true" } else { "false" })
    }

    fn serialize_str(self, text: &str) -> Result<(), Error> {
        self.push(Kind::Text, text)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Open<'a>, Error> {
        self.open(Kind::List)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Open<'a>, Error> {
        self.open(Kind::Object)
    }

    fn serialize_struct(self, _: Name, _: usize) -> Result<Open<'a>, Error> {
        self.open(Kind::Object)
    }
}

impl SerializeSeq for Open<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        value.serialize(&mut *self.view)
    }

    fn end(self) -> Result<(), Error> {
        self.close()
    }
}

impl SerializeStruct for Open<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: Name, value: &T) -> Result<(), Error> {
        self.view.next_key = self.view.store(key);
        value.serialize(&mut *self.view)
    }

    fn end(self) -> Result<(), Error> {
        self.close()
    }
}

impl SerializeMap for Open<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        key.serialize(&mut *self.view)?;
        self.view.next_key = self.view.entries.pop().filter(|entry| entry.kind == Kind::Text).ok_or(Error)?.text;
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        value.serialize(&mut *self.view)
    }

    fn end(self) -> Result<(), Error> {
        self.close()
    }
}
