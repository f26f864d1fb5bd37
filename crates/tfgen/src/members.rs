//! Which resources, data sources and functions the package has, with what is already decided about each.

use std::collections::BTreeMap;

use base::suggest::nearest;
use base::{Error, Result};
use formats::config::Config;
use formats::config::choices::MemberChoices;
use formats::lock::{Answers, Lock, MemberAnswers};
use rayon::prelude::*;
use terraform::schema::{ProviderSchema, Schema};
use wildmatch::WildMatch;

use crate::findings::Findings;
use crate::tree;
use crate::tree::SchemaField;

/// Longer names would make type names, which add up along a path, grow without bound.
const MAX_NAME_BYTES: usize = 255;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MemberKind {
    Provider,
    /// The provider's settings again, as the `config` module shows them.
    Config,
    Resource,
    DataSource,
    Function,
}

impl MemberKind {
    /// Its table in `bridgegen.toml`.
    pub fn section(self) -> &'static str {
        match self {
            Self::Provider | Self::Config => "provider",
            Self::Resource => "resources",
            Self::DataSource => "data_sources",
            Self::Function => "functions",
        }
    }

    /// What `include` and `exclude` put before a name to pick this kind.
    fn qualifier(self) -> &'static str {
        match self {
            Self::Provider | Self::Config => "provider",
            Self::Resource => "resource.",
            Self::DataSource => "data.",
            Self::Function => "function.",
        }
    }

    /// How reports name a member of this kind, or one of its fields.
    pub fn subject(self, name: &str, path: &str) -> String {
        let qualifier = if self == Self::Resource { "" } else { self.qualifier() };
        format!("{qualifier}{name}{}{path}", if path.is_empty() { "" } else { "." })
    }

    /// What the binary has said about a member. A function cannot be asked without being called.
    pub fn answers<'l>(self, name: &str, answers: &'l Answers) -> Option<&'l MemberAnswers> {
        match self {
            Self::Provider | Self::Config => Some(&answers.provider),
            Self::Resource => answers.resources.get(name),
            Self::DataSource => answers.data_sources.get(name),
            Self::Function => None,
        }
    }

    /// Not for a function.
    pub fn answers_entry<'l>(self, name: &str, answers: &'l mut Answers) -> &'l mut MemberAnswers {
        match self {
            Self::Provider | Self::Config => &mut answers.provider,
            Self::Resource => answers.resources.entry(name.to_owned()).or_default(),
            Self::DataSource | Self::Function => answers.data_sources.entry(name.to_owned()).or_default(),
        }
    }

    pub fn is_settings(self) -> bool {
        matches!(self, Self::Provider | Self::Config)
    }
}

pub struct SchemaMember<'a> {
    pub kind: MemberKind,
    /// Empty for the provider's settings.
    pub terraform: &'a str,
    pub description: &'a str,
    pub deprecation: Option<&'a str>,
    pub fields: Vec<SchemaField<'a>>,
    pub chosen: &'a MemberChoices,
}

static NO_CHOICES: std::sync::LazyLock<MemberChoices> = std::sync::LazyLock::new(MemberChoices::default);

impl SchemaMember<'_> {
    /// How reports name it, or one of its fields.
    pub fn subject(&self, path: &str) -> String {
        self.kind.subject(self.terraform, path)
    }

    pub fn locked<'l>(&self, lock: &'l Lock) -> Option<&'l MemberChoices> {
        match self.kind {
            MemberKind::Provider => Some(&lock.provider),
            MemberKind::Config => Some(&lock.config),
            MemberKind::Resource => lock.resources.get(self.terraform),
            MemberKind::DataSource => lock.data_sources.get(self.terraform),
            MemberKind::Function => lock.functions.get(self.terraform),
        }
    }

    pub fn lock_entry<'l>(&self, lock: &'l mut Lock) -> &'l mut MemberChoices {
        let section = match self.kind {
            MemberKind::Provider => return &mut lock.provider,
            MemberKind::Config => return &mut lock.config,
            MemberKind::Resource => &mut lock.resources,
            MemberKind::DataSource => &mut lock.data_sources,
            MemberKind::Function => &mut lock.functions,
        };
        section.entry(self.terraform.to_owned()).or_default()
    }

    /// An error at these keys of its overrides.
    pub fn fault(&self, config: &Config, keys: &[&str], message: impl std::fmt::Display) -> Error {
        let own = [self.kind.section(), self.terraform];
        let own = &own[..if self.kind.is_settings() { 1 } else { 2 }];
        Error::input(message).at(config.place(&[own, keys].concat()))
    }
}

