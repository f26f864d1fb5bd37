//! Terraform has no named types, so providers copy a block wherever it is used, and unroll a recursive one to a fixed
//! depth. This finds such copies.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};
use std::mem::discriminant;

use foldhash::HashSet;

use crate::tree::{SchemaField, find};

/// Go writes some 20 kB for a type, and compiles a module at once. Beyond this, one member's equal blocks share a type.
pub const MOST_TYPES: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Equals {
    KeptApart,
    Shared,
}

/// Equal for two objects of one name whose fields differ in nothing but their descriptions, at any depth.
pub struct Shape<'a>(pub &'a SchemaField<'a>);

impl<'a> Shape<'a> {
    fn fields(&self) -> impl Iterator<Item = impl Hash + Eq + use<'a>> + use<'a> {
        self.0.children().iter().map(|field| {
            let ty = (&field.layers, field.at_most_one, discriminant(&field.leaf), field.signs.fraction);
            (ty, field.flags, field.deprecation.is_some(), Shape(field))
        })
    }
}

impl PartialEq for Shape<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.terraform == other.0.terraform && self.fields().eq(other.fields())
    }
}

impl Eq for Shape<'_> {}

impl Hash for Shape<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.terraform.hash(state);
        self.fields().for_each(|field| field.hash(state));
    }
}

/// The paths of a member's objects that take the type of an earlier one, unless they are given a name.
pub fn copies<'f>(member: &'f [SchemaField<'f>]) -> HashSet<Vec<&'f str>> {
    copies_with(Equals::KeptApart, member).or_else(|| copies_with(Equals::Shared, member)).unwrap_or_default()
}

/// The walk of `Draft::add_objects`, with which it must agree: a draft needs the answers that this is called to ask for.
/// `None` if equals kept apart are too many.
fn copies_with<'f>(equals: Equals, member: &'f [SchemaField<'f>]) -> Option<HashSet<Vec<&'f str>>> {
    let (mut copies, mut shapes) = (HashSet::default(), HashSet::default());
    let mut recursive: Vec<&SchemaField<'_>> = Vec::new();
    let (mut waiting, mut types) = (VecDeque::from([(Vec::new(), member)]), 1);
    while let Some((parent, fields)) = waiting.pop_front() {
        for object in fields.iter().filter(|field| field.is_object()) {
            let path = [&parent[..], &[object.terraform.as_ref()]].concat();
            let is_unrolled = recursive.iter().any(|original| is_unrolled_copy(object, original));
            if is_unrolled || equals == Equals::Shared && !shapes.insert(Shape(object)) {
                copies.insert(path);
            } else {
                recursive.extend(is_recursive(object).then_some(object));
                waiting.push_back((path, object.children()));
                types += 1;
            }
        }
        if equals == Equals::KeptApart && types > MOST_TYPES {
            return None;
        }
    }
    Some(copies)
}

/// Whether a copy of this object lies somewhere inside it.
pub fn is_recursive(object: &SchemaField<'_>) -> bool {
    any_below(object, &|inner| is_unrolled_copy(inner, object))
}

/// Whether `copy` is `original` again, with at most the fields missing that would lead a level deeper.
pub fn is_unrolled_copy(copy: &SchemaField<'_>, original: &SchemaField<'_>) -> bool {
    copy.terraform == original.terraform && fits(copy, original, &mut Vec::new(), true)
}

/// Whether the type of `original` can hold every value of `other`.
pub fn can_stand_for(original: &SchemaField<'_>, other: &SchemaField<'_>) -> bool {
    fits(other, original, &mut Vec::new(), false)
}

fn fits<'f>(copy: &SchemaField<'_>, original: &'f SchemaField<'_>, above: &mut Vec<&'f str>, only_cut: bool) -> bool {
    above.push(&original.terraform);
    let is_above = |inner: &SchemaField<'_>| inner.is_object() && above.contains(&inner.terraform.as_ref());
    let may_lack = |field: &SchemaField<'_>| {
        !field.flags.required && (!only_cut || is_above(field) || any_below(field, &is_above))
    };
    let same = copy.is_object()
        && original.children().iter().all(|field| find(copy.children(), &field.terraform).is_some() || may_lack(field))
        && copy.children().iter().all(|field| {
            find(original.children(), &field.terraform).is_some_and(|other| {
                (&field.layers, field.flags, field.at_most_one) == (&other.layers, other.flags, other.at_most_one)
                    && discriminant(&field.leaf) == discriminant(&other.leaf)
                    && (!field.is_object() || fits(field, other, above, only_cut))
            })
        });
    above.pop();
    same
}

fn any_below(field: &SchemaField<'_>, test: &impl Fn(&SchemaField<'_>) -> bool) -> bool {
    field.children().iter().any(|child| test(child) || any_below(child, test))
}
