//! From HCL to a typed program.
//!
//! Blocks are lowered in the order written, and a reference lowers its target first, so the program
//! comes out in an order that every language accepts. Types flow both ways: a value that the example
//! never declares takes the type that its first use expects.

mod arguments;
mod coerce;
mod collections;
mod declarations;
mod expressions;
mod functions;
mod loops;
mod options;
mod references;
mod templates;
mod variables;

use std::collections::{BTreeMap, BTreeSet};

use hcl_edit::expr::Expression;
use hcl_edit::structure::{Attribute, Block, Body, Structure};
use hcl_edit::{Decor, Decorate};

pub use self::variables::FOREIGN_NOTE;
use super::catalog::Catalog;
use super::outcome::Cause;
use super::program::{Action, Expr, Id, Kind, MAX_DEPTH, MAX_SIZE, Program, Ty};

type Lowered<T = Expr> = Result<T, Cause>;

/// What an address such as `var.zone` or `data.acme_image.ubuntu` names.
#[derive(Clone, Copy)]
enum Source<'a> {
    Variable(&'a Block),
    Local(&'a Attribute),
    Provider(&'a Block),
    Member(&'a Block),
    Output(&'a Block),
    /// A module, or a member of another provider.
    Foreign,
}

struct Lowerer<'a> {
    catalog: &'a Catalog<'a>,
    sources: &'a BTreeMap<String, Source<'a>>,
    /// The data sources that some `count` or `for_each` needs the result of.
    awaited: &'a mut BTreeSet<String>,
    program: Program,
    /// By address; `None` while it is being lowered.
    values: BTreeMap<String, Option<Expr>>,
    /// The values of the locals that became statements.
    definitions: BTreeMap<Id, Expr>,
    /// Config values whose type is our guess.
    guessed: BTreeSet<Id>,
    /// Loop variables, and `each` and `count`.
    scope: Vec<(String, Expr)>,
    /// `resource`, `data` or `provider`, the member's name, and the fields that lead to the value at hand.
    path: Vec<String>,
    depth: usize,
    work: usize,
}

pub fn lower(catalog: &Catalog, body: &Body) -> Lowered<Program> {
    let (order, sources) = index(catalog, body)?;
    let mut awaited = BTreeSet::new();
    loop {
        let before = awaited.len();
        let lowerer = Lowerer {
            catalog,
            sources: &sources,
            awaited: &mut awaited,
            program: Program::default(),
            values: BTreeMap::new(),
            definitions: BTreeMap::new(),
            guessed: BTreeSet::new(),
            scope: Vec::new(),
            path: Vec::new(),
            depth: 0,
            work: 0,
        };
        let program = lowerer.run(&order);
        // Waiting for a data source changes the type of every reference to it, so start again.
        if awaited.len() == before {
            return program;
        }
    }
}

fn index<'a>(catalog: &Catalog, body: &'a Body) -> Lowered<(Vec<String>, BTreeMap<String, Source<'a>>)> {
    let (mut found, mut unsupported, mut stray) = (Vec::new(), None, None);
    for structure in body {
        let block = match structure {
            Structure::Block(block) => block,
            Structure::Attribute(attribute) => {
                stray.get_or_insert(attribute.key.as_str());
                continue;
            }
        };
        let labels: Vec<&str> = block.labels.iter().map(|label| label.as_str()).collect();
        let member = |ty: &str| if catalog.owns_member(ty) { Source::Member(block) } else { Source::Foreign };
        match (block.ident.as_str(), &labels[..]) {
            ("resource", [ty, name]) => found.push((format!("{ty}.{name}"), member(ty))),
            ("data", [ty, name]) => found.push((format!("data.{ty}.{name}"), member(ty))),
            ("ephemeral", [ty, name]) if !catalog.owns_member(ty) => {
                found.push((format!("ephemeral.{ty}.{name}"), Source::Foreign));
            }
            ("module", [name]) => found.push((format!("module.{name}"), Source::Foreign)),
            ("variable", [name]) => found.push((format!("var.{name}"), Source::Variable(block))),
            ("output", [name]) => found.push((format!("output.{name}"), Source::Output(block))),
            ("locals", []) => {
                let local = |local: &'a Attribute| (format!("local.{}", local.key.as_str()), Source::Local(local));
                found.extend(block.body.attributes().map(local));
            }
            ("provider", [name]) if !block.body.is_empty() => {
                let alias = attribute(block, "alias").and_then(Expression::as_str);
                let address = format!("provider.{name}{}", alias.map(|alias| format!(".{alias}")).unwrap_or_default());
                found
                    .push((address, if catalog.is_provider(name) { Source::Provider(block) } else { Source::Foreign }));
            }
            ("terraform" | "provider" | "moved", _) => {}
            ("ephemeral" | "action" | "list" | "import" | "removed" | "check", _) => {
                unsupported.get_or_insert(block.ident.as_str());
            }
            (other, _) => {
                stray.get_or_insert(other);
            }
        }
    }
    let is_ours = |source: &Source| matches!(source, Source::Member(_) | Source::Provider(_) | Source::Output(_));
    let declares = found.iter().any(|(_, source)| is_ours(source));
    match (stray, unsupported) {
        (Some(name), _) if declares => return Err(wrong_hcl(format!("`{name}` cannot stand at the top level"))),
        (Some(name), _) => {
            return Err(Cause::invalid("declares nothing", format!("a fragment that starts at `{name}`")));
        }
        (_, Some(kind)) => return Err(unsupported_construct(format!("`{kind}` blocks"))),
        _ if found.is_empty() => return Err(Cause::invalid("declares nothing", "it has no block")),
        _ if !declares => return Err(Cause::invalid("declares nothing", "nothing in it belongs to this provider")),
        _ => {}
    }
    let order = found.iter().map(|(address, _)| address.clone()).collect();
    let mut sources = BTreeMap::new();
    for (address, source) in found {
        if sources.insert(address.clone(), source).is_some() {
            return Err(wrong_hcl(format!("{address} is declared twice")));
        }
    }
    Ok((order, sources))
}

impl Lowerer<'_> {
    fn run(mut self, order: &[String]) -> Lowered<Program> {
        let mut foreign = Vec::new();
        for address in order {
            match self.sources[address] {
                Source::Foreign => foreign.push(address.as_str()),
                // These wait for their first use, which may tell their type.
                Source::Variable(_) | Source::Local(_) => {}
                _ => drop(self.resolve(address, None)?),
            }
        }
        if !foreign.is_empty() {
            self.program.note = comment_lines(&format!("# Left out, as not of this provider: {}.", foreign.join(", ")));
        }
        self.program.tidy();
        declarations::counts_as_conditions(&mut self.program);
        Ok(self.program)
    }

    /// What a reference to a declared address stands for.
    fn resolve(&mut self, address: &str, hint: Option<&Ty>) -> Lowered {
        if let Some(value) = self.values.get(address) {
            return value.clone().ok_or_else(|| wrong_hcl(format!("{address} depends on itself")));
        }
        self.values.insert(address.to_owned(), None);
        let outer = (std::mem::take(&mut self.scope), std::mem::take(&mut self.path));
        let value = self.nested(|this| match this.sources[address] {
            Source::Variable(block) => this.variable(block, hint),
            Source::Local(local) => this.local(local, hint),
            Source::Provider(block) => this.provider(block),
            Source::Member(block) => this.member(address, block),
            Source::Output(block) => this.output(block),
            Source::Foreign => Ok(Expr::null()),
        });
        (self.scope, self.path) = outer;
        match &value {
            Ok(value) => self.values.insert(address.to_owned(), Some(value.clone())),
            Err(_) => self.values.remove(address),
        };
        value
    }

    /// Every recursion of the lowering passes through here, which bounds its depth and its work.
    fn nested(&mut self, lower: impl FnOnce(&mut Self) -> Lowered) -> Lowered {
        if self.depth >= MAX_DEPTH {
            return Err(Cause::too_large());
        }
        self.depth += 1;
        let lowered = lower(self);
        self.depth -= 1;
        self.checked(lowered?)
    }

    fn checked(&mut self, expr: Expr) -> Lowered {
        self.work += expr.size;
        let fits = expr.depth <= MAX_DEPTH && expr.size <= MAX_SIZE && self.work <= 50 * MAX_SIZE;
        if fits { Ok(expr) } else { Err(Cause::too_large()) }
    }

    /// The value of a local in place of its name.
    fn inlined(&self, expr: Expr) -> Expr {
        let mut expr = expr;
        while let Kind::Name(id) = expr.kind
            && let Some(definition) = self.definitions.get(&id)
        {
            expr = definition.clone();
        }
        expr
    }

    fn output(&mut self, block: &Block) -> Lowered {
        let name = block.labels[0].as_str();
        let value = attribute(block, "value").ok_or_else(|| wrong_hcl(format!("the output {name} has no value")))?;
        let value = self.expression(value, None)?;
        let mut value = if value.ty.contains(&|ty| matches!(ty, Ty::Record(_) | Ty::Any | Ty::Nothing)) {
            self.untyped(value, true)?
        } else {
            value
        };
        if is_set(block, "sensitive") {
            value = functions::secret(value)?;
        }
        coerce::check_nulls(&value, value.ty == Ty::Any)?;
        let id = self.program.declare(name, "output", value.ty.clone());
        self.program.push(id, described(block), Action::Output(value));
        Ok(Expr::null())
    }
}

fn attribute<'a>(block: &'a Block, name: &str) -> Option<&'a Expression> {
    block.body.get_attribute(name).map(|attribute| &attribute.value)
}

