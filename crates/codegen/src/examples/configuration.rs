//! An example that only configures the provider. As a program it would build a provider that nothing uses, with its
//! secrets in the source, so it becomes the commands that configure a stack.

use model::{Package, Property};

use crate::program::lookup::{is_provider, property};
use crate::program::{Action, Argument, Expr, ExprKind, Program, Ty};

/// Stands for a value that the example does not spell out.
const ANY_VALUE: &str = "VALUE";

/// `None` unless the program declares one provider with settings, and nothing else.
pub fn commands(package: &Package, program: &Program) -> Option<String> {
    let mut others =
        program.statements.iter().filter(|it| !matches!(it.action, Action::Config { .. } | Action::Local(_)));
    let provider =
        others.next()?.action.declaration().filter(|it| is_provider(it.token()) && others.next().is_none())?;
    let mut script = Script { package, lines: Vec::new() };
    script.arguments(&provider.ty, &provider.arguments, &format!("{}:", package.name), false);
    (!script.lines.is_empty()).then(|| script.lines.join("\n"))
}

/// The command that gives one setting a value. For a secret it has none, so that Pulumi asks for it.
pub fn set_command(key: &str, value: &str, is_secret: bool) -> String {
    let path = if key.contains(['.', '[']) { "--path " } else { "" };
    match value {
        _ if is_secret => format!("pulumi config set --secret {path}{}", shell_word(key)),
        _ if value.starts_with('-') => format!("pulumi config set {path}{} -- {}", shell_word(key), shell_word(value)),
        _ => format!("pulumi config set {path}{} {}", shell_word(key), shell_word(value)),
    }
}

struct Script<'a> {
    package: &'a Package,
    lines: Vec<String>,
}

impl Script<'_> {
    fn arguments(&mut self, owner: &Ty, arguments: &[Argument], prefix: &str, in_secret: bool) {
        for Argument { name, value, .. } in arguments {
            let is_secret = in_secret || property(self.package, owner, name).is_some_and(|it: &Property| it.secret);
            self.value(&format!("{prefix}{name}"), value, is_secret);
        }
    }

    fn value(&mut self, key: &str, value: &Expr, is_secret: bool) {
        let text = match &value.kind {
            ExprKind::Args(arguments) => return self.arguments(&value.ty, arguments, &format!("{key}."), is_secret),
            ExprKind::List(items) => {
                return items
                    .iter()
                    .enumerate()
                    .for_each(|(at, it)| self.value(&format!("{key}[{at}]"), it, is_secret));
            }
            ExprKind::Map(entries) => {
                for (name, entry) in entries {
                    let name = serde_json::json!(name.as_text().unwrap_or("KEY"));
                    self.value(&format!("{key}[{name}]"), entry, is_secret);
                }
                return;
            }
            ExprKind::Text(text) => text.clone(),
            ExprKind::Number(number) => number.to_string(),
            ExprKind::Bool(flag) => flag.to_string(),
            _ => ANY_VALUE.to_owned(),
        };
        self.lines.push(set_command(key, &text, is_secret || value.is_eventual));
    }
}

fn shell_word(text: &str) -> String {
    let is_plain = !text.is_empty() && text.chars().all(|it| it.is_ascii_alphanumeric() || "_-.:/@+=,".contains(it));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
