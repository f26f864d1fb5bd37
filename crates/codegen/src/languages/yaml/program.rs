//! Pulumi YAML, which has no loops, conditions or arithmetic: it is printed from the unrolled program.

use model::{Package, ROOT_MODULE, Token, is_identifier};

use crate::literal::quoted;
use crate::naming::camel_case;
use crate::print::layout::{commented, indent};
use crate::print::{Printed, Sdk, Variables, Vocabulary, cannot_say, enum_member, layout, no_function};
use crate::program::{Action, Argument, Builtin, Declaration, Expr, ExprKind, Id, Program, Setting, Ty, fold, lookup};

const UNIT: &str = "  ";
static VOCABULARY: Vocabulary = Vocabulary {
    reserved: "false n no null off on pulumi true y yes",
    spell: camel_case,
    outputs_are_variables: false,
};

enum Node {
    /// Ready to follow a key or a dash.
    Scalar(String),
    List(Vec<Node>),
    Map(Vec<Entry>),
}

struct Entry {
    key: String,
    value: Node,
    comment: Vec<String>,
}

struct Yaml<'a> {
    package: &'a Package,
    program: &'a Program,
    names: Variables,
    has_placeholders: bool,
    /// The config values that have no default.
    settings: Vec<Setting>,
    config: Vec<Entry>,
    /// The config values that stand in for files, by path.
    files: Vec<(String, String)>,
}

pub fn print(sdk: &Sdk, program: &Program) -> Printed<String> {
    fold::with_constants(program, |program| Yaml::new(sdk.package, program, false).document()).map(|(code, _)| code)
}

/// For a project: a YAML program declares its own settings, so it holds their placeholders too.
pub fn print_with_placeholders(sdk: &Sdk, program: &Program) -> Printed<(String, Vec<Setting>)> {
    fold::with_constants(program, |program| Yaml::new(sdk.package, program, true).document())
}

impl<'a> Yaml<'a> {
    fn new(package: &'a Package, program: &'a Program, has_placeholders: bool) -> Self {
        let names = Variables::new(program, &VOCABULARY, Vec::new());
        Self { package, program, names, has_placeholders, settings: Vec::new(), config: Vec::new(), files: Vec::new() }
    }

    fn document(mut self) -> Printed<(String, Vec<Setting>)> {
        let (mut variables, mut resources, mut outputs) = (Vec::new(), Vec::new(), Vec::new());
        for statement in &self.program.statements {
            let (section, value) = match &statement.action {
                Action::Config { default, .. } => {
                    let setting = self.setting(statement.id, default.as_ref())?;
                    (&mut self.config, setting)
                }
                Action::Local(value) => (&mut variables, self.node(value)?),
                Action::Declare(it) if it.is_resource() => (&mut resources, self.resource(statement.id, it)?),
                Action::Declare(it) => (&mut variables, self.invoke(it)?),
                Action::Output(_) => continue,
            };
            section.push(Entry { key: self.names.of(statement.id), value, comment: statement.comment.clone() });
        }
        for (name, statement, value) in self.program.outputs() {
            outputs.push(Entry { key: line(&name), value: self.node(value)?, comment: statement.comment.clone() });
        }
        let sections =
            [("config", self.config), ("variables", variables), ("resources", resources), ("outputs", outputs)];
        let sections = sections.into_iter().filter(|(_, entries)| !entries.is_empty());
        let mut sections: Vec<String> =
            sections.map(|(name, entries)| entry(name, Node::Map(entries)).render()).collect();
        if sections.is_empty() {
            sections.push("resources: {}".to_owned());
        }
        sections.push(commented("#", &self.program.note, ""));
        Ok((layout::file(&sections), self.settings))
    }

