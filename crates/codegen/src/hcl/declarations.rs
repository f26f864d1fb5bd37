//! Resources, data sources and providers, with their `count` and `for_each`.

use hcl_edit::Decorate;
use hcl_edit::structure::Block;
use model::{MemberKind, Token};

use super::options::provider_reference;
use super::{
    Catalog, Lowered, Lowerer, attribute, comment, contradiction, not_in_package, unsupported_construct, wrong_hcl,
};
use crate::program::{Action, Builtin, Declaration, Expr, ExprKind, Id, Loop, Options, Program, Repeat, Ty, evaluate};

const MEMBER_KEYWORDS: [&str; 7] =
    ["count", "for_each", "provider", "depends_on", "lifecycle", "provisioner", "connection"];

impl Lowerer<'_> {
    pub(super) fn provider(&mut self, block: &Block) -> Lowered {
        let label = block.labels[0].as_str();
        let name = attribute(block, "alias").and_then(|alias| alias.as_str()).unwrap_or(label);
        let ty = Ty::Resource(Token::provider(&self.catalog_of(label)?.package.name));
        self.path = vec!["provider".to_owned(), label.to_owned()];
        let arguments = self.arguments(&block.body, &ty, &["alias", "version"])?;
        let id = self.program.declare(name, "provider", ty.clone());
        let declaration = Declaration {
            ty,
            name: self.logical_name(name, None),
            repeat: Repeat::Once,
            arguments,
            options: Options::default(),
        };
        self.program.push(id, comment(block.decor()), Action::Declare(Box::new(declaration)));
        Ok(self.program.refer(id))
    }

    pub(super) fn member(&mut self, address: &str, block: &Block) -> Lowered {
        let (terraform, name) = (block.labels[0].as_str(), block.labels[1].as_str());
        let catalog = self.catalog_of(&provider_reference(block)[0])?;
        let kind = MemberKind::of_keyword(block.ident.as_str()).unwrap_or_default();
        let ty = member_type(catalog, kind, terraform, self.awaited.contains(address))?;
        for hook in block.body.blocks().filter(|it| it.has_ident("provisioner") || it.has_ident("connection")) {
            self.no_counterpart(hook, format!("`{}` blocks", hook.ident.as_str()))?;
        }
        let mut comment = comment(block.decor());
        let (repeat, suffix) = self.repeat_or_from_state(block, &mut comment)?;
        let logical_name = self.logical_name(name, suffix);
        self.enter_instance(&logical_name);
        self.path = vec![block.ident.to_string(), terraform.to_owned()];
        let mut keywords = MEMBER_KEYWORDS.to_vec();
        // Where the package has no such property, the block becomes an option.
        keywords.extend(self.catalog.slot(&ty, "timeouts").is_none().then_some("timeouts"));
        let arguments = self.arguments(&block.body, &ty, &keywords)?;
        let options = self.options(block, &ty)?;
        let qualifier = terraform.split_once('_').map_or(terraform, |(_, rest)| rest);
        let id = self.program.declare(name, qualifier, repeat.of(ty.clone()));
        let declaration = Declaration { ty, name: logical_name, repeat, arguments, options };
        if declaration.is_awaited() {
            declaration.arguments.iter().try_for_each(|argument| self.require_known(&argument.value))?;
            if !declaration.options.depends_on.is_empty() {
                return Err(unknown_count());
            }
        }
        self.invokes.extend(matches!(declaration.ty, Ty::Invoke(_)).then(|| (id, address.to_owned())));
        self.positions.insert(id, self.program.statements.len());
        self.program.push(id, comment, Action::Declare(Box::new(declaration)));
        Ok(self.program.refer(id))
    }

    /// Brings `count` or `each` into scope, and gives what tells the instances' names apart.
    pub(super) fn repeat(&mut self, block: &Block) -> Lowered<(Repeat, Option<Expr>)> {
        match (attribute(block, "count"), attribute(block, "for_each")) {
            (None, None) => Ok((Repeat::Once, None)),
            (Some(_), Some(_)) => Err(wrong_hcl("`count` and `for_each` cannot be combined")),
            (Some(count), None) => {
                let count = self.typed(count, &Ty::Int)?;
                let count = self.known_early(&count)?;
                Ok(self.counted(count))
            }
            (None, Some(collection)) if self.program.is_dynamic => {
                let over = self.instances_of(collection)?;
                self.for_each(over)
            }
            (None, Some(collection)) => {
                let over = self.expression(collection, Some(&Ty::map(Ty::String)))?;
                let over = self.known_early(&over)?;
                let over = match over.ty.element() {
                    None | Some(Ty::Any) => return Err(unsupported_construct("`for_each` over values of mixed types")),
                    Some(Ty::Nothing) if over.ty.is_map() => self.coerce(over, &Ty::map(Ty::String))?,
                    Some(_) if over.ty.is_map() => over,
                    Some(_) => self.coerce(over, &Ty::Set(Box::new(Ty::String)))?,
                };
                self.for_each(over)
            }
        }
    }

    pub(super) fn counted(&mut self, count: Expr) -> (Repeat, Option<Expr>) {
        let over = Expr::call(Builtin::Range, [Expr::int(0), count], Ty::list(Ty::Int));
        let (key, value) = (self.program.declare("position", "value", Ty::Int), self.program.declare("i", "", Ty::Int));
        let index = self.program.refer(value);
        self.bind("count", [("index", index.clone())]);
        (Repeat::Count(Loop { key, value, over }), Some(index))
    }

    /// The values of a map may be outputs.
    pub(super) fn for_each(&mut self, over: Expr) -> Lowered<(Repeat, Option<Expr>)> {
        let value_name = if over.ty.is_map() || !self.program.is_dynamic { "value" } else { "key" };
        let (each, key, _) = self.open_loop(over, "key", value_name)?;
        self.program.symbol_mut(each.value).is_eventual = each.over.is_eventual;
        self.bind("each", [("key", key.clone()), ("value", self.program.refer(each.value))]);
        Ok((Repeat::Each(each), Some(key)))
    }

    /// A value that decides how many instances there are cannot be an output.
    pub(super) fn known_early(&mut self, expr: &Expr) -> Lowered {
        let settled = self.nested(|this| this.configured(expr))?;
        self.require_known(&settled)?;
        self.check_nulls(&settled, false)?;
        if settled.ty.contains(&|ty| matches!(ty, Ty::Args(_)))
            || settled.any(&|part| matches!(part.kind, ExprKind::Args(_)))
        {
            return Err(unknown_count());
        }
        Ok(settled)
    }

    /// Replaces a resource's attributes by what the example sets them to, as Terraform's plan does.
    pub(super) fn configured(&mut self, expr: &Expr) -> Lowered {
        if !expr.is_eventual {
            return Ok(expr.clone());
        }
        let expr = self.inlined(expr.clone());
        let expr = expr.try_map(&mut |child| self.nested(|this| this.configured(child)))?;
        let found = match &expr.kind {
            ExprKind::Index(base, key) => evaluate::select(base, key),
            ExprKind::Field(base, name) if matches!(base.kind, ExprKind::Map(_)) => {
                evaluate::select(base, &Expr::text(name))
            }
            ExprKind::Field(base, name) => {
                let arguments = match &base.kind {
                    ExprKind::Args(arguments) => &arguments[..],
                    ExprKind::Name(id) if matches!(base.ty, Ty::Resource(_)) => {
                        self.declaration(*id).map_or(&[][..], |declaration| &declaration.arguments)
                    }
                    _ => &[],
                };
                arguments.iter().find(|argument| argument.name == *name).map(|argument| argument.value.clone())
            }
            _ => None,
        };
        Ok(found.unwrap_or(expr))
    }

    fn declaration(&self, id: Id) -> Option<&Declaration> {
        self.program.statements.get(*self.positions.get(&id)?)?.action.declaration()
    }

    /// Fails on an output, and has the next attempt wait for the data sources in it.
    fn require_known(&mut self, expr: &Expr) -> Lowered<()> {
        if !expr.is_eventual {
            return Ok(());
        }
        let expr = self.nested(|this| this.configured(expr))?;
        self.wish_parameters_known(&expr);
        if self.can_wait() {
            expr.visit(&mut |part| self.awaited.extend(part.as_name().and_then(|id| self.invokes.get(&id)).cloned()));
        }
        Err(unknown_count())
    }
}

