//! Walks two packages side by side, from each member down through its types.

use std::collections::{BTreeMap, BTreeSet};

use codegen::{Language, Promise};
use model::{
    DefaultValue, Enum, Function, MemberKind, Metadata, Package, Presence, Property, Resource, Shape, Signature,
    Spellings, Token, Type,
};

use crate::{Change, Changes};

/// Both packages must have their names settled.
pub fn compare(old: &Package, new: &Package) -> Changes {
    let mut walk = Walk { old, new, changes: Changes::default(), visited: BTreeSet::new() };
    walk.settings();
    walk.resource("provider", &old.provider, &new.provider);
    for (token, before, after) in paired(&old.resources, &new.resources) {
        match (before, after) {
            (Some(before), Some(after)) => walk.resource(token.as_str(), before, after),
            (Some(before), None) => walk.removed_resource(token, before),
            (None, Some(after)) if after.aliases.iter().any(|alias| walk.is_gone(alias)) => {}
            (None, after) => walk.additive(token, format!("{} added", after.map_or("resource", |it| it.kind.noun()))),
        }
    }
    for (token, before, after) in paired(&old.functions, &new.functions) {
        match (before, after) {
            (Some(before), Some(after)) => walk.function(token.as_str(), before, after),
            (Some(before), None) => walk.breaking(token, format!("{} removed", noun(before))),
            (None, after) => walk.additive(token, format!("{} added", after.map_or("function", noun))),
        }
    }
    walk.changes
}

/// The directions in which values pass through a property.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Flow {
    inward: bool,
    outward: bool,
}

const BOTH_WAYS: Flow = Flow { inward: true, outward: true };

struct Walk<'p> {
    old: &'p Package,
    new: &'p Package,
    changes: Changes,
    /// Types may be recursive or shared.
    visited: BTreeSet<(&'p Token, &'p Token, Flow)>,
}

impl<'p> Walk<'p> {
    fn breaking(&mut self, subject: impl ToString, change: impl Into<String>) {
        self.changes.breaking.push(Change { subject: subject.to_string(), change: change.into() });
    }

    fn additive(&mut self, subject: impl ToString, change: impl Into<String>) {
        self.changes.additive.push(Change { subject: subject.to_string(), change: change.into() });
    }

    fn documentation(&mut self, subject: impl ToString, change: &str) {
        self.changes.documentation.push(Change { subject: subject.to_string(), change: change.into() });
    }

    fn is_gone(&self, token: &Token) -> bool {
        self.old.resources.contains_key(token) && !self.new.resources.contains_key(token)
    }

    fn settings(&mut self) {
        if self.old.name != self.new.name {
            self.breaking("package", format!("name changed from {} to {}", self.old.name, self.new.name));
        }
        let mut promises = Vec::new();
        for language in Language::ALL {
            match [self.old, self.new].map(|package| package.languages.has(language.id())) {
                [true, true] => promises.extend(
                    codegen::promises(self.old, language).into_iter().zip(codegen::promises(self.new, language)),
                ),
                [true, false] => self.breaking("package", format!("the {} SDK removed", language.name())),
                [false, true] => self.additive("package", format!("the {} SDK added", language.name())),
                [false, false] => {}
            }
        }
        for (before, after) in promises {
            match (before, after) {
                (Promise::Name(what, before), Promise::Name(_, after)) if before != after => {
                    self.breaking("package", format!("{what} changed from {before} to {after}"));
                }
                (Promise::Extra(what, true), Promise::Extra(_, false)) => {
                    self.breaking("package", format!("{what} removed"))
                }
                (Promise::Extra(what, false), Promise::Extra(_, true)) => {
                    self.additive("package", format!("{what} added"))
                }
                _ => {}
            }
        }
        match (&self.old.metadata.plugin_download_url, &self.new.metadata.plugin_download_url) {
            (Some(was), None) => self.breaking("package", format!("the plugin's download URL, {was}, was removed")),
            (was, Some(now)) if was.as_ref() != Some(now) => {
                let was = was.as_deref().unwrap_or("none");
                let change =
                    format!("the plugin's download URL changed from {was} to {now}; earlier releases keep theirs");
                self.documentation("package", &change);
            }
            _ => {}
        }
        let without_url = |package: &Package| Metadata { plugin_download_url: None, ..package.metadata.clone() };
        if without_url(self.old) != without_url(self.new) {
            self.documentation("package", "metadata changed");
        }
        // The provider's inputs mirror the config variables, so only one that it lacks is news.
        let has = |properties: &[Property], name: &str| properties.iter().any(|property| property.name == name);
        for variable in &self.old.config {
            if !has(&self.new.config, &variable.name)
                && has(&self.old.provider.properties, &variable.name)
                    == has(&self.new.provider.properties, &variable.name)
            {
                self.breaking(format!("config.{}", variable.name), "removed");
            }
        }
    }

