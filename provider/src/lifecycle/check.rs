//! Check: completes a resource's inputs with defaults and a name, and validates them.

use std::hash::{BuildHasher, RandomState};

use base::{Error, Result};
use mapping::AutoName;
use sha2::{Digest, Sha256};
use terraform::{Diagnostic, Step};

use super::dependent::Doomed;
use super::resource::Resource;
use super::{Checked, Settings, environment};
use crate::convert::{
    GENERATED, Problem, fill_defaults, forget_generated, generated_names, keep_generated, to_config, write_only,
};
use crate::pulumi::{Property, Urn};
use crate::secrecy::mark_sensitive;
use crate::shape::Shape;

/// The engine's `autonaming` setting, for one resource.
pub enum Naming {
    /// With a seed, unless the engine is too old to send one.
    Random(Vec<u8>),
    Given(String),
    Disabled,
}

impl Resource<'_> {
    pub async fn check(&self, old_inputs: &Property, inputs: Property, naming: &Naming) -> Result<Checked> {
        let Checked { values, problems } = self.completed(old_inputs, inputs, naming).await?;
        self.plugin.engine.masker.learn(&values);
        let stored = self.withheld(&values);
        self.plugin.ledger.lock().hold(self.urn, (stored != values).then_some(values));
        Ok(Checked { values: stored, problems })
    }

    async fn completed(&self, old_inputs: &Property, mut inputs: Property, naming: &Naming) -> Result<Checked> {
        let shape = &self.kind.shape;
        if let Some(Settings { handover: Some(handover), .. }) = self.plugin.settings.get() {
            handover.offer();
        }
        forget_generated(&mut inputs, shape);
        let mut values = inputs.clone();
        keep_generated(&mut values, old_inputs, shape);
        for values in [&mut inputs, &mut values] {
            fill_defaults(values, shape, &environment);
            mark_sensitive(values, shape);
        }
        let mut values = match with_names(&values, old_inputs, shape, self.urn, naming) {
            Ok(named) => named,
            Err(problem) => return Ok(Checked { values, problems: vec![problem] }),
        };
        mark_sensitive(&mut values, shape);
        self.plugin.engine.masker.learn(&values);

        let (mut problems, mut diagnostics) = self.validate(&values).await?;
        let has_errors = |diagnostics: &[Diagnostic]| diagnostics.iter().any(|found| found.is_error);
        if let Some(refusal) = self.refused_name(&values, has_errors(&diagnostics)).await? {
            return Ok(Checked { values, problems: vec![refusal] });
        }
        // A generated value may conflict with what the program wrote, as a name does with a prefix for it.
        if (has_errors(&diagnostics) || !problems.is_empty()) && values != inputs {
            for fewer in with_fewer_generated(&values, inputs) {
                let (own, found) = self.validate(&fewer).await?;
                if own.is_empty() && !has_errors(&found) {
                    (values, problems, diagnostics) = (fewer, own, found);
                    break;
                }
            }
        }
        problems.extend(self.reporter().problems(diagnostics).await);
        self.note_check(old_inputs, &values)?;
        Ok(Checked { values, problems })
    }

    /// A made-up name that the provider objects to by itself, whatever else the program wrote.
    async fn refused_name(&self, values: &Property, has_errors: bool) -> Result<Option<Problem>> {
        let is_auto_named = |key: &&str| {
            let field = self.kind.shape.member_named(key).and_then(|member| member.field.as_ref());
            has_errors && field.is_some_and(|field| field.auto_name.is_some())
        };
        for key in generated_names(values).filter(is_auto_named) {
            // No rule about other inputs applies while they are unknown.
            let given = values.entries().filter(|(key, value)| *key != GENERATED && !value.is_null());
            let mut alone = Property::object(given.map(|(key, _)| (key.as_str(), Property::Unknown)));
            let (_, regardless) = self.validate(&alone).await?;
            alone.set(key, values.get(key).clone());
            let (_, mut objections) = self.validate(&alone).await?;
            objections.retain(|found| found.is_error && !regardless.contains(found));
            if let Some(objection) = self.reporter().problems(objections).await.pop() {
                let reason = format!(
                    "the program leaves this out, and the provider refuses the name that was generated for it, so set \
                     one. The provider says: {}",
                    objection.reason
                );
                return Ok(Some(Problem { path: vec![Step::Key(key.to_owned())], reason }));
            }
        }
        Ok(None)
    }

    /// A second check, with no old inputs, is how the engine lets on that it has chosen to replace the resource.
    fn note_check(&self, old_inputs: &Property, inputs: &Property) -> Result<()> {
        let mut ledger = self.plugin.ledger.lock();
        let diffed = ledger.note_check(self.urn).filter(|_| old_inputs.entries().next().is_none());
        let Some(diffed) = diffed else { return Ok(()) };
        if diffed.deletes_first && ledger.has_unguarded_predecessor {
            return Err(Error::conflict(
                "this resource is to be replaced in the run that takes the stack over from an earlier plugin. The \
                 engine would let that plugin choose what else to delete, and it destroys objects that need not go",
            )
            .remedy(
                "nothing was changed; run `pulumi up` once with the new package and the resource as it was. Or, having \
                 checked in a preview what goes with it, set `deleteBeforeReplace` and use `--replace` on it",
            ));
        }
        ledger.condemn(Doomed::new(self.kind.clone(), diffed.revision, inputs.clone()));
        Ok(())
    }

    /// Our own objections, or else the provider's.
    async fn validate(&self, inputs: &Property) -> Result<(Vec<Problem>, Vec<Diagnostic>)> {
        let converted = to_config(&write_only::with_unknowns(inputs, &self.kind.shape), &self.kind.shape);
        match converted.problems() {
            none if none.is_empty() => {
                Ok((none, self.provider.validate(self.kind.member, &self.kind.subject, &converted.config).await?))
            }
            problems => Ok((problems, Vec::new())),
        }
    }
}

/// Without each generated value in turn, and at last as the program wrote them.
fn with_fewer_generated(values: &Property, written: Property) -> Vec<Property> {
    let without = |dropped: &str| {
        let mut fewer = Property::object(
            values.entries().map(|(key, value)| (key.as_str(), value.clone())).filter(|(key, _)| *key != dropped),
        );
        let others = generated_names(values).filter(|name| *name != dropped).map(Property::from);
        fewer.set(GENERATED, Property::Array(others.collect()));
        fewer
    };
    let has_several = generated_names(values).count() > 1;
    generated_names(values).filter(|_| has_several).map(without).chain([written]).collect()
}

/// The engine sends no old inputs for a new resource or a replacement, which thus get a new name.
fn with_names(
    inputs: &Property,
    old: &Property,
    shape: &Shape,
    urn: Urn<'_>,
    naming: &Naming,
) -> Result<Property, Problem> {
    let (mut named, mut generated) = (inputs.clone(), inputs.get(GENERATED).items().to_vec());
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
    use crate::testing::{Server, property};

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
