//! Takes over a package that Pulumi's own tools published: what its authors chose, and what the
//! export lacks, go into the lock.

mod fields;
mod members;
mod metadata;

use base::{Error, Result};
use codegen::LanguageChoices;
use formats::config::Config;
use formats::config::choices::{DescribedValue, EnumChoices, EnumValueChoice};
use formats::lock::Lock;
use formats::schema;
use model::{MemberKind, Package, Shape};
use terraform::schema::ProviderSchema;

use self::fields::Matcher;
use self::metadata::Metadata;
use crate::findings::Findings;

/// Where Pulumi's bridge records the Terraform name behind each of its own.
pub const METADATA_FILE: &str = "bridge-metadata.json";

/// A package that is published already.
pub struct Baseline {
    package: Package,
    metadata: Metadata,
}

impl Baseline {
    /// From a published `schema.json`.
    pub fn read(schema_json: &str) -> Result<Self> {
        Ok(Self { package: schema::read_published(schema_json)?, metadata: Metadata::default() })
    }

    /// Adds what the [`METADATA_FILE`] beside that schema knows.
    pub fn with_metadata(self, json: &str) -> Result<Self> {
        Ok(Self { metadata: Metadata::parse(json)?, ..self })
    }

    /// The published package's name.
    pub fn name(&self) -> String {
        self.package.name.clone()
    }

    /// Writes the published names and choices into `lock`.
    pub fn take_over(
        self,
        schema: &ProviderSchema,
        prefix: &str,
        config: &Config,
        lock: &mut Lock,
        findings: &mut Findings,
    ) -> Result<()> {
        let members = super::members::of_schema(schema, config)?;
        let pairs = members::pair(&self, &members, prefix, findings);
        if pairs.iter().all(|pair| pair.member.kind.is_settings())
            && !members.iter().all(|member| member.kind.is_settings())
        {
            return Err(Error::input(format!(
                "the baseline `{}` has nothing in common with this provider",
                self.package.name
            ))
            .remedy("give --baseline the package that was made from this Terraform provider"));
        }
        let auto_naming = pairs.iter().any(fields::shows_auto_naming);
        for pair in &pairs {
            let mut ignored = Findings::default();
            let findings = if pair.member.kind == MemberKind::Config { &mut ignored } else { &mut *findings };
            *pair.member.lock_entry(lock) = Matcher::new(&self, pair, prefix, auto_naming, findings).run();
        }
        lock.name = Some(self.name());
        lock.auto_naming = Some(auto_naming);
        lock.modules = None;
        self.carry_enums(lock);
        lock.languages = LanguageChoices::keeping(&self.package.languages);
        self.list_losses(config, findings);
        Ok(())
    }

    fn carry_enums(&self, lock: &mut Lock) {
        for (token, named) in &self.package.types {
            let Shape::Enum(enumeration) = &named.shape else { continue };
            let mut values: Vec<EnumValueChoice> = Vec::new();
            for (index, value) in enumeration.values.iter().enumerate() {
                let is_first = enumeration.values[..index].iter().all(|earlier| earlier.value != value.value);
                if is_first && is_constant(&value.value) {
                    let (name, description) = (Some(value.name.clone()), non_empty(&value.description));
                    values.push(EnumValueChoice::Described(DescribedValue {
                        value: value.value.clone(),
                        name,
                        description,
                    }));
                }
            }
            lock.enums.insert(token.to_string(), EnumChoices { description: non_empty(&named.description), values });
        }
    }

    fn list_losses(&self, config: &Config, findings: &mut Findings) {
        if config.replacement.is_none() {
            let reason = "a baseline does not record it. Like Pulumi's bridge, the plugin creates first unless old and \
                          new cannot both exist; `replacement` sets the order where the baseline's authors had chosen one";
            findings.lose_first("the order of a replacement", reason);
        }
        findings.lose_first("hooks written in Go", "transforms, computed IDs and callbacks leave no trace in a schema");
        let metadata = &self.package.metadata;
        let keys = [
            ("publisher", &metadata.publisher, &config.publisher),
            ("license", &metadata.license, &config.license),
            ("repository", &metadata.repository, &config.repository),
            ("plugin_download_url", &metadata.plugin_download_url, &config.plugin_download_url),
        ];
        for (key, published, _) in keys.into_iter().filter(|(_, _, ours)| ours.is_none()) {
            published
                .iter()
                .for_each(|value| findings.lose(key, format!("it was {value:?}; set your own in bridgegen.toml")));
        }
    }
}

/// What Pulumi allows as a default or in an enum, and TOML can hold.
fn is_constant(value: &serde_json::Value) -> bool {
    value.is_string() || value.is_boolean() || value.is_i64() || value.is_f64()
}

fn non_empty(text: &str) -> Option<String> {
    Some(text.to_owned()).filter(|text| !text.is_empty())
}
