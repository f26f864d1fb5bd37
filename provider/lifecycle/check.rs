//! Check: completes a resource's inputs with defaults and a name, and validates them.

use std::hash::{BuildHasher, RandomState};

use sha2::{Digest, Sha256};

use super::resource::Resource;
use super::{Checked, environment};
use crate::error::Result;
use crate::mapping::AutoName;
use crate::provider::convert::{GENERATED, Problem, fill_defaults, forget_generated, secrets, to_config};
use crate::provider::pulumi::{Property, Urn};
use crate::provider::shape::Shape;
use crate::terraform::{Diagnostic, Step};

/// The engine's `autonaming` setting, for one resource.
pub enum Naming {
    /// With a seed, unless the engine is too old to send one.
    Random(Vec<u8>),
    Given(String),
    Disabled,
}

impl Resource<'_> {
    pub async fn check(&self, old_inputs: &Property, mut inputs: Property, naming: &Naming) -> Result<Checked> {
        let shape = &self.kind.shape;
        forget_generated(&mut inputs, shape);
        fill_defaults(&mut inputs, shape, &environment);
        let named = with_names(&inputs, old_inputs, shape, self.urn, naming);
        let (mut values, mut problems) = match named {
            Ok(named) => (named, Vec::new()),
            Err(problem) => (inputs.clone(), vec![problem]),
        };
        secrets::mark_sensitive(&mut inputs, shape);
        secrets::mark_sensitive(&mut values, shape);
        self.engine.masker.learn(&values);
        if !problems.is_empty() {
            return Ok(Checked { values, problems });
        }

        let mut diagnostics;
        (problems, diagnostics) = self.validate(&values).await?;
        // A name of ours may conflict with what the program wrote, such as a prefix for the name.
        let errors = |diagnostics: &[Diagnostic]| diagnostics.iter().filter(|found| found.is_error).count();
        if errors(&diagnostics) > 0 && values != inputs {
            let (unnamed_problems, unnamed) = self.validate(&inputs).await?;
            if unnamed_problems.is_empty() && errors(&unnamed) == 0 {
                (values, diagnostics) = (inputs, unnamed);
            }
        }
        problems.extend(self.reporter().problems(diagnostics).await);
        Ok(Checked { values, problems })
    }

    /// Our own objections, or else the provider's.
    async fn validate(&self, inputs: &Property) -> Result<(Vec<Problem>, Vec<Diagnostic>)> {
        let converted = to_config(inputs, &self.kind.shape);
        match converted.problems() {
            none if none.is_empty() => {
                Ok((none, self.provider.validate_resource(&self.kind.subject, &converted.config).await?))
            }
            problems => Ok((problems, Vec::new())),
        }
    }
}

/// The engine sends no old inputs for a new resource or a replacement, which thus get a new name.
fn with_names(
    inputs: &Property,
    old: &Property,
    shape: &Shape,
    urn: Urn<'_>,
    naming: &Naming,
) -> Result<Property, Problem> {
    let (mut named, mut generated) = (inputs.clone(), Vec::new());
    for member in shape.members().iter().filter(|member| member.is_input) {
        let Some((key, rule)) = member.field.as_ref().and_then(|field| Some((&field.name, field.auto_name.as_ref()?)))
        else {
            continue;
        };
        let problem = |reason| Problem { path: vec![Step::Key(key.clone())], reason };
        let exists = old.entries().next().is_some();
        let name = match naming {
            _ if !inputs.get(key).is_null() => continue,
            _ if old.get(key).as_str().is_some() => old.get(key).clone(),
            // It has done without a name so far, and giving it one could replace it.
            _ if exists && !member.required => continue,
            Naming::Disabled if member.required => {
                return Err(problem("this property is required, since automatic naming is disabled".into()));
            }
            Naming::Disabled => continue,
            Naming::Given(name) => name.as_str().into(),
            Naming::Random(seed) => Property::String(random_name(urn, rule, seed).map_err(problem)?),
        };
        named.set(key, name);
        generated.push(key.as_str().into());
    }
    if !generated.is_empty() {
        named.set(GENERATED, Property::Array(generated));
    }
    Ok(named)
}

fn random_name(urn: Urn<'_>, rule: &AutoName, seed: &[u8]) -> Result<String, String> {
    let prefix = format!("{}{}", urn.name(), rule.separator);
    if rule.max_length > 0 && prefix.chars().count() + rule.random_length > rule.max_length {
        return Err(format!(
            "{prefix:?} and {} random digits make a name longer than {} characters; shorten the resource's name or \
             set this property",
            rule.random_length, rule.max_length
        ));
    }
    let fresh = RandomState::new().hash_one(urn.0).to_le_bytes();
    let seeded = Sha256::new_with_prefix(if seed.is_empty() { &fresh } else { seed });
    let digits = (0_u32..)
        .flat_map(|block| hex::encode(seeded.clone().chain_update(block.to_le_bytes()).finalize()).into_bytes());
    Ok(prefix.chars().chain(digits.take(rule.random_length).map(char::from)).collect())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::provider::testing::{Server, property};

    fn name(inputs: serde_json::Value, old: serde_json::Value, naming: &Naming) -> Option<String> {
        let urn = Urn("urn:pulumi:dev::app::acme:index/server:Server::web");
        let named = with_names(&property(inputs), &property(old), &Server::new().shape, urn, naming).unwrap();
        named.get("name").as_str().map(str::to_owned)
    }

    #[test]
    fn the_programs_name_wins_then_the_old_one_then_the_engines() {
        let given = Naming::Given("engine".into());
        assert_eq!(name(json!({"name": "mine"}), json!({"name": "old"}), &given).unwrap(), "mine");
        assert_eq!(name(json!({}), json!({"name": "old"}), &given).unwrap(), "old");
        assert_eq!(name(json!({}), json!({"name": "old"}), &Naming::Disabled).unwrap(), "old");
        assert_eq!(name(json!({}), json!({}), &given).unwrap(), "engine");
        assert_eq!(name(json!({}), json!({}), &Naming::Disabled), None);
    }

    #[test]
    fn a_resource_that_exists_without_a_name_gets_none() {
        assert_eq!(name(json!({}), json!({"zone": "a"}), &Naming::Random(vec![1])), None);
    }

    #[test]
    fn a_random_name_follows_its_seed() {
        let random = |seed: &[u8]| name(json!({}), json!({}), &Naming::Random(seed.into())).unwrap();
        assert!(random(b"a").starts_with("web-") && random(b"a").len() == 11);
        assert_eq!(random(b"a"), random(b"a"));
        assert_ne!(random(b"a"), random(b"b"));
        assert_ne!(random(b""), random(b""));
    }

    #[test]
    fn a_name_that_would_be_too_long_is_refused() {
        let rule = AutoName { separator: "-".into(), random_length: 7, max_length: 10 };
        assert!(random_name(Urn("u::p::t::web"), &rule, b"a").unwrap_err().contains("longer than 10"));
    }
}
