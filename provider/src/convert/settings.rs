//! Provider settings. Stack configuration and the SDKs both send all but strings as JSON text.

use mapping::Primitive;
use terraform::Number;

use crate::pulumi::Property;
use crate::shape::Shape;

/// Only the provider's own settings: the engine adds `version` and more, and the package's
/// configuration namespace is open to anything.
pub fn decode(settings: &Property, shape: &Shape) -> Property {
    Property::object(settings.entries().filter_map(|(key, value)| {
        let member = shape.member_named(key)?;
        let decoded = value.as_str().map_or_else(|| value.clone(), |text| from_text(text, &member.shape));
        Some((key.as_str(), decoded.secret_if(value.is_secret())))
    }))
}

/// Text that is not JSON stays text, for the type check to report.
pub fn from_text(text: &str, shape: &Shape) -> Property {
    match shape {
        Shape::Primitive { shown: Primitive::String, .. } => text.into(),
        Shape::Sequence { element, is_flat: true, .. } if !text.is_empty() => from_text(text, element),
        _ if text.is_empty() => zero(shape),
        Shape::Primitive { .. } if Number::parse(text).is_some_and(is_altered_by_a_float) => text.into(),
        _ => serde_json::from_str(text).map_or_else(|_| text.into(), Property::from_json),
    }
}

fn is_altered_by_a_float(number: Number) -> bool {
    Number::meant_by(number.to_f64()) != Some(number)
}

/// What Pulumi's Go bridge makes of an empty string, which existing stacks may hold.
fn zero(shape: &Shape) -> Property {
    match shape {
        Shape::Primitive { shown: Primitive::Boolean, .. } => Property::Bool(false),
        Shape::Primitive { .. } => Property::Number(0.0),
        Shape::Sequence { is_flat: false, .. } => Property::Array(Vec::new()),
        Shape::Map(_) => Property::object([]),
        Shape::Dynamic => "".into(),
        _ => Property::Null,
    }
}