/// Every member of the export, the provider's settings first.
pub fn of_schema<'a>(schema: &'a ProviderSchema, config: &'a Config) -> Result<Vec<SchemaMember<'a>>> {
    check_names(config, MemberKind::Resource, &config.resources, &schema.resources)?;
    check_names(config, MemberKind::DataSource, &config.data_sources, &schema.data_sources)?;
    check_names(config, MemberKind::Function, &config.functions, &schema.functions)?;
    let of_block = |kind: MemberKind,
                    terraform: &'a str,
                    Schema { block, .. }: &'a Schema,
                    chosen: Option<&'a MemberChoices>| SchemaMember {
        kind,
        terraform,
        description: &block.description,
        deprecation: tree::deprecation(block.deprecated, &block.deprecation_message),
        fields: tree::of_block(block),
        chosen: chosen.unwrap_or(&NO_CHOICES),
    };
    let mut members = Vec::from(
        [MemberKind::Provider, MemberKind::Config]
            .map(|kind| of_block(kind, "", &schema.provider, Some(&config.provider))),
    );
    let resources: Vec<SchemaMember<'a>> = schema
        .resources
        .par_iter()
        .map(|(name, own)| of_block(MemberKind::Resource, name, own, config.resources.get(name)))
        .collect();
    let data_sources = schema.data_sources.par_iter().map(|(name, own)| {
        let mut member = of_block(MemberKind::DataSource, name, own, config.data_sources.get(name));
        if let Ok(index) = resources.binary_search_by_key(&name.as_str(), |resource| resource.terraform) {
            tree::borrow_facts(&mut member.fields, &resources[index].fields);
        }
        member
    });
    let data_sources: Vec<SchemaMember<'a>> = data_sources.collect();
    members.extend(resources.into_iter().chain(data_sources));
    members.extend(schema.functions.iter().map(|(name, function)| SchemaMember {
        kind: MemberKind::Function,
        terraform: name,
        description: if function.description.is_empty() { &function.summary } else { &function.description },
        deprecation: tree::deprecation(false, &function.deprecation_message),
        fields: tree::of_function(function),
        chosen: config.functions.get(name).unwrap_or(&NO_CHOICES),
    }));
    members
        .iter()
        .try_for_each(|member| check_length(member.terraform).and(check_fields(member, "", &member.fields)))?;
    Ok(members)
}

/// Applies `include` and `exclude`, and notes everything of the export that the package will not have.
pub fn select(
    members: &mut Vec<SchemaMember<'_>>,
    schema: &ProviderSchema,
    config: &Config,
    findings: &mut Findings,
) -> Result<()> {
    check_patterns(members, config, "include", &config.include)?;
    check_patterns(members, config, "exclude", &config.exclude)?;
    let selection = Selection::of(config);
    members.retain(|member| {
        let reason = selection.reason_to_leave_out(member.kind, member.terraform);
        reason.inspect(|&reason| findings.leave_out(member.subject(""), reason)).is_none()
    });
    let unsupported = [
        ("ephemeral", &schema.ephemeral_resources, "Pulumi has no ephemeral resources"),
        ("action", &schema.actions, "Pulumi has no actions"),
        ("list", &schema.list_resources, "the plugin does not list resources"),
    ];
    for (qualifier, names, reason) in unsupported {
        names.keys().for_each(|name| findings.leave_out(format!("{qualifier}.{name}"), reason));
    }
    Ok(())
}

/// The config's `include` and `exclude`.
pub struct Selection {
    include: Vec<WildMatch>,
    exclude: Vec<WildMatch>,
}

impl Selection {
    pub fn of(config: &Config) -> Self {
        let patterns = |texts: &[String]| texts.iter().map(|text| WildMatch::new(text)).collect();
        Self { include: patterns(&config.include), exclude: patterns(&config.exclude) }
    }

    pub fn reason_to_leave_out(&self, kind: MemberKind, name: &str) -> Option<&'static str> {
        let is_in = |patterns: &[WildMatch]| patterns.iter().any(|pattern| matches(pattern, kind, name));
        match kind {
            MemberKind::Provider | MemberKind::Config => None,
            _ if is_in(&self.exclude) => Some("it matches `exclude`"),
            _ if !self.include.is_empty() && !is_in(&self.include) => Some("it does not match `include`"),
            _ => None,
        }
    }
}

fn check_patterns(members: &[SchemaMember<'_>], config: &Config, key: &str, texts: &[String]) -> Result<()> {
    let is_in_vain = |text: &&String| {
        let pattern = WildMatch::new(text);
        !members.iter().any(|member| matches(&pattern, member.kind, member.terraform))
    };
    let Some(text) = texts.iter().find(is_in_vain) else { return Ok(()) };
    let names = members.iter().map(|member| member.terraform).filter(|name| !name.is_empty());
    Err(Error::input(format!("`{text}` in `{key}` matches nothing"))
        .at(config.place(&[key]))
        .remedy(nearest(text, names)))
}

fn matches(pattern: &WildMatch, kind: MemberKind, name: &str) -> bool {
    // Only a pattern with a dot names a kind, or `d*` would match every `data.` name.
    let matches_qualified =
        || pattern.to_string().contains('.') && pattern.matches(&format!("{}{name}", kind.qualifier()));
    !kind.is_settings() && (pattern.matches(name) || matches_qualified())
}

fn check_names<T>(
    config: &Config,
    kind: MemberKind,
    chosen: &BTreeMap<String, MemberChoices>,
    real: &BTreeMap<String, T>,
) -> Result<()> {
    let Some(name) = chosen.keys().find(|name| !real.contains_key(*name)) else { return Ok(()) };
    Err(Error::input(format!("the provider has no `{name}` among its {}", kind.section().replace('_', " ")))
        .at(config.place(&[kind.section(), name]))
        .remedy(nearest(name, real.keys().map(String::as_str))))
}

fn check_fields(member: &SchemaMember<'_>, parent: &str, fields: &[SchemaField<'_>]) -> Result<()> {
    if let Some(pair) = fields.windows(2).find(|pair| pair[0].terraform == pair[1].terraform) {
        let subject = member.subject(&tree::path(parent, &pair[0].terraform));
        return Err(
            Error::input(format!("{subject} is both an attribute and a block")).remedy("export the schema again")
        );
    }
    fields.iter().try_for_each(|field| {
        check_length(&field.terraform)?;
        if field.is_object() {
            check_fields(member, &tree::path(parent, &field.terraform), field.children())
        } else {
            Ok(())
        }
    })
}

fn check_length(name: &str) -> Result<()> {
    if name.len() <= MAX_NAME_BYTES {
        return Ok(());
    }
    let start: String = name.chars().take(60).collect();
    Err(Error::input(format!("the name `{start}...` is longer than the limit of {MAX_NAME_BYTES} bytes"))
        .remedy("remove that entry from the export"))
}
