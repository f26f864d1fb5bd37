//! The provider's own configuration.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use base::{Error, Result};
use mapping::MemberKind;
use terraform::schema::Type;
use terraform::{Step, Subject, Value};

use super::{Checked, Plugin, Reporter, Settings, all_or_nothing, environment};
use crate::convert::{Problem, as_is, fill_defaults, settings, to_config};
use crate::diff::{Change, Verb};
use crate::engine::Handover;
use crate::pulumi::{Property, Urn, path};
use crate::secrecy::{Texts, mark_sensitive};
use crate::shape::Shape;

/// Stored among a provider's settings, where it tells a later release that this one keeps what is not to be destroyed.
const GUARDS: &str = "__guarded";

impl Plugin {
    /// Returns the settings as they came. Defaults are not stored: a token from the environment would go stale.
    pub async fn check_settings(&self, urn: Urn<'_>, mut values: Property) -> Result<Checked> {
        let (shape, ty) = self.settings_schema().await?;
        let decoded = self.decode_settings(&values, &shape);
        for (key, _) in decoded.entries().filter(|(_, value)| value.has_secrets()) {
            if !values.get(key).is_null() {
                values.set(key, values.get(key).clone().secret());
            }
        }
        self.engine.masker.learn(&values);
        let (_, problems) = self.validate_settings(urn, &decoded, &shape, &ty).await?;
        values.set(GUARDS, "true".into());
        Ok(Checked { values, problems })
    }

    /// Replacing a provider replaces every one of its resources, so only the mapping can ask for it.
    pub async fn diff_settings(&self, old: &Property, new: &Property) -> Result<Vec<Change>> {
        // Once it is configured, a provider is asked this only about another one, whose resource it is taking over.
        if self.settings.get().is_some() && old.get(GUARDS).is_null() && old.get("version") != new.get("version") {
            self.ledger.lock().has_unguarded_predecessor = true;
        }
        if old.public_entries().eq(new.public_entries()) {
            return Ok(Vec::new());
        }
        let (shape, _) = self.settings_schema().await?;
        let decoded = [old, new].map(|values| self.decode_settings(values, &shape));
        Ok(settings_changes([old, new], &decoded, &shape))
    }

    pub async fn configure(&self, values: &Property) -> Result<()> {
        let (shape, ty) = self.settings_schema().await?;
        let decoded = self.decode_settings(values, &shape);
        // A provider that is loaded from state gets no check first.
        let (config, problems) = self.validate_settings(Urn(""), &decoded, &shape, &ty).await?;
        all_or_nothing(&problems)?;
        let reporter = Reporter::new(&self.engine, Urn(""), &shape);
        reporter.accept(self.provider().await?.configure(&config, &ty).await?).await?;
        let package = &self.catalog()?.name;
        let handover =
            self.launch.engine.as_ref().map(|engine| Handover::new(engine, package, &config, self.launch.port));
        self.settings.get_or_init(|| Settings { config, secrets: Texts::of(&decoded), handover });
        Ok(())
    }

    pub(super) fn secret_settings(&self) -> &Texts {
        static NONE: LazyLock<Texts> = LazyLock::new(Texts::default);
        self.settings.get().map_or(&NONE, |settings| &settings.secrets)
    }

    /// The settings under Terraform's names, for a Terraform module that is to use the same provider.
    pub fn terraform_config(&self) -> Result<Property> {
        let Settings { config, .. } =
            self.settings.get().ok_or_else(|| Error::input("the provider is not configured"))?;
        let settings = config.keys().map(|key| (key.as_str(), as_is(config.get(key)).secret()));
        Ok(Property::object([("result", Property::object(settings))]))
    }

    async fn settings_schema(&self) -> Result<(Shape, Type)> {
        let (block, catalog) = (self.provider().await?.schema(MemberKind::Provider, "")?.block, self.catalog()?);
        Ok((Shape::of_block(&block, &catalog.config, &catalog.objects(catalog.config.values())?), block.implied_type()))
    }