    fn removed_resource(&mut self, token: &Token, before: &'p Resource) {
        let Some((heir, after)) = self.new.resources.iter().find(|(_, resource)| resource.aliases.contains(token))
        else {
            return self.breaking(token, format!("{} removed", before.kind.noun()));
        };
        self.breaking(token, format!("renamed to {heir}; stacks follow through an alias"));
        if !self.old.resources.contains_key(heir) {
            self.properties(heir.as_str(), &before.properties, &after.properties, BOTH_WAYS);
        }
    }

    fn resource(&mut self, subject: &str, before: &'p Resource, after: &'p Resource) {
        self.texts(subject, (&before.description, &before.deprecation), (&after.description, &after.deprecation));
        self.spellings(subject, &before.spellings, &after.spellings);
        for alias in before.aliases.iter().filter(|alias| !after.aliases.contains(alias)) {
            self.breaking(subject, format!("stacks no longer follow from {alias}"));
        }
        for alias in after.aliases.iter().filter(|alias| !before.aliases.contains(alias)) {
            self.additive(subject, format!("stacks follow from {alias}"));
        }
        self.kinds(subject, before.kind, after.kind);
        self.identity(subject, &before.identity, &after.identity);
        self.properties(subject, &before.properties, &after.properties, BOTH_WAYS);
    }

    fn kinds(&mut self, subject: &str, before: MemberKind, after: MemberKind) {
        if before != after {
            self.breaking(subject, format!("its kind changed from {} to {}", before.noun(), after.noun()));
        }
    }

    /// Programs spell an identity out in an import ID.
    fn identity(&mut self, subject: &str, before: &BTreeMap<String, Presence>, after: &BTreeMap<String, Presence>) {
        match (before.is_empty(), after.is_empty()) {
            (true, false) => return self.additive(subject, "can now be imported by its identity"),
            (false, true) => return self.breaking(subject, "can no longer be imported by its identity"),
            _ => {}
        }
        for (name, before, after) in paired(before, after).filter(|(_, before, after)| before != after) {
            match (before, after) {
                (_, None) => self.breaking(subject, format!("its identity no longer has `{name}`")),
                (_, Some(Presence::Required)) => self.breaking(subject, format!("its identity now requires `{name}`")),
                _ => self.additive(subject, format!("its identity now has `{name}` as an optional attribute")),
            }
        }
    }

    fn function(&mut self, subject: &str, before: &'p Function, after: &'p Function) {
        self.texts(subject, (&before.description, &before.deprecation), (&after.description, &after.deprecation));
        self.spellings(subject, &before.spellings, &after.spellings);
        match (&before.signature, &after.signature) {
            (Signature::Named { .. }, Signature::Named { .. }) => {}
            (
                Signature::Positional { parameters: was, returns: gave },
                Signature::Positional { parameters: now, returns: gives },
            ) => {
                if was.iter().zip(now).any(|(a, b)| a.name != b.name && now.iter().any(|other| other.name == a.name)) {
                    self.breaking(subject, "the order of its parameters changed");
                }
                self.types(&format!("{subject}.result"), gave, gives, Flow { inward: false, outward: true });
            }
            _ => return self.breaking(subject, "changed between named and positional arguments"),
        }
        self.kinds(subject, before.kind, after.kind);
        self.properties(subject, before.properties(), after.properties(), BOTH_WAYS);
    }

