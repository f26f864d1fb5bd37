//! The proposed new state: the configuration, with what the provider computed earlier filled in.

use terraform::Value;

use crate::shape::{Form, Member, Shape};

pub fn proposed(prior: &Value, config: &Value, shape: &Shape) -> Value {
    match shape {
        _ if matches!(config, Value::Null | Value::Unknown) => config.clone(),
        Shape::Object(_) => {
            shape.object(|member| proposed_member(prior.get(&member.terraform), config.get(&member.terraform), member))
        }
        Shape::Sequence { element, is_set: true, .. } => {
            let mut unused: Vec<&Value> = prior.items().iter().collect();
            let merge = |config| {
                let partner = unused.iter().position(|prior| could_come_from(prior, config, element));
                proposed(partner.map_or(&Value::Null, |index| unused.remove(index)), config, element)
            };
            Value::Set(config.ordered_items().into_iter().map(merge).collect())
        }
        Shape::Sequence { element, .. } => {
            let items = config.items().iter().enumerate();
            Value::List(items.map(|(index, config)| proposed(prior.item(index), config, element)).collect())
        }
        Shape::Map(element) => Value::Map(
            config.keys().map(|key| (key.clone(), proposed(prior.get(key), config.get(key), element))).collect(),
        ),
        _ => config.clone(),
    }
}

fn proposed_member(prior: &Value, config: &Value, member: &Member) -> Value {
    if member.write_only {
        Value::Null
    } else if member.computed && config.is_null() {
        let was_removed = member.form == Form::Nested && member.is_input && was_configured(prior, &member.shape);
        if was_removed { Value::Null } else { prior.clone() }
    } else if member.form == Form::Attribute {
        config.clone()
    } else {
        proposed(prior, config, &member.shape)
    }
}

/// Whether it holds something that only a configuration can have put there.
fn was_configured(prior: &Value, shape: &Shape) -> bool {
    match shape {
        Shape::Sequence { element, .. } => prior.items().iter().any(|item| was_configured(item, element)),
        Shape::Map(element) => prior.keys().any(|key| was_configured(prior.get(key), element)),
        _ => shape.parts(prior).filter(|(_, part)| !part.is_null()).any(|(member, part)| {
            !member.computed || member.form == Form::Nested && was_configured(part, &member.shape)
        }),
    }
}

/// Whether a prior element of a set differs from a configured one only in what the provider computed.
/// This follows Terraform to the letter, since providers are tested against its pairing.
fn could_come_from(prior: &Value, config: &Value, shape: &Shape) -> bool {
    match shape {
        Shape::Sequence { is_set: true, .. } => prior.same(config),
        Shape::Sequence { element, .. } => prior.items().iter().enumerate().all(|(index, item)| {
            config.items().get(index).is_some_and(|config| could_come_from(item, config, element))
        }),
        Shape::Map(element) => prior.keys().all(|key| could_come_from(prior.get(key), config.get(key), element)),
        _ if prior.is_null() => true,
        _ if config.is_null() => false,
        _ => shape.parts(prior).all(|(member, prior)| {
            let config = config.get(&member.terraform);
            match member.form {
                Form::Attribute if !matches!(member.shape, Shape::Sequence { is_set: true, .. }) => {
                    member.computed && config.is_null() || prior.same(config)
                }
                _ => could_come_from(prior, config, &member.shape),
            }
        }),
    }
}