    fn setting(&mut self, id: Id, default: Option<&Expr>) -> Printed<Node> {
        let symbol = self.program.symbol(id);
        let is_fraction = |part: &Expr| part.as_number().is_some_and(|number| number.fract() != 0.0);
        if default.is_some_and(|default| symbol.ty.leaf() == &Ty::Number && default.any(&is_fraction)) {
            return Err(cannot_say("a config value that is a fraction"));
        }
        let mut entries = config_type(&symbol.ty)?;
        entries.extend(symbol.is_eventual.then(|| entry("secret", scalar("true"))));
        if let Some(default) = default {
            // The CLI and the language host would read an escaped `$` in different ways.
            if default.any(&|part| part.is_null() || part.as_text().is_some_and(|text| escape(text) != text)) {
                return Err(cannot_say("a config value whose default is null or looks like an interpolation"));
            }
            entries.push(entry("default", self.node(default)?));
        } else {
            let setting = Setting::new(&self.names.of(id), symbol);
            let placeholder = setting.placeholder.as_ref().filter(|_| self.has_placeholders);
            entries.extend(placeholder.map(|value| entry("default", scalar(format!("{value} # a placeholder")))));
            self.settings.push(setting);
        }
        Ok(Node::Map(entries))
    }

    fn resource(&mut self, id: Id, declaration: &Declaration) -> Printed<Node> {
        let mut entries = vec![entry("type", scalar(short(declaration.token())))];
        let name = declaration.name.as_text().ok_or_else(|| cannot_say("a computed name of a resource"))?;
        entries.extend((name != self.names.of(id)).then(|| entry("name", scalar(line(name)))));
        self.with_settings(entries, "properties", declaration)
    }

    fn invoke(&mut self, declaration: &Declaration) -> Printed<Node> {
        let function = vec![entry("function", scalar(short(declaration.token())))];
        Ok(call("fn::invoke", self.with_settings(function, "arguments", declaration)?))
    }

    fn with_settings(&mut self, mut entries: Vec<Entry>, label: &str, declaration: &Declaration) -> Printed<Node> {
        if !declaration.arguments.is_empty() {
            entries.push(entry(label, self.arguments(&declaration.arguments)?));
        }
        let (options, mut set) = (&declaration.options, Vec::new());
        if let Some(provider) = &options.provider {
            set.push(entry("provider", self.node(provider)?));
        }
        if !options.depends_on.is_empty() {
            set.push(entry("dependsOn", self.list(&options.depends_on)?));
        }
        set.extend(options.protect.then(|| entry("protect", scalar("true"))));
        set.extend(options.delete_before_replace.map(|deletes| entry("deleteBeforeReplace", scalar(deletes))));
        if !options.ignore_changes.is_empty() {
            set.push(entry(
                "ignoreChanges",
                Node::List(options.ignore_changes.iter().map(|it| scalar(line(it))).collect()),
            ));
        }
        if !options.timeouts.is_empty() {
            let timeouts = options.timeouts.iter().map(|it| entry(it.operation, scalar(&it.text)));
            set.push(entry("customTimeouts", Node::Map(timeouts.collect())));
        }
        entries.extend((!set.is_empty()).then(|| entry("options", Node::Map(set))));
        Ok(Node::Map(entries))
    }

    fn arguments(&mut self, arguments: &[Argument]) -> Printed<Node> {
        let field = |it: &Argument| {
            Ok(Entry { key: line(&it.name), value: self.node(&it.value)?, comment: it.comment.clone() })
        };
        arguments.iter().map(field).collect::<Printed<_>>().map(Node::Map)
    }

    fn list(&mut self, items: &[Expr]) -> Printed<Node> {
        items.iter().map(|item| self.node(item)).collect::<Printed<_>>().map(Node::List)
    }

    fn node(&mut self, expr: &Expr) -> Printed<Node> {
        if let Some(text) = self.interpolated(expr) {
            return Ok(string(&text));
        }
        Ok(match &expr.kind {
            ExprKind::Null => scalar("null"),
            ExprKind::Bool(value) => scalar(value),
            ExprKind::Number(number) => scalar(number),
            ExprKind::Enum(token, at) => scalar(&enum_member(self.package, token, *at)?.value),
            ExprKind::Template(parts) => call("fn::join", Node::List(vec![string(""), self.list(parts)?])),
            ExprKind::List(items) => self.list(items)?,
            ExprKind::Args(arguments) => self.arguments(arguments)?,
            ExprKind::Map(entries) => {
                let mut made = Vec::new();
                for (key, value) in entries {
                    let key = self.interpolated(key).filter(|key| !key.to_lowercase().starts_with("fn::"));
                    made.push(entry(&line(&key.ok_or_else(|| cannot_say("a computed key"))?), self.node(value)?));
                }
                Node::Map(made)
            }
            ExprKind::Index(base, key) if base.ty.is_sequence() => {
                call("fn::select", self.list(&[(**key).clone(), (**base).clone()])?)
            }
            ExprKind::Convert(inner) if inner.ty == Ty::Int && expr.ty == Ty::Number => self.node(inner)?,
            ExprKind::Call(builtin, arguments) => self.call(builtin, arguments)?,
            ExprKind::For(_) => return Err(cannot_say("a loop over a value that is not a constant")),
            ExprKind::Conditional(..) => return Err(cannot_say("a condition that is not a constant")),
            _ => return Err(cannot_say("a computation on a value that is not a constant")),
        })
    }

