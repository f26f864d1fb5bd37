//! Decides all about one field but its name. An override beats the lock file, which beats the rule.

use base::{Error, Result};
use formats::config::choices::{FieldChoices, NumberKind};
use formats::lock::MemberAnswers;
use mapping::{AutoName, DefaultValue};
use model::{MemberHints, MemberKind, Presence, Type};
use serde_json::Value;
use terraform::additions;

use crate::enums::Enums;
use crate::findings::Findings;
use crate::signs::credentials;
use crate::tokens::Placed;
use crate::tree::{Layer, Leaf, SchemaField};
use crate::{Inputs, auto_naming, numbers, special, tree};

pub struct Slot<'a> {
    pub source: &'a SchemaField<'a>,
    pub path: String,
    pub chosen: Option<&'a FieldChoices>,
    pub locked: Option<&'a FieldChoices>,
    pub name: String,
    /// Its name differs from the one in the lock file.
    pub is_renamed: bool,
    pub flatten: bool,
    /// The type under all collections; `Any` for an object, which is `child`.
    pub leaf: Type,
    pub child: Option<usize>,
    pub alternatives: Vec<Type>,
    pub allowed: &'a [String],
    pub input: Presence,
    pub output: Presence,
    pub secret: bool,
    pub default: Option<Box<DefaultValue>>,
    pub auto_name: Option<Box<AutoName>>,
}

impl<'a> Slot<'a> {
    pub fn choice<T>(&self, key: impl Fn(&'a FieldChoices) -> &'a Option<T>) -> Option<&'a T> {
        self.chosen.and_then(|chosen| key(chosen).as_ref()).or_else(|| key(self.locked?).as_ref())
    }

    /// Whether its number kind and auto-naming come from a package that was taken over.
    pub fn is_baselines(&self) -> bool {
        self.locked.is_some_and(|locked| locked.published == Some(true))
    }

    /// It is no longer auto-named. Its output keeps the type that programs compile against.
    pub fn has_lost_auto_name(&self) -> bool {
        self.auto_name.is_none()
            && auto_naming::was_auto_named(self)
            && !self.source.flags.required
            && !self.source.flags.computed
    }

    pub fn chosen_type_name(&self) -> Option<&'a str> {
        self.chosen?.type_name.as_deref()
    }

    pub fn locked_type_name(&self) -> Option<&'a str> {
        self.locked?.type_name.as_deref()
    }

    pub fn type_name(&self) -> Option<&'a str> {
        self.chosen_type_name().or_else(|| self.locked_type_name())
    }

    /// The collections that programs see.
    pub fn layers(&self) -> &'a [Layer] {
        &self.source.layers[usize::from(self.flatten)..]
    }

    pub fn is_list(&self) -> bool {
        self.source.is_list() && !self.flatten
    }

    pub fn is_single(&self) -> bool {
        self.flatten || self.source.is_object() && self.source.layers.is_empty()
    }

    pub fn wrap(&self, leaf: Type) -> Type {
        self.layers().iter().rev().fold(leaf, |inner, layer| match layer {
            Layer::List => Type::Array(Box::new(inner)),
            Layer::Map => Type::Map(Box::new(inner)),
        })
    }
}

/// Makes the slots of one object.
pub struct Slots<'m, 'a> {
    pub placed: &'m Placed<'a>,
    pub inputs: &'a Inputs<'a>,
    pub enums: &'a Enums,
    pub id: Option<&'a str>,
    /// The object's path; empty for the member itself.
    pub parent: &'m str,
}