fn is_set(block: &Block, flag: &str) -> bool {
    attribute(block, flag).is_some_and(|value| value.as_bool() == Some(true) || value.as_str() == Some("true"))
}

/// The comments above and beside a block or an attribute.
fn comment(decor: &Decor) -> Vec<String> {
    decor.prefix().into_iter().chain(decor.suffix()).flat_map(|text| comment_lines(text)).collect()
}

/// A variable's or an output's comments, and its description.
fn described(block: &Block) -> Vec<String> {
    let description = attribute(block, "description").and_then(Expression::as_str).unwrap_or_default();
    [comment(block.decor()), comment_lines(description)].concat()
}

/// Single lines without their markers, which no language can take for anything but a comment.
fn comment_lines(text: &str) -> Vec<String> {
    let is_break =
        |letter: char| letter.is_control() && letter != '\t' || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{feff}');
    let lines =
        text.split(is_break).map(|line| line.trim().trim_start_matches(['#', '/', '*']).trim_end_matches("*/").trim());
    // Type checkers and compilers obey comments that start like these.
    let is_directive = |line: &str| ["type:", "mypy:", "@", "+build"].iter().any(|start| line.starts_with(start));
    lines.filter(|line| !line.is_empty() && !is_directive(line) && !is_ellipsis(line)).map(str::to_owned).collect()
}

pub fn is_ellipsis(line: &str) -> bool {
    matches!(line.trim(), "..." | "…")
}

/// Whether a comment such as `# ... other settings ...` says that the author left part of this body out.
fn is_elided(body: &Body) -> bool {
    let is_dots = |text: &str| ["...", "…", "(..."].iter().any(|dots| text.trim_start().starts_with(dots));
    let says_so =
        |line: &str| ["#", "//", "/*"].iter().any(|marker| line.trim_start().strip_prefix(marker).is_some_and(is_dots));
    let decors = body.iter().map(Decorate::decor).chain([body.decor()]);
    decors.flat_map(|decor| decor.prefix().into_iter().chain(decor.suffix())).any(|text| text.lines().any(says_so))
}

fn wrong_hcl(detail: impl std::fmt::Display) -> Cause {
    Cause::invalid("Terraform refuses it", detail)
}

fn contradiction(detail: impl std::fmt::Display) -> Cause {
    Cause::invalid("contradicts the export", detail)
}

fn unsupported_construct(detail: impl std::fmt::Display) -> Cause {
    Cause::unsupported("unsupported construct", detail)
}

fn not_in_package(detail: impl std::fmt::Display) -> Cause {
    Cause::unsupported("does not fit the package", detail)
}
