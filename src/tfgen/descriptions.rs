//! Puts the descriptions of `bridgegen.toml` in place, after upstream's docs have had their turn.

use super::draft::Draft;
use super::members::Kind;
use crate::model::{Package, Property, Shape, Token};

pub struct Description {
    kind: Kind,
    member: Token,
    /// The nested type that has the property, unless the member itself has it.
    nested: Option<Token>,
    property: Option<String>,
    text: String,
}

pub fn chosen(drafts: &[Draft<'_>]) -> Vec<Description> {
    let mut found = Vec::new();
    for draft in drafts {
        let (kind, member) = (draft.placed.member.kind, &draft.placed.token);
        let mut add = |nested: Option<&Token>, property: Option<&String>, text: &String| {
            found.push(Description {
                kind,
                member: member.clone(),
                nested: nested.cloned(),
                property: property.cloned(),
                text: text.clone(),
            });
        };
        draft.placed.member.chosen.description.iter().for_each(|text| add(None, None, text));
        for object in &draft.objects {
            for slot in &object.slots {
                slot.choice(|c| &c.description)
                    .into_iter()
                    .for_each(|text| add(object.token.as_ref(), Some(&slot.name), text));
            }
        }
    }
    found
}

impl Description {
    pub fn apply(self, package: &mut Package) {
        if let Some(place) = self.place(package) {
            *place = self.text;
        }
    }

    fn place<'p>(&self, package: &'p mut Package) -> Option<&'p mut String> {
        let (own, properties): (Option<&mut String>, &mut Vec<Property>) = match (&self.nested, self.kind) {
            (Some(token), _) => match &mut package.types.get_mut(token)?.shape {
                Shape::Object(object) => (None, &mut object.properties),
                Shape::Enum(_) => return None,
            },
            (None, Kind::Config) => (None, &mut package.config),
            (None, Kind::Provider) => (Some(&mut package.provider.description), &mut package.provider.properties),
            (None, Kind::Resource) => package
                .resources
                .get_mut(&self.member)
                .map(|found| (Some(&mut found.description), &mut found.properties))?,
            (None, Kind::DataSource | Kind::Function) => {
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