impl<'a> Slots<'_, 'a> {
    /// `None` for a field that programs do not see.
    pub fn slot(&self, source: &'a SchemaField<'a>, findings: &mut Findings) -> Result<Option<Slot<'a>>> {
        let path = tree::path(self.parent, &source.terraform);
        let mut slot = Slot {
            source,
            chosen: self.placed.member.chosen.fields.get(&path).map(Box::as_ref),
            locked: self.placed.locked.and_then(|locked| locked.fields.get(&path)).map(Box::as_ref),
            path,
            name: String::new(),
            is_renamed: false,
            flatten: false,
            leaf: Type::Any,
            child: None,
            alternatives: Vec::new(),
            allowed: &[],
            input: Presence::Optional,
            output: Presence::Optional,
            secret: false,
            default: None,
            auto_name: None,
        };
        if self.is_hidden(&slot, findings)? {
            return Ok(None);
        }
        self.check_keys(&slot)?;
        slot.flatten = self.flattens(&slot, findings);
        slot.leaf = self.leaf(&slot, findings)?;
        slot.alternatives = self.alternatives(&slot, findings)?;
        slot.allowed = self.allowed(&slot);
        slot.secret = self.is_secret(&slot);
        let is_input = self.is_input(&slot);
        slot.default = self.default(&slot, is_input, findings)?.map(Box::new);
        if is_input && self.is_top(MemberKind::Resource) && special::can_be_auto_named(source) {
            slot.auto_name = auto_naming::rule(&slot, self, findings).map(Box::new);
        }
        (slot.input, slot.output) = self.presence(&slot, is_input);
        Ok(Some(slot))
    }

    pub fn is_top(&self, kind: MemberKind) -> bool {
        self.parent.is_empty() && self.placed.member.kind == kind
    }

    /// Whether the field is one that the package adds to the provider's own, or lies inside one.
    pub fn is_added(&self, slot: &Slot<'_>) -> bool {
        let top = slot.path.split('.').next().unwrap_or_default();
        additions::of_kind(self.placed.member.kind).attributes.contains_key(top)
    }

    pub fn answers(&self) -> Option<&'a MemberAnswers> {
        self.inputs.lock.answers.about(self.placed.member.kind, self.placed.member.terraform)
    }

    pub fn hints(&self) -> Option<&'a MemberHints> {
        self.inputs.hints.get(self.placed.member.terraform)
    }

    pub fn subject(&self, slot: &Slot<'_>) -> String {
        self.placed.member.subject(&slot.path)
    }

    pub fn fault(&self, slot: &Slot<'_>, key: &str, problem: &str) -> Error {
        self.placed.member.fault(
            self.inputs.config,
            &["fields", &slot.path, key],
            format!("{}: {problem}", self.subject(slot)),
        )
    }

    /// A choice that does not fit is an error in the config. In the lock file it only means that upstream has changed.
    fn refuse(
        &self,
        slot: &Slot<'_>,
        key: &str,
        is_chosen: bool,
        (problem, remedy): (&str, &str),
        findings: &mut Findings,
    ) -> Result<()> {
        if is_chosen {
            return Err(self.fault(slot, key, problem).remedy(remedy));
        }
        findings.hold(self.subject(slot), format!("the lock file's `{key}` no longer applies: {problem}"));
        Ok(())
    }

    fn is_hidden(&self, slot: &Slot<'a>, findings: &mut Findings) -> Result<bool> {
        let field = slot.source;
        if slot.chosen.is_some_and(|chosen| chosen.omit == Some(true)) {
            if self.is_added(slot) {
                return Err(self
                    .fault(slot, "omit", "the plugin needs it, so it cannot be omitted")
                    .remedy("remove it"));
            }
            if field.flags.required || self.is_top(MemberKind::Function) {
                return Err(self
                    .fault(slot, "omit", "the provider needs it, so it cannot be omitted")
                    .remedy("give it a `default` instead"));
            }
            findings.leave_out(self.subject(slot), "it is omitted by an override");
            return Ok(true);
        }
        let is_the_id =
            self.is_top(MemberKind::Resource) && special::is_generated_id(field) && self.id == Some(special::ID);
        let is_timeouts = (self.is_top(MemberKind::Resource) || self.is_top(MemberKind::DataSource))
            && special::is_generated_timeouts(field);
        Ok((is_the_id || is_timeouts) && slot.chosen.is_none() && slot.locked.is_none())
    }

    fn check_keys(&self, slot: &Slot<'a>) -> Result<()> {
        let (Some(chosen), field) = (slot.chosen, slot.source) else { return Ok(()) };
        let is_nameable = self.is_top(MemberKind::Resource) && special::can_be_auto_named(field);
        let can_replace =
            matches!(self.placed.member.kind, MemberKind::Resource | MemberKind::Provider | MemberKind::Config)
                && field.flags.is_input();
        let keys = [
            ("max_items_one", chosen.max_items_one.is_some(), field.is_list(), "a list or set"),
            ("number", chosen.number.is_some(), matches!(field.leaf, Leaf::Number), "a number"),
            ("type_name", chosen.type_name.is_some(), field.is_object(), "a block or object"),
            ("type_spellings", chosen.type_spellings.is_some(), field.is_object(), "a block or object"),
            (
                "required",
                chosen.required.is_some(),
                field.flags.is_input() && !self.is_top(MemberKind::Function),
                "an input that is passed by name",
            ),
            (
                "output_only",
                chosen.output_only.is_some(),
                field.flags.optional && !self.is_top(MemberKind::Function),
                "an optional input",
            ),
            ("force_new", chosen.force_new.is_some(), can_replace, "an input of a resource or of the provider"),
            ("auto_name", chosen.auto_name.is_some(), is_nameable, "a top-level string input of a resource"),
        ];
        let Some((key, _, _, kind)) = keys.into_iter().find(|(_, is_set, applies, _)| *is_set && !applies) else {
            return Ok(());
        };
        Err(self
            .fault(slot, key, &format!("`{key}` applies only to {kind}"))
            .remedy("remove it, or correct the field's path"))
    }

    fn flattens(&self, slot: &Slot<'a>, findings: &mut Findings) -> bool {
        let field = slot.source;
        let locked = slot.locked.map(|locked| locked.max_items_one.unwrap_or(false));
        let chosen = slot.chosen.and_then(|chosen| chosen.max_items_one);
        // Exports give no limit for attributes, so only a block can be seen to have lost one.
        if field.is_list() && field.is_block && !field.at_most_one && (chosen, locked) == (None, Some(true)) {
            let reason = "stays one object, though the export allows several; `max_items_one = false` makes it a list and breaks programs";
            findings.hold(self.subject(slot), reason);
        }
        field.is_list() && chosen.or(locked).unwrap_or(field.at_most_one)
    }

    fn leaf(&self, slot: &Slot<'a>, findings: &mut Findings) -> Result<Type> {
        let chosen_kind = slot.chosen.and_then(|chosen| chosen.number);
        if let Some(word) = slot.choice(|c| &c.ty).filter(|_| chosen_kind.is_none()) {
            match self.enums.type_called(word, &slot.source.leaf) {
                Ok(ty) => return Ok(ty),
                Err((problem, remedy)) => self.refuse(
                    slot,
                    "type",
                    slot.chosen.is_some_and(|c| c.ty.is_some()),
                    (&problem, &remedy),
                    findings,
                )?,
            }
        }
        Ok(match slot.source.leaf {
            Leaf::String => Type::String,
            Leaf::Bool => Type::Boolean,
            Leaf::Dynamic | Leaf::Object(_) => Type::Any,
            Leaf::Number => match numbers::kind(slot, self, findings) {
                NumberKind::Integer => Type::Integer,
                NumberKind::LargeInteger => Type::LargeInteger,
                NumberKind::Float => Type::Number,
            },
        })
    }

    /// The provider's own list of values, unless an override has given the field another type.
    fn allowed(&self, slot: &Slot<'a>) -> &'a [String] {
        let is_plain = slot.leaf == Type::String && slot.alternatives.is_empty();
        self.answers()
            .filter(|_| is_plain)
            .and_then(|answers| answers.values.get(&slot.path))
            .map_or(&[], Vec::as_slice)
    }

    fn is_secret(&self, slot: &Slot<'a>) -> bool {
        let field = slot.source;
        let is_credential = || {
            let is_setting = self.placed.member.kind.is_settings() && matches!(field.leaf, Leaf::String);
            is_setting && credentials::is_credential(&field.terraform, field.description)
        };
        let is_opened = self.is_top(MemberKind::Ephemeral) && !field.flags.is_input();
        slot.choice(|c| &c.secret)
            .copied()
            .unwrap_or_else(|| field.flags.sensitive || field.flags.write_only || is_opened || is_credential())
    }

    fn alternatives(&self, slot: &Slot<'a>, findings: &mut Findings) -> Result<Vec<Type>> {
        let mut types = Vec::new();
        for word in slot.choice(|c| &c.also_accepts).into_iter().flatten() {
            match self.enums.type_called(word, &slot.source.leaf) {
                Ok(ty) if ty == slot.leaf || types.contains(&ty) => {}
                Ok(ty) => types.push(ty),
                Err((problem, remedy)) => {
                    self.refuse(
                        slot,
                        "also_accepts",
                        slot.chosen.is_some_and(|c| c.also_accepts.is_some()),
                        (&problem, &remedy),
                        findings,
                    )?;
                }
            }
        }
        Ok(types)
    }

    fn is_input(&self, slot: &Slot<'a>) -> bool {
        let is_generated = self.is_top(MemberKind::DataSource) && special::is_generated_id(slot.source);
        let is_brought_out = slot.chosen.is_some_and(|chosen| chosen.omit == Some(false))
            || self.hints().is_some_and(|hints| hints.takes_id);
        let output_only = slot.choice(|c| &c.output_only).copied().unwrap_or(is_generated && !is_brought_out);
        // Nothing can take a required field out of the inputs.
        let may_be_set = slot.source.flags.optional && !output_only;
        slot.source.flags.required || may_be_set
    }

    fn default(&self, slot: &Slot<'a>, is_input: bool, findings: &mut Findings) -> Result<Option<DefaultValue>> {
        let (value, env) = (slot.choice(|c| &c.default), slot.choice(|c| &c.env).cloned().unwrap_or_default());
        if value.is_none() && env.is_empty() {
            return Ok(None);
        }
        let is_variable =
            |name: &String| !name.is_empty() && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-.".contains(&b));
        let key = if value.is_some() { "default" } else { "env" };
        let (key, problem, remedy) = if !is_input || self.is_top(MemberKind::Function) {
            (key, "only an input that is passed by name can have a default".to_owned(), "remove it".to_owned())
        } else if !slot.layers().is_empty() || slot.leaf == Type::Any {
            (key, "Pulumi allows defaults only for strings, numbers and booleans".to_owned(), "remove it".to_owned())
        } else if let Some(name) = env.iter().find(|name| !is_variable(name)) {
            ("env", format!("{name:?} cannot name an environment variable"), "use letters, digits and `_`".to_owned())
        } else if let Some((value, wanted)) = value.and_then(|value| Some((value, self.misfit(value, &slot.leaf)?))) {
            ("default", format!("the default {value} does not fit its type"), format!("give {wanted}"))
        } else {
            return Ok(Some(DefaultValue { env, value: value.cloned() }));
        };
        let is_chosen = slot.chosen.is_some_and(|chosen| chosen.default.is_some() || chosen.env.is_some());
        self.refuse(slot, key, is_chosen, (&problem, &remedy), findings).map(|()| None)
    }

    /// What a default of this type must be, if `value` is not that.
    fn misfit(&self, value: &Value, ty: &Type) -> Option<String> {
        let (fits, wanted) = match ty {
            Type::Named(token) => return self.enums.misfit(token, value),
            Type::Boolean => (value.is_boolean(), "true or false"),
            Type::Integer => (
                value.as_i64().is_some_and(|whole| i32::try_from(whole).is_ok()),
                "a 32-bit integer, or set another `number`",
            ),
            Type::LargeInteger => (value.is_i64(), "a whole number, or set `number = \"float\"`"),
            Type::Number => (value.is_number(), "a number"),
            _ => (value.is_string(), "a string"),
        };
        (!fits).then(|| wanted.to_owned())
    }

    fn presence(&self, slot: &Slot<'a>, is_input: bool) -> (Presence, Presence) {
        let flags = slot.source.flags;
        let is_filled_in = slot.default.is_some() || slot.auto_name.is_some();
        let is_named = slot.auto_name.is_some() || slot.has_lost_auto_name();
        let has_constant = slot.default.as_ref().is_some_and(|default| default.value.is_some())
            && !self.placed.member.kind.is_settings();
        let is_required = !is_filled_in && slot.choice(|c| &c.required).copied().unwrap_or(flags.required);
        let always_set = (flags.required || flags.computed || has_constant || is_named) && !flags.write_only;
        let required_if = |required: bool| if required { Presence::Required } else { Presence::Optional };
        let input = if is_input || !self.parent.is_empty() { required_if(is_required) } else { Presence::Absent };
        if is_input && self.is_top(MemberKind::List) {
            return (input, Presence::Absent);
        }
        (input, required_if(slot.choice(|c| &c.computed).copied().unwrap_or(always_set)))
    }
}
