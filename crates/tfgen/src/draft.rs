//! One member's objects and their properties, with everything decided but the names of nested types.

use std::collections::BTreeSet;

use base::Result;
use base::suggest::nearest;
use foldhash::HashMap;
use model::{MemberKind, Token};

use crate::enums::Enums;
use crate::findings::Findings;
use crate::fold::{Equals, MOST_TYPES, Shape};
use crate::slot::{Slot, Slots};
use crate::tokens::Placed;
use crate::tree::SchemaField;
use crate::{Inputs, fold, property_names, special, tree};

pub struct Draft<'a> {
    pub placed: Placed<'a>,
    /// The member itself comes first, and every object comes after its parent.
    pub objects: Vec<Object<'a>>,
    /// The attribute that gives a resource its Pulumi ID.
    pub id: Option<&'a str>,
}

pub struct Object<'a> {
    /// The object and the slot that hold it; none for the member itself.
    pub parent: Option<(usize, usize)>,
    pub slots: Vec<Slot<'a>>,
    /// Given by the type naming pass.
    pub token: Option<Token>,
    /// An object elsewhere has the same token and defines the type.
    pub is_shared: bool,
}

/// The objects whose holders have each type name, in an override or in the lock file.
type ByTypeName<'a> = HashMap<&'a str, Vec<usize>>;

impl<'a> Draft<'a> {
    pub fn new(placed: Placed<'a>, inputs: &'a Inputs<'a>, enums: &'a Enums) -> Result<(Self, Findings)> {
        let id = special::id_attribute(&placed, inputs)?;
        let mut draft = Self { placed, objects: Vec::new(), id };
        let mut findings = Findings::default();
        draft.add_objects(Equals::KeptApart, inputs, enums, &mut findings)?;
        if draft.objects.len() > MOST_TYPES {
            draft.objects.clear();
            findings = Findings { shared_types: vec![draft.placed.member.subject("")], ..Findings::default() };
            findings.known.extend(draft.placed.locked.map(|_| draft.placed.member.subject("")));
            draft.add_objects(Equals::Shared, inputs, enums, &mut findings)?;
        }
        draft.check_overrides_match(inputs)?;
        let is_repeat = draft.placed.twin_of.is_some() || draft.placed.member.kind == MemberKind::Config;
        Ok((draft, if is_repeat { Findings::default() } else { findings }))
    }

