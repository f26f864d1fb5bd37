//! Keeps write-only values out of the stack. The engine stores whatever a check returns, and sends just that to the
//! calls that follow. So a check returns a placeholder, and those calls put the value back from memory.

use base::{Error, Result};

use crate::pulumi::Property;
use crate::shape::Shape;

/// The same for every value: even a hash would let a weak password be guessed, and would break a saved plan.
const PLACEHOLDER: &str = "(write-only, not stored)";

pub fn is_placeholder(value: &Property) -> bool {
    value.as_str() == Some(PLACEHOLDER)
}

/// The inputs as a stack may hold them. An unknown stays, since it may yet turn out to be null.
pub fn withheld(inputs: &Property, shape: &Shape) -> Property {
    let mut inputs = inputs.clone();
    shape.each_object(&mut inputs, &mut |members, entries| {
        for name in members.iter().filter(|member| member.write_only).filter_map(|member| member.name()) {
            if let Some(value) = entries.get_mut(name).filter(|value| !value.is_null()) {
                *value = if *value.plain() == Property::Unknown { Property::Unknown } else { PLACEHOLDER.into() };
            }
        }
    });
    inputs
}

/// Undoes [`withheld`] with the inputs that were `checked`. An input that a policy has since changed keeps its
/// placeholders, because they may no longer stand where their values did.
pub fn restored(inputs: &Property, checked: &Property, shape: &Shape) -> Property {
    let (mut restored, returned) = (inputs.clone(), withheld(checked, shape));
    for (name, input) in inputs.entries() {
        if lacks_values(input) && input.says_the_same(returned.get(name)) {
            restored.set(name, checked.get(name).clone());
        }
    }
    restored
}

pub fn lacks_values(inputs: &Property) -> bool {
    is_placeholder(inputs) || inputs.children().any(lacks_values)
}

/// With unknowns for the placeholders, so that no validator objects to what it cannot see.
pub fn with_unknowns(inputs: &Property, shape: &Shape) -> Property {
    let mut inputs = inputs.clone();
    shape.each_object(&mut inputs, &mut |_, entries| {
        entries.values_mut().filter(|value| is_placeholder(value)).for_each(|value| *value = Property::Unknown);
    });
    inputs
}

/// A provider would take a missing value for one that the program has removed, and might clear a password.
pub fn require_values(inputs: &Property) -> Result<()> {
    let Some((name, _)) = inputs.entries().find(|(_, input)| lacks_values(input)) else { return Ok(()) };
    Err(Error::input(format!(
        "this change needs the write-only value in `{name}`, but `ignoreChanges` or a policy has put the stack's \
         placeholder in its place"
    ))
    .remedy("nothing was changed. Take it out of `ignoreChanges`: a write-only value alone never causes an update"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::testing::{Server, property, secret};

    #[test]
    fn a_value_is_withheld_and_comes_back() {
        let (shape, checked) = (Server::new().shape, property(json!({"zone": "a", "tokenWo": secret(json!("t"))})));
        let stored = withheld(&checked, &shape);
        assert_eq!(stored, property(json!({"zone": "a", "tokenWo": PLACEHOLDER})));
        assert!(require_values(&stored).unwrap_err().message.contains("`tokenWo`"));
        assert_eq!(restored(&stored, &checked, &shape), checked);
        assert_eq!(restored(&stored, &Property::Null, &shape), stored);
    }

    #[test]
    fn null_and_unknown_stay_and_a_placeholder_never_reaches_the_provider() {
        let server = Server::new();
        for value in [json!(null), json!("?")] {
            let inputs = property(json!({"tokenWo": value}));
            assert_eq!(withheld(&inputs, &server.shape), inputs);
        }
        assert!(server.config(json!({"zone": "a", "tokenWo": PLACEHOLDER})).get("token_wo").is_null());
    }
}
