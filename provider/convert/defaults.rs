//! The values that the mapping gives to unset inputs.

use super::settings;
use crate::provider::pulumi::Property;
use crate::provider::shape::Shape;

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