    fn properties(&mut self, owner: &str, before: &'p [Property], after: &'p [Property], flow: Flow) {
        let by_name = |properties: &'p [Property]| -> BTreeMap<&str, &Property> {
            properties.iter().map(|property| (property.name.as_str(), property)).collect()
        };
        for (name, before, after) in paired(&by_name(before), &by_name(after)) {
            let subject = format!("{owner}.{name}");
            match (before, after) {
                (Some(before), Some(after)) => self.property(&subject, before, after, flow),
                (None, Some(after)) if flow.inward && after.input == Presence::Required => {
                    self.breaking(subject, "added as a required input")
                }
                (None, _) => self.additive(subject, "added"),
                (Some(_), None) => self.breaking(subject, "removed"),
            }
        }
    }

    fn property(&mut self, subject: &str, before: &'p Property, after: &'p Property, flow: Flow) {
        use Presence::{Absent, Optional, Required};
        self.texts(subject, (&before.description, &before.deprecation), (&after.description, &after.deprecation));
        self.spellings(subject, &before.spellings, &after.spellings);
        match (before.input, after.input) {
            _ if !flow.inward => {}
            (Absent | Optional, Required) => self.breaking(subject, "the input is now required"),
            (Optional | Required, Absent) => self.breaking(subject, "no longer an input"),
            (Required, Optional) => self.additive(subject, "the input is now optional"),
            (Absent, Optional) => self.additive(subject, "now also an input"),
            _ => {}
        }
        let is_collection = matches!(after.ty, Type::Array(_) | Type::Map(_) | Type::Any);
        match (before.output, after.output) {
            _ if !flow.outward => {}
            (Required, Optional) => self.breaking(subject, "the output may now be absent"),
            (Optional | Required, Absent) => self.breaking(subject, "no longer an output"),
            (Optional, Required) if is_collection => self.additive(subject, "the output is now always present"),
            (Optional, Required) => {
                self.breaking(subject, "the output is now always present, which changes its type in Go, C# and Java")
            }
            (Absent, Optional | Required) => self.additive(subject, "now also an output"),
            _ => {}
        }
        match (before.secret, after.secret) {
            (true, false) => self.breaking(subject, "no longer secret"),
            (false, true) => self.additive(subject, "now secret"),
            _ => {}
        }
        match (before.write_only, after.write_only) {
            (true, false) => {
                self.breaking(subject, "no longer write-only, so stacks store it and a change to it is applied")
            }
            (false, true) => self.additive(subject, "now write-only, so stacks no longer store it"),
            _ => {}
        }
        self.defaults(subject, before, after);
        for ty in before.alternatives.iter().filter(|ty| !after.alternatives.contains(ty)) {
            self.breaking(subject, format!("no longer accepts {}", describe(ty)));
        }
        for ty in &after.alternatives {
            match before.alternatives.iter().find(|other| *other == ty) {
                Some(same) => self.types(subject, same, ty, flow),
                None => self.additive(subject, format!("also accepts {}", describe(ty))),
            }
        }
        let flow =
            Flow { inward: flow.inward && before.input != Absent, outward: flow.outward && before.output != Absent };
        self.types(subject, &before.ty, &after.ty, flow);
    }

    fn defaults(&mut self, subject: &str, before: &Property, after: &Property) {
        let (was, now): (DefaultValue, DefaultValue) =
            (before.default.clone().unwrap_or_default(), after.default.clone().unwrap_or_default());
        // Every program already sets an input that was required.
        if was.value != now.value && before.input != Presence::Required {
            let show = |value: Option<serde_json::Value>| value.map_or("none".to_owned(), |value| value.to_string());
            self.breaking(subject, format!("the default changed from {} to {}", show(was.value), show(now.value)));
        }
        for name in was.env.iter().filter(|name| !now.env.contains(name)) {
            self.breaking(subject, format!("no longer read from {name}"));
        }
        for name in now.env.iter().filter(|name| !was.env.contains(name)) {
            self.additive(subject, format!("now read from {name}"));
        }
    }

    fn types(&mut self, subject: &str, before: &'p Type, after: &'p Type, flow: Flow) {
        let has_changed = without_names(before) != without_names(after);
        if has_changed {
            let is_whole = |ty: &Type| matches!(ty.element(), Type::Integer | Type::LargeInteger);
            let only_width = is_whole(before) && is_whole(after) && before.element() != after.element();
            let scope = if only_width { ", which is between `int` and `double` in C# and Java" } else { "" };
            self.breaking(subject, format!("the type changed from {} to {}{scope}", describe(before), describe(after)));
        }
        let Some((was, now)) =
            before.token().zip(after.token()).filter(|(was, now)| self.visited.insert((was, now, flow)))
        else {
            return;
        };
        if was != now && !has_changed {
            self.breaking(subject, format!("its type was renamed from {was} to {now}"));
        }
        let Some((before, after)) = self.old.types.get(was).zip(self.new.types.get(now)) else { return };
        self.texts(subject, (&before.description, &None), (&after.description, &None));
        self.spellings(now.as_str(), &before.spellings, &after.spellings);
        match (&before.shape, &after.shape) {
            (Shape::Object(before), Shape::Object(after)) => {
                self.properties(subject, &before.properties, &after.properties, flow)
            }
            (Shape::Enum(before), Shape::Enum(after)) => self.enum_values(now, before, after),
            _ => self.breaking(subject, "the type changed between an object and an enum"),
        }
    }

    fn enum_values(&mut self, token: &Token, before: &Enum, after: &Enum) {
        let by_name = |known: &Enum| -> BTreeMap<String, String> {
            known.values.iter().map(|value| (value.name.clone(), value.value.to_string())).collect()
        };
        for (name, before, after) in paired(&by_name(before), &by_name(after)) {
            let subject = format!("{token}.{name}");
            match (before, after) {
                (Some(before), Some(after)) if before != after => {
                    self.breaking(subject, format!("changed from {before} to {after}"))
                }
                (Some(_), None) => self.breaking(subject, "removed"),
                (None, _) => self.additive(subject, "added"),
                _ => {}
            }
        }
    }

    fn spellings(&mut self, subject: &str, before: &Spellings, after: &Spellings) {
        let new = self.new;
        let shared = Language::of(self.old).filter(|language| new.languages.has(language.id()));
        for language in shared.filter(|language| before.get(language.id()) != after.get(language.id())) {
            let now = after.get(language.id()).unwrap_or("the derived one");
            self.breaking(subject, format!("its name in {} is now {now}", language.name()));
        }
    }

    /// Each side is a description and a deprecation.
    fn texts(&mut self, subject: &str, before: (&str, &Option<String>), after: (&str, &Option<String>)) {
        self.changes.reworded += usize::from(before.0 != after.0);
        match (before.1, after.1) {
            (None, Some(_)) => self.documentation(subject, "deprecated"),
            (Some(_), None) => self.documentation(subject, "no longer deprecated"),
            (was, now) => self.changes.reworded += usize::from(was != now),
        }
    }
}