    /// The slot that holds a nested object.
    pub fn holder(&self, object: usize) -> Option<&Slot<'a>> {
        self.objects[object].parent.map(|(parent, slot)| &self.objects[parent].slots[slot])
    }

    /// Whether some of its blocks take the type of another.
    pub fn shares_types(&self) -> bool {
        let slots = self.objects.iter().flat_map(|object| &object.slots);
        slots.filter(|slot| slot.child.is_some()).count() >= self.objects.len()
    }

    /// Breadth first, so that a shared type has its shortest name. Gives up if equals kept apart are too many.
    fn add_objects(
        &mut self,
        equals: Equals,
        inputs: &'a Inputs<'a>,
        enums: &'a Enums,
        findings: &mut Findings,
    ) -> Result<()> {
        let (mut recursive, mut named, mut shapes) = (Vec::new(), ByTypeName::default(), HashMap::default());
        let mut next = self.add_object(None, inputs, enums, findings)?;
        while next < self.objects.len() && (equals == Equals::Shared || self.objects.len() <= MOST_TYPES) {
            for index in 0..self.objects[next].slots.len() {
                let slot = &self.objects[next].slots[index];
                if !slot.source.is_object() {
                    continue;
                }
                let equal = || shapes.get(&Shape(slot.source)).copied().filter(|_| slot.type_name().is_none());
                let child = if let Some(original) = self.original_of(slot, &recursive, &named).or_else(equal) {
                    if recursive.contains(&original) {
                        findings.folded.push(self.placed.member.subject(&slot.path));
                        findings.known.extend(slot.locked.map(|_| self.placed.member.subject(&slot.path)));
                    }
                    original
                } else {
                    let object = self.objects.len();
                    recursive.extend(fold::is_recursive(slot.source).then_some(object));
                    for name in slot.chosen_type_name().into_iter().chain(slot.locked_type_name()) {
                        named.entry(name).or_default().push(object);
                    }
                    if equals == Equals::Shared {
                        shapes.entry(Shape(slot.source)).or_insert(object);
                    }
                    self.add_object(Some((next, index)), inputs, enums, findings)?
                };
                self.objects[next].slots[index].child = Some(child);
            }
            next += 1;
        }
        Ok(())
    }

    fn add_object(
        &mut self,
        parent: Option<(usize, usize)>,
        inputs: &'a Inputs<'a>,
        enums: &'a Enums,
        findings: &mut Findings,
    ) -> Result<usize> {
        let holder = parent.map(|(parent, slot)| &self.objects[parent].slots[slot]);
        let fields: &'a [SchemaField<'a>] =
            holder.map_or(&self.placed.member.fields, |holder| holder.source.children());
        let maker = Slots {
            placed: &self.placed,
            inputs,
            enums,
            id: self.id,
            parent: holder.map_or("", |holder| &holder.path),
        };
        let mut slots = Vec::with_capacity(fields.len());
        for field in fields {
            slots.extend(maker.slot(field, findings)?);
        }
        property_names::assign(&mut slots, fields, &maker, findings)?;
        self.objects.push(Object { parent, slots, token: None, is_shared: false });
        Ok(self.objects.len() - 1)
    }

    /// The earlier object whose type this slot takes instead of having its own.
    fn original_of(&self, slot: &Slot<'a>, recursive: &[usize], named: &ByTypeName<'_>) -> Option<usize> {
        let held = |object: usize| Some((object, self.holder(object)?));
        let Some(name) = slot.type_name() else {
            return recursive
                .iter()
                .copied()
                .filter_map(held)
                .find(|(_, holder)| fold::is_unrolled_copy(slot.source, holder.source))
                .map(|(object, _)| object);
        };
        let answers_to = |holder: &Slot<'_>| {
            holder.type_name() == Some(name)
                || slot.chosen_type_name().is_none() && holder.locked_type_name() == Some(name)
        };
        let mut namesakes = named.get(name)?.iter().copied().filter_map(held).filter(|(_, holder)| answers_to(holder));
        namesakes.find(|(_, holder)| fold::can_stand_for(holder.source, slot.source)).map(|(object, _)| object)
    }

    fn check_overrides_match(&self, inputs: &Inputs<'_>) -> Result<()> {
        let member = self.placed.member;
        if member.chosen.fields.is_empty() || member.kind == MemberKind::Config {
            return Ok(());
        }
        let paths_of = |object: usize| {
            let (parent, fields) =
                self.holder(object).map_or(("", &member.fields[..]), |holder| (&holder.path, holder.source.children()));
            fields.iter().map(move |field| tree::path(parent, &field.terraform))
        };
        let paths: BTreeSet<String> = (0..self.objects.len()).flat_map(paths_of).collect();
        let Some(path) = member.chosen.fields.keys().find(|path| !paths.contains(*path)) else { return Ok(()) };
        let slots = self.objects.iter().flat_map(|object| &object.slots);
        let mut folds = slots
            .filter_map(|slot| Some((slot, self.holder(slot.child?)?)))
            .filter(|(slot, original)| slot.path != original.path);
        let remedy = match folds
            .find_map(|(slot, original)| Some((slot, original, path.strip_prefix(&slot.path)?.strip_prefix('.')?)))
        {
            Some((slot, original, rest)) => {
                format!("`{}` has the type of `{}`, so override `{}.{rest}`", slot.path, original.path, original.path)
            }
            None => nearest(path, paths.iter().map(String::as_str)),
        };
        Err(member
            .fault(inputs.config, &["fields", path], format!("{} has no field `{path}`", member.subject("")))
            .remedy(remedy))
    }
}