    fn call(&mut self, builtin: &Builtin, arguments: &[Expr]) -> Printed<Node> {
        let inner = arguments.first().map(|first| &first.kind);
        let (name, operand) = match (builtin, inner) {
            (Builtin::Secret, _) => ("fn::secret", &arguments[0]),
            (Builtin::JsonEncode, _) => ("fn::toJSON", &arguments[0]),
            (Builtin::ReadText, _) => ("fn::readFile", &arguments[0]),
            (Builtin::Base64, Some(ExprKind::Call(Builtin::Utf8, text))) => ("fn::toBase64", &text[0]),
            (Builtin::FromUtf8, Some(ExprKind::Call(Builtin::FromBase64, text))) => ("fn::fromBase64", &text[0]),
            (Builtin::Join | Builtin::Split, _) => {
                let name = if *builtin == Builtin::Join { "fn::join" } else { "fn::split" };
                return Ok(call(name, self.list(&[arguments[1].clone(), arguments[0].clone()])?));
            }
            _ => return Err(no_function(builtin)),
        };
        Ok(call(name, self.node(operand)?))
    }

    /// Text, references, and text with references in it.
    fn interpolated(&mut self, expr: &Expr) -> Option<String> {
        match &expr.kind {
            ExprKind::Text(text) => Some(escape(text)),
            ExprKind::Template(parts) => parts.iter().try_fold(String::new(), |mut text, part| {
                // A `$` just before a reference would escape it.
                if text.ends_with('$') && part.as_text().is_none() {
                    text.push('$');
                }
                Some(text + &self.interpolated(part)?)
            }),
            // The language host turns numbers and booleans into text where text is needed.
            ExprKind::Convert(inner) if expr.ty == Ty::String => self.interpolated(inner),
            ExprKind::Call(Builtin::ReadText, path) => self.file_in_home(&path[0]).map(|name| format!("${{{name}}}")),
            _ => self.path(expr).map(|path| format!("${{{path}}}")),
        }
    }

    /// A program cannot find the home folder, so it is given the file's text as config.
    fn file_in_home(&mut self, path: &Expr) -> Option<String> {
        let ExprKind::Template(parts) = &path.kind else { return None };
        let [Expr { kind: ExprKind::Call(Builtin::Home, _), .. }, Expr { kind: ExprKind::Text(rest), .. }] = &parts[..]
        else {
            return None;
        };
        if let Some((_, name)) = self.files.iter().find(|(other, _)| other == rest) {
            return Some(name.clone());
        }
        let name = self.names.fresh(rest.rsplit('/').next()?, "file");
        let description = entry("description", scalar(line(&format!("The contents of ~{rest}"))));
        self.config.push(entry(&name, Node::Map(vec![entry("type", scalar("string")), description])));
        self.settings.push(Setting { key: name.clone(), placeholder: None, is_secret: false });
        self.files.push((rest.clone(), name.clone()));
        Some(name)
    }

    fn path(&self, expr: &Expr) -> Option<String> {
        let step = |key: &str| match is_identifier(key) {
            true => Some(format!(".{key}")),
            false => (!key.contains(['"', '\\', '}', '$']) && !key.contains(char::is_control))
                .then(|| format!("[\"{key}\"]")),
        };
        match &expr.kind {
            ExprKind::Name(id) => Some(self.names.of(*id)),
            ExprKind::Field(base, name) => Some(self.path(base)? + &step(name)?),
            ExprKind::Index(base, key) => Some(
                self.path(base)? + &key.as_position().map(|at| format!("[{at}]")).or_else(|| step(key.as_text()?))?,
            ),
            ExprKind::Convert(inner) if inner.ty == Ty::Any => self.path(inner),
            _ => None,
        }
    }
}

