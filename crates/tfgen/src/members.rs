//! Which members the package has, with what is already decided about each.

use std::collections::BTreeSet;

use base::suggest::nearest;
use base::{Error, Result};
use formats::config::Config;
use formats::config::choices::MemberChoices;
use formats::lock::Lock;
use model::MemberKind;
use rayon::prelude::*;
use terraform::additions;
use terraform::schema::{ProviderSchema, Schema};
use wildmatch::WildMatch;

use crate::findings::Findings;
use crate::tree;
use crate::tree::SchemaField;

/// Longer names would make type names, which add up along a path, grow without bound.
const MAX_NAME_BYTES: usize = 255;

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
            kind => lock.members[kind].get(self.terraform),
        }
    }

    pub fn lock_entry<'l>(&self, lock: &'l mut Lock) -> &'l mut MemberChoices {
        match self.kind {
            MemberKind::Provider => &mut lock.provider,
            MemberKind::Config => &mut lock.config,
            kind => lock.members[kind].entry(self.terraform.to_owned()).or_default(),
        }
    }

    /// An error at these keys of its overrides.
    pub fn fault(&self, config: &Config, keys: &[&str], message: impl std::fmt::Display) -> Error {
        let own = [self.kind.section(), self.terraform];
        let own = &own[..if self.kind.is_settings() { 1 } else { 2 }];
        Error::input(message).at(config.place(&[own, keys].concat()))
    }
}

/// Every member of the export, kind after kind, the provider's settings first.
pub fn of_schema<'a>(schema: &'a ProviderSchema, config: &'a Config) -> Result<Vec<SchemaMember<'a>>> {
    let chosen = |kind: MemberKind, name: &str| config.members[kind].get(name).unwrap_or(&NO_CHOICES);
    let of_kind = |kind: MemberKind| -> Vec<SchemaMember<'a>> {
        schema.of_kind(kind).par_iter().map(|(name, own)| of_block(kind, name, own, chosen(kind, name))).collect()
    };
    let resources = of_kind(MemberKind::Resource);
    let mut others: Vec<SchemaMember<'a>> =
        MemberKind::NAMED.into_iter().filter(|kind| *kind != MemberKind::Resource).flat_map(of_kind).collect();
    others.par_iter_mut().filter(|member| member.kind.mirrors_resource()).for_each(|member| {
        if let Ok(index) = resources.binary_search_by_key(&member.terraform, |resource| resource.terraform) {
            tree::borrow_facts(&mut member.fields, &resources[index].fields);
        }
    });
    let functions = schema.functions.iter().map(|(name, function)| SchemaMember {
        kind: MemberKind::Function,
        terraform: name,
        description: if function.description.is_empty() { &function.summary } else { &function.description },
        deprecation: tree::deprecation(false, &function.deprecation_message),
        fields: tree::of_function(function),
        chosen: chosen(MemberKind::Function, name),
    });
    let settings =
        [MemberKind::Provider, MemberKind::Config].map(|kind| of_block(kind, "", &schema.provider, &config.provider));
    let mut members: Vec<_> = settings.into_iter().chain(resources).chain(others).chain(functions).collect();
    members.sort_by_key(|member| member.kind);
    MemberKind::NAMED.into_iter().try_for_each(|kind| check_names(config, kind, &members))?;
    members
        .iter()
        .try_for_each(|member| check_length(member.terraform).and(check_fields(member, "", &member.fields)))?;
    Ok(members)
}

fn of_block<'a>(
    kind: MemberKind,
    terraform: &'a str,
    schema: &'a Schema,
    chosen: &'a MemberChoices,
) -> SchemaMember<'a> {
    let block = &schema.block;
    let mut fields = tree::of_block(block);
    fields.extend(tree::of_block(additions::of_kind(kind)));
    fields.sort_by(|a, b| a.terraform.cmp(&b.terraform));
    let deprecation = tree::deprecation(block.deprecated, &block.deprecation_message);
    SchemaMember { kind, terraform, description: &block.description, deprecation, fields, chosen }
}

/// Applies `include` and `exclude`, and notes everything of the export that the package will not have.
pub fn select(members: &mut Vec<SchemaMember<'_>>, config: &Config, findings: &mut Findings) -> Result<()> {
    check_patterns(members, config, "include", &config.include)?;
    check_patterns(members, config, "exclude", &config.exclude)?;
    let selection = Selection::of(config);
    // The resources come before the lists of their objects.
    let mut resources = BTreeSet::new();
    members.retain(|member| {
        let is_orphan = member.kind == MemberKind::List && !resources.contains(member.terraform);
        let reason = selection
            .reason_to_leave_out(member.kind, member.terraform)
            .or(is_orphan.then_some("the package lacks the resource that it lists"));
        match reason {
            Some(reason) => findings.leave_out(member.subject(""), reason),
            None => resources.extend((member.kind == MemberKind::Resource).then_some(member.terraform)),
        }
        reason.is_none()
    });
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
        || pattern.to_string().contains('.') && pattern.matches(&format!("{}.{name}", kind.keyword()));
    !kind.is_settings() && (pattern.matches(name) || matches_qualified())
}

fn check_names(config: &Config, kind: MemberKind, members: &[SchemaMember<'_>]) -> Result<()> {
    let real: BTreeSet<&str> = members.iter().filter(|it| it.kind == kind).map(|it| it.terraform).collect();
    let Some(name) = config.members[kind].keys().find(|name| !real.contains(name.as_str())) else { return Ok(()) };
    Err(Error::input(format!("the provider has no `{name}` among its {}", kind.section().replace('_', " ")))
        .at(config.place(&[kind.section(), name]))
        .remedy(nearest(name, real)))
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