/// To programs, a data source is just a function.
fn noun(function: &Function) -> &'static str {
    if function.kind == MemberKind::DataSource { "function" } else { function.kind.noun() }
}

/// Every key of either map, in order, with its value in each.
fn paired<'m, K: Ord, V>(
    old: &'m BTreeMap<K, V>,
    new: &'m BTreeMap<K, V>,
) -> impl Iterator<Item = (&'m K, Option<&'m V>, Option<&'m V>)> {
    old.keys().chain(new.keys()).collect::<BTreeSet<_>>().into_iter().map(|key| (key, old.get(key), new.get(key)))
}

fn without_names(ty: &Type) -> String {
    spell(ty, |_| "object")
}

fn describe(ty: &Type) -> String {
    spell(ty, Token::name)
}

fn spell(ty: &Type, name: fn(&Token) -> &str) -> String {
    match ty {
        Type::String => "string".into(),
        Type::Boolean => "boolean".into(),
        Type::Integer => "integer".into(),
        Type::LargeInteger => "large integer".into(),
        Type::Number => "number".into(),
        Type::Any => "any".into(),
        Type::Array(element) => format!("list of {}", spell(element, name)),
        Type::Map(element) => format!("map of {}", spell(element, name)),
        Type::Named(token) => name(token).into(),
    }
}
