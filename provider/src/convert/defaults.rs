//! The values that the mapping gives to unset inputs.

use super::settings;
use crate::pulumi::Property;
use crate::shape::Shape;

/// The key under which checked inputs list those that the program did not write, as with Pulumi's Go bridge.
pub const GENERATED: &str = "__defaults";

pub fn fill_defaults(inputs: &mut Property, shape: &Shape, environment: &impl Fn(&str) -> Option<String>) {
    shape.each_object(inputs, &mut |members, entries| {
        for member in members.iter().filter(|member| member.is_input) {
            let Some((name, default)) =
                member.field.as_ref().and_then(|field| Some((&field.name, field.default.as_ref()?)))
            else {
                continue;
            };
            if entries.get(name).is_none_or(Property::is_null) {
                let text = default.env.iter().filter_map(|name| environment(name)).find(|text| !text.is_empty());
                let value = text.map(|text| settings::from_text(&text, &member.shape));
                entries.extend(
                    value.or_else(|| default.value.clone().map(Property::from_json)).map(|value| (name.clone(), value)),
                );
            }
        }
    });
}

/// `ignoreChanges` can bring an earlier check's lists into new inputs.
pub fn forget_generated(inputs: &mut Property, shape: &Shape) {
    shape.each_object(inputs, &mut |_, entries| _ = entries.remove(GENERATED));
}

/// The top-level inputs that the program did not write.
pub fn generated_names(inputs: &Property) -> impl Iterator<Item = &str> {
    inputs.get(GENERATED).items().iter().filter_map(Property::as_str)
}

/// Gives an unset input the value that was generated for it earlier, at any depth. The Go bridge generates any
/// input, with code that we do not have, and a lost value could replace the resource.
pub fn keep_generated(inputs: &mut Property, old: &Property, shape: &Shape) {
    match (inputs, shape) {
        (Property::Secret(inner), _) => keep_generated(inner, old, shape),
        (Property::Array(items), Shape::Sequence { element, .. }) if !shape.flattens_arrays() => {
            items.iter_mut().zip(old.items()).for_each(|(item, old)| keep_generated(item, old, element));
        }
        (only, Shape::Sequence { element, .. }) => keep_generated(only, old, element),
        (Property::Object(entries), Shape::Map(element)) => {
            entries.iter_mut().for_each(|(key, value)| keep_generated(value, old.get(key), element));
        }
        (Property::Object(entries), Shape::Object(_)) => {
            for (name, value) in entries.iter_mut() {
                if let Some(member) = shape.member_named(name) {
                    keep_generated(value, old.get(name), &member.shape);
                }
            }
            let is_kept = |name: &&str| {
                let is_input = shape.member_named(name).is_some_and(|member| member.is_input);
                is_input && !old.get(name).is_null() && entries.get(*name).is_none_or(Property::is_null)
            };
            let kept: Vec<&str> = generated_names(old).filter(is_kept).collect();
            entries
                .extend(kept.iter().map(|name| ((*name).to_owned(), old.get(name).clone().secret_if(old.is_secret()))));
            if !kept.is_empty() {
                entries.insert(GENERATED.into(), Property::Array(kept.into_iter().map(Property::from).collect()));
            }
        }
        _ => {}
    }
}
