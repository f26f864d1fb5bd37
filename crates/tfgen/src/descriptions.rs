//! Puts the descriptions of `bridgegen.toml` and our own notes in place, after upstream's docs have had their turn.

use model::{Package, Property, Shape, Token};

use crate::draft::Draft;
use crate::members::MemberKind;

const WRITE_ONLY: &str = "**Write-only:** the provider never returns this value.";

pub struct Description {
    kind: MemberKind,
    member: Token,
    /// The nested type that has the property, unless the member itself has it.
    nested: Option<Token>,
    property: Option<String>,
    text: Option<String>,
    is_write_only: bool,
}

pub fn chosen(drafts: &[Draft<'_>]) -> Vec<Description> {
    let mut found = Vec::new();
    for draft in drafts {
        let (kind, member) = (draft.placed.member.kind, &draft.placed.token);
        let mut add =
            |nested: Option<&Token>, property: Option<&String>, text: Option<&String>, is_write_only: bool| {
                if text.is_some() || is_write_only {
                    let (member, nested, property, text) =
                        (member.clone(), nested.cloned(), property.cloned(), text.cloned());
                    found.push(Description { kind, member, nested, property, text, is_write_only });
                }
            };
        add(None, None, draft.placed.member.chosen.description.as_ref(), false);
        for object in &draft.objects {
            for slot in &object.slots {
                let is_write_only = slot.source.flags.write_only && !object.is_shared;
                add(object.token.as_ref(), Some(&slot.name), slot.choice(|c| &c.description), is_write_only);
            }
        }
    }
    found
}

impl Description {
    pub fn apply(self, package: &mut Package) {
        let Some(place) = self.place(package) else { return };
        let text = self.text.as_deref().unwrap_or(place);
        *place =
            if self.is_write_only { format!("{WRITE_ONLY}\n\n{text}").trim_end().to_owned() } else { text.to_owned() };
    }

    fn place<'p>(&self, package: &'p mut Package) -> Option<&'p mut String> {
        let (own, properties): (Option<&mut String>, &mut Vec<Property>) = match (&self.nested, self.kind) {
            (Some(token), _) => match &mut package.types.get_mut(token)?.shape {
                Shape::Object(object) => (None, &mut object.properties),
                Shape::Enum(_) => return None,
            },
            (None, MemberKind::Config) => (None, &mut package.config),
            (None, MemberKind::Provider) => (Some(&mut package.provider.description), &mut package.provider.properties),
            (None, MemberKind::Resource) => package
                .resources
                .get_mut(&self.member)
                .map(|found| (Some(&mut found.description), &mut found.properties))?,
            (None, MemberKind::DataSource | MemberKind::Function) => {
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