fn member_type(catalog: &Catalog, kind: MemberKind, terraform: &str, is_awaited: bool) -> Lowered<Ty> {
    let (noun, exported) = (kind.noun(), catalog.schema.map(|schema| schema.of_kind(kind)));
    match catalog.tokens[kind].get(terraform).cloned() {
        Some(token) if kind.is_declared() => Ok(Ty::Resource(token)),
        // A result that is waited for is a plain value, and no longer secret.
        Some(_) if is_awaited && kind == MemberKind::Ephemeral => Err(unknown_count()),
        Some(token) if is_awaited => Ok(Ty::Result(token)),
        Some(token) => Ok(Ty::Invoke(token)),
        None if exported.is_some_and(|exported| exported.contains_key(terraform)) => {
            Err(not_in_package(format!("it omits the {noun} {terraform}")))
        }
        None => Err(contradiction(format!("there is no {noun} {terraform}"))),
    }
}

/// `count = condition ? 1 : 0` is HCL's way to write `if`.
pub fn counts_as_conditions(program: &mut Program, keeps_index: bool) {
    let used = program.used();
    for at in 0..program.statements.len() {
        let id = program.statements[at].id;
        let (is_used, label) = (used.contains(&id), Expr::text(&program.symbol(id).name));
        if let Action::Declare(declaration) = &mut program.statements[at].action
            && let Repeat::Count(Loop { value, over: Expr { kind: ExprKind::Call(_, bounds), .. }, .. }) =
                &declaration.repeat
            && let ExprKind::Conditional(condition, yes, no) = &bounds[1].kind
            && (yes.as_position(), no.as_position()) == (Some(1), Some(0))
            && !is_used
            && !declaration
                .arguments
                .iter()
                .map(|it| &it.value)
                .chain(&declaration.options.trigger)
                .any(|it| it.uses(*value))
        {
            let first = |part: &Expr| if part.as_name() == Some(*value) { Expr::int(0) } else { part.clone() };
            let name = if keeps_index {
                Expr::template(declaration.name.kind.children().into_iter().map(first))
            } else {
                label
            };
            (declaration.repeat, declaration.name) = (Repeat::If((**condition).clone()), name);
        }
    }
}

fn unknown_count() -> crate::program::Cause {
    unsupported_construct("a `count` or `for_each` that is not known until resources exist")
}
