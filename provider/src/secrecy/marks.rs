//! Which values are secret: those that the schema says, and the outputs of secret inputs.

use crate::pulumi::Property;
use crate::shape::Shape;

/// The SDKs mark only top-level inputs, and the engine stores whatever a check returns.
pub fn mark_sensitive(inputs: &mut Property, shape: &Shape) {
    shape.each_object(inputs, &mut |members, entries| {
        for member in members.iter().filter(|member| member.is_secret) {
            if let Some(value) = member.name().and_then(|name| entries.get_mut(name)) {
                value.make_secret();
            }
        }
    });
}

/// Makes secret what is secret in `source`. An array is marked whole, as its order may differ.
pub fn copy_marks(target: &mut Property, source: &Property, shape: &Shape) {
    if source.has_secrets() {
        copy(target, &chosen_marks(source, shape));
    }
}

/// Without the sensitive members. Those are marked wherever they move, so they need not make a whole array secret.
pub fn chosen_marks(source: &Property, shape: &Shape) -> Property {
    let mut chosen = source.clone();
    shape.each_object(&mut chosen, &mut |members, entries| {
        members.iter().filter(|member| member.is_secret).filter_map(|member| member.name()).for_each(|name| {
            entries.remove(name);
        });
    });
    chosen
}

fn copy(target: &mut Property, source: &Property) {
    match (target, source) {
        (Property::Object(entries), Property::Object(_)) => {
            entries.iter_mut().for_each(|(key, value)| copy(value, source.get(key)));
        }
        (target, _) if source.has_secrets() => target.make_secret(),
        _ => {}
    }
}