    fn decode_settings(&self, values: &Property, shape: &Shape) -> Property {
        let mut decoded = settings::decode(values, shape);
        fill_defaults(&mut decoded, shape, &environment);
        mark_sensitive(&mut decoded, shape);
        self.engine.masker.learn(&decoded);
        decoded
    }

    async fn validate_settings(
        &self,
        urn: Urn<'_>,
        decoded: &Property,
        shape: &Shape,
        ty: &Type,
    ) -> Result<(Value, Vec<Problem>)> {
        let converted = to_config(decoded, shape);
        let mut problems = [converted.mistyped, converted.surplus].concat();
        if problems.is_empty() {
            let subject = Subject { name: String::new(), ty: ty.clone() };
            let diagnostics =
                self.provider().await?.validate(MemberKind::Provider, &subject, &converted.config).await?;
            problems = Reporter::new(&self.engine, urn, shape).problems(diagnostics).await;
        }
        // The provider may find a required setting elsewhere, so it is the judge of what is missing.
        if !problems.is_empty() {
            let package = &self.catalog()?.name;
            for Problem { path, .. } in converted.missing {
                problems.retain(|problem| problem.path != path);
                let flag = if matches!(path[..], [Step::Key(_)]) { "" } else { "--path " };
                let command = format!("pulumi config set {flag}{package}:{} VALUE", path::write(&path));
                let reason = format!("this setting is required: give it to the provider, or run `{command}`");
                problems.push(Problem { path, reason });
            }
        }
        Ok((converted.config, problems))
    }
}

/// Settings are compared as the provider would get them, and the engine's own keys as they are.
fn settings_changes(raw: [&Property; 2], decoded: &[Property; 2], shape: &Shape) -> Vec<Change> {
    let [old, new] = decoded.each_ref().map(|decoded| to_config(decoded, shape).config);
    let keys = raw.iter().flat_map(|values| values.public_entries()).map(|(key, _)| key);
    let change = |key: &String| {
        let (differs, replaces) = match shape.member_named(key) {
            Some(member) => {
                let (old, new) = (old.get(&member.terraform), new.get(&member.terraform));
                // An unset or unknown setting may well stand for the same value as the other one.
                let is_certain = [old, new].iter().all(|value| **value != member.unset() && !value.has_unknowns());
                (!old.same(new), is_certain && member.field.as_ref().is_some_and(|field| field.force_new))
            }
            None => (raw[0].get(key).revealed() != raw[1].get(key).revealed(), false),
        };
        let verb = match raw.map(|values| values.get(key).is_null()) {
            [true, _] => Verb::Add,
            [_, true] => Verb::Delete,
            _ => Verb::Update,
        };
        differs.then(|| Change { against_inputs: true, ..Change::of_property(key, verb, replaces) })
    };
    keys.collect::<BTreeSet<_>>().into_iter().filter_map(change).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::testing::{Server, property, secret, summary};

    fn changes(old: serde_json::Value, new: serde_json::Value) -> Vec<String> {
        let (shape, old, new) = (Server::new().shape, property(old), property(new));
        let decoded = [&old, &new].map(|values| settings::decode(values, &shape));
        summary(&settings_changes([&old, &new], &decoded, &shape))
    }

    #[test]
    fn another_spelling_of_a_setting_is_no_change() {
        let text =
            json!({"cores": "2", "zone": secret(json!("a")), "bootDisk": r#"{"sizeGb": "5"}"#, "__internal": {}});
        assert!(changes(text, json!({"cores": 2, "zone": "a", "bootDisk": {"sizeGb": 5}})).is_empty());
    }

    #[test]
    fn only_a_certain_change_to_a_chosen_setting_replaces() {
        let (old, new) = (json!({"cores": "2", "version": "1.0.0"}), json!({"cores": "3", "version": "2.0.0"}));
        assert_eq!(changes(old, new), ["~cores", "~version"]);
        assert_eq!(changes(json!({"zone": "a"}), json!({"zone": "b"})), ["~zone!"]);
        assert_eq!(changes(json!({"zone": "a"}), json!({"zone": "?"})), ["~zone"]);
        assert_eq!(changes(json!({}), json!({"zone": "b"})), ["+zone"]);
    }
}
