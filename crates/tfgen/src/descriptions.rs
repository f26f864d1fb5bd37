//! Puts the descriptions of `bridgegen.toml` and our own notes in place, after upstream's docs have had their turn.

use model::{MemberKind, Package, Property, Shape, Token};

use crate::draft::Draft;
use crate::notes;

pub struct Description {
    kind: MemberKind,
    member: Token,
    /// The nested type that has the property, unless the member itself has it.
    nested: Option<Token>,
    property: Option<String>,
    text: Option<String>,
    /// Goes before the text.
    note: Option<String>,
}

pub fn chosen(drafts: &[Draft<'_>]) -> Vec<Description> {
    let mut found = Vec::new();
    for draft in drafts {
        let (kind, member) = (draft.placed.member.kind, &draft.placed.token);
        let mut add =
            |nested: Option<&Token>, property: Option<&String>, text: Option<&String>, note: Option<String>| {
                if text.is_some() || note.is_some() {
                    let (member, nested, property, text) =
                        (member.clone(), nested.cloned(), property.cloned(), text.cloned());
                    found.push(Description { kind, member, nested, property, text, note });
                }
            };
        add(None, None, draft.placed.member.chosen.description.as_ref(), notes::on_kind(kind).map(str::to_owned));
        for object in &draft.objects {
            for slot in &object.slots {
                let is_write_only = slot.source.flags.write_only && !object.is_shared;
                let note = is_write_only.then(|| notes::on_write_only(slot, &object.slots));
                add(object.token.as_ref(), Some(&slot.name), slot.choice(|c| &c.description), note);
            }
        }
    }
    found
}

impl Description {
    pub fn apply(self, package: &mut Package) {
        let Some(place) = self.place(package) else { return };
        let text = self.text.as_deref().unwrap_or(place);
        *place = self.note.map_or_else(|| text.to_owned(), |note| format!("{note}\n\n{text}").trim_end().to_owned());
    }

    fn place<'p>(&self, package: &'p mut Package) -> Option<&'p mut String> {
        let (own, properties): (Option<&mut String>, &mut Vec<Property>) = match (&self.nested, self.kind) {
            (Some(token), _) => match &mut package.types.get_mut(token)?.shape {
                Shape::Object(object) => (None, &mut object.properties),
                Shape::Enum(_) => return None,
            },
            (None, MemberKind::Config) => (None, &mut package.config),
            (None, MemberKind::Provider) => (Some(&mut package.provider.description), &mut package.provider.properties),
            (None, kind) if kind.is_declared() => package
                .resources
                .get_mut(&self.member)
                .map(|found| (Some(&mut found.description), &mut found.properties))?,
            (None, _) => {
                let function = package.functions.get_mut(&self.member)?;
                if self.property.is_none() {
                    return Some(&mut function.description);
                }
                (None, function.properties_mut())
            }
        };
        let Some(name) = &self.property else { return own };
        properties.iter_mut().find(|property| property.name == *name).map(|property| &mut property.description)
    }
}