impl Entry {
    fn render(&self) -> String {
        let value = self.value.render();
        let is_nested = !matches!(self.value, Node::Scalar(_)) && value != "[]" && value != "{}";
        let code = if is_nested {
            format!("{}:\n{}", self.key, indent(&value, UNIT))
        } else {
            format!("{}: {value}", self.key)
        };
        commented("#", &self.comment, &code)
    }
}

impl Node {
    fn render(&self) -> String {
        let item = |item: &Self| match item {
            Self::Scalar(text) => format!("- {text}"),
            nested => format!("-{}", &indent(&nested.render(), UNIT)[1..]),
        };
        match self {
            Self::Scalar(text) => text.clone(),
            Self::List(items) if items.is_empty() => "[]".to_owned(),
            Self::Map(entries) if entries.is_empty() => "{}".to_owned(),
            Self::List(items) => items.iter().map(item).collect::<Vec<_>>().join("\n"),
            Self::Map(entries) => entries.iter().map(Entry::render).collect::<Vec<_>>().join("\n"),
        }
    }
}

fn entry(key: &str, value: Node) -> Entry {
    Entry { key: key.to_owned(), value, comment: Vec::new() }
}

fn scalar(value: impl ToString) -> Node {
    Node::Scalar(value.to_string())
}

fn call(name: &str, operand: Node) -> Node {
    Node::Map(vec![entry(name, operand)])
}

fn config_type(ty: &Ty) -> Printed<Vec<Entry>> {
    let name = match ty {
        Ty::String => "string",
        Ty::Bool => "boolean",
        // A project has no other kind of number. The CLI refuses a fraction, and does not cut it off.
        Ty::Int | Ty::Number => "integer",
        Ty::List(element) | Ty::Set(element) if element.is_primitive() => {
            return Ok(vec![entry("type", scalar("array")), entry("items", Node::Map(config_type(element)?))]);
        }
        Ty::Map(_) | Ty::Record(_) => "object",
        _ => return Err(cannot_say("a config value that is a nested list")),
    };
    Ok(vec![entry("type", scalar(name))])
}

/// `package:module:Name`, where Pulumi can tell the whole token from that.
fn short(token: &Token) -> String {
    let (package, module, name) = (token.package(), token.module(), token.name());
    let has_plain_words =
        camel_case(name) == crate::naming::lower_first(name) && name.chars().all(|it| it.is_ascii_alphabetic());
    match module {
        _ if lookup::is_provider(token) || !has_plain_words || *token != Token::member(package, module, name) => {
            token.to_string()
        }
        ROOT_MODULE => format!("{package}:{name}"),
        _ => format!("{package}:{module}:{name}"),
    }
}

/// Pulumi reads `$$` as `$`, and `${` as the start of a reference.
fn escape(text: &str) -> String {
    let mut letters = text.chars().peekable();
    let mut escaped = String::new();
    while let Some(letter) = letters.next() {
        escaped.push(letter);
        escaped.extend((letter == '$' && matches!(letters.peek(), Some('$' | '{'))).then_some('$'));
    }
    escaped
}

fn string(text: &str) -> Node {
    let body = text.strip_suffix('\n').unwrap_or(text);
    if !layout::is_tall(text) || text.starts_with(char::is_whitespace) || body.ends_with(char::is_whitespace) {
        return scalar(line(text));
    }
    scalar(format!("|{}\n{}", if body.len() == text.len() { "-" } else { "" }, indent(body, UNIT)))
}

/// Text on one line, in quotes unless every reader of YAML takes it for text without them.
pub fn line(text: &str) -> String {
    let is_safe = |letter: char| letter.is_ascii_alphanumeric() || " _-./:${}[]@+=(),*~".contains(letter);
    let is_plain = text.starts_with(|first: char| first.is_ascii_alphabetic() || matches!(first, '$' | '/'))
        && text.chars().all(is_safe)
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && !["y", "n", "yes", "no", "on", "off", "true", "false", "null"].contains(&text.to_lowercase().as_str());
    if is_plain { text.to_owned() } else { quoted(text) }
}
