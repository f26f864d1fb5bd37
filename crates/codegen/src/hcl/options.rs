//! `provider`, `depends_on`, `lifecycle` and `timeouts` as Pulumi's resource options.

use hcl_edit::expr::Expression;
use hcl_edit::structure::{Block, Structure};
use model::Side;

use super::references::{Step, steps};
use super::{Lowered, Lowerer, Referent, attribute, contradiction, unsupported_construct, wrong_hcl};
use crate::program::{Builtin, Expr, Options, Timeout, Ty};

impl Lowerer<'_> {
    pub(super) fn options(&mut self, block: &Block, ty: &Ty) -> Lowered<Options> {
        let mut options = Options { provider: self.provider_named(&provider_reference(block))?, ..Options::default() };
        options.depends_on = self.dependencies(block)?;
        if !matches!(ty, Ty::Resource(_)) {
            for lifecycle in block.body.get_blocks("lifecycle") {
                self.no_counterpart(lifecycle, "`lifecycle` on a data source")?;
            }
            return Ok(options);
        }
        for setting in block.body.get_blocks("lifecycle").flat_map(|lifecycle| &lifecycle.body) {
            match self.lifecycle(setting, ty, &mut options) {
                Err(cause) if self.migration.is_some() => self.leave_out(setting, &cause),
                lowered => lowered?,
            }
        }
        if self.catalog.slot(ty, "timeouts").is_none() {
            for setting in block.body.get_blocks("timeouts").flat_map(|timeouts| timeouts.body.attributes()) {
                // Pulumi has no timeout for reading.
                let operation = ["create", "update", "delete"].into_iter().find(|name| setting.has_key(name));
                let Some(operation) = operation else { continue };
                let text = setting.value.as_str().unwrap_or_default().to_owned();
                match seconds(&text) {
                    Some(seconds) => options.timeouts.push(Timeout { operation, text, seconds }),
                    None => self.no_counterpart(setting, "a timeout that is not like \"1h30m\"")?,
                }
            }
        }
        Ok(options)
    }

    /// A `provider` block with settings is an explicit provider, even the one that Terraform takes by default.
    pub(super) fn provider_named(&mut self, reference: &[String]) -> Lowered<Option<Expr>> {
        let address = format!("provider.{}", reference.join("."));
        match self.sources.get(&address) {
            Some(Referent::Provider(_)) => self.resolve(&address, None).map(Some),
            _ => Ok(self.inherited_provider(reference)),
        }
    }

    pub(super) fn dependencies(&mut self, block: &Block) -> Lowered<Vec<Expr>> {
        let listed = attribute(block, "depends_on").and_then(Expression::as_array).into_iter().flatten();
        listed.filter_map(|dependency| self.dependency(dependency).transpose()).collect()
    }

    /// Pulumi waits for resources only, so anything else is dropped.
    fn dependency(&mut self, dependency: &Expression) -> Lowered<Option<Expr>> {
        let address = names(dependency).into_iter().take(2).collect::<Vec<_>>().join(".");
        if !matches!(self.sources.get(&address), Some(Referent::Member(_) | Referent::Call(_))) {
            return Ok(None);
        }
        let resources = self.resolve(&address, None)?;
        if !resources.ty.is_map() {
            return Ok(Some(resources));
        }
        let ty = Ty::list(resources.ty.leaf().clone());
        Ok(Some(Expr::call(Builtin::Values, [resources], ty)))
    }

    fn lifecycle(&mut self, setting: &Structure, ty: &Ty, options: &mut Options) -> Lowered<()> {
        let setting = match setting {
            Structure::Attribute(setting) => setting,
            Structure::Block(check) => return Err(unsupported_construct(format!("`{}` blocks", check.ident.as_str()))),
        };
        let flag = setting.value.as_bool().or_else(|| setting.value.as_str()?.parse().ok());
        match (setting.key.as_str(), flag, &setting.value) {
            ("prevent_destroy", Some(flag), _) => options.protect = flag,
            ("create_before_destroy", Some(flag), _) => options.delete_before_replace = Some(!flag),
            ("ignore_changes", _, Expression::Array(paths)) => {
                options.ignore_changes =
                    paths.iter().filter_map(|path| self.property_path(path, ty).transpose()).collect::<Lowered<_>>()?;
            }
            ("ignore_changes", _, all) if names(all) == ["all"] => options.ignore_changes = vec!["*".to_owned()],
            ("replace_triggered_by", _, Expression::Array(causes)) if self.program.is_dynamic => {
                let causes = causes.iter().map(|cause| self.trigger(cause)).collect::<Lowered<_>>()?;
                options.trigger = Some(self.list_of(causes).and_then(|causes| self.printable(causes))?);
            }
            ("replace_triggered_by", ..) => return Err(unsupported_construct("`replace_triggered_by`")),
            (other, ..) => return Err(wrong_hcl(format!("`lifecycle` does not take this `{other}`"))),
        }
        Ok(())
    }

    /// Pulumi compares values, so a whole resource is stood for by its ID.
    fn trigger(&mut self, cause: &Expression) -> Lowered {
        let value = self.expression(cause, None)?;
        if !value.ty.leaf().is_handle() {
            return self.as_data(value);
        }
        self.leave_out(
            cause,
            &unsupported_construct(
                "a replacement whenever this is updated in place; one that gives it a new ID is followed",
            ),
        );
        match value.ty.element() {
            None => self.attribute_of(value, "id"),
            Some(_) => self.comprehend(value, ["key", "item"], false, &mut |this, _, item| {
                Ok(this.attribute_of(item, "id")?.into())
            }),
        }
    }

    /// A path such as `boot_disk[0].image_id`, as Pulumi spells it. `None` for a write-only value, which never causes a
    /// change, and which the plugin would not get if it were ignored.
    fn property_path(&mut self, path: &Expression, owner: &Ty) -> Lowered<Option<String>> {
        let parsed = path.as_str().and_then(|quoted| hcl_edit::parser::parse_expr(quoted).ok());
        let path = parsed.as_ref().unwrap_or(path);
        let Some((root, rest)) = steps(path).and_then(|(root, rest)| Some((root.as_variable()?, rest))) else {
            return if path.as_str() == Some("*") {
                Ok(Some("*".to_owned()))
            } else {
                Err(wrong_hcl("`ignore_changes` takes paths"))
            };
        };
        let (mut ty, mut spelled, mut is_flat) = (owner.clone(), String::new(), false);
        for step in [Step::Name(root.as_str())].into_iter().chain(rest) {
            let was_flat = std::mem::take(&mut is_flat);
            match (step.text(), step.position()) {
                (_, Some(_)) if was_flat => continue,
                (_, Some(position)) if ty.is_sequence() => spelled += &format!("[{position}]"),
                (Some(key), _) if ty.is_map() || ty == Ty::Any => spelled += &format!("[{}]", serde_json::json!(key)),
                (Some(name), _) => {
                    let slot = self.catalog.slot(&ty, name).ok_or_else(|| {
                        contradiction(format!("{} has no `{name}` whose changes it could ignore", self.path[1]))
                    })?;
                    if slot.property.write_only {
                        return Ok(None);
                    }
                    spelled += if spelled.is_empty() { "" } else { "." };
                    spelled += &slot.property.name;
                    (ty, is_flat) = (self.type_of(&slot.property.ty, Side::Input), slot.flatten);
                    continue;
                }
                _ => return Err(wrong_hcl("`ignore_changes` takes paths with constant keys")),
            }
            ty = ty.element().cloned().unwrap_or(Ty::Any);
        }
        Ok(Some(spelled))
    }
}

/// The local name of a member's provider, and perhaps an alias.
pub fn provider_reference(member: &Block) -> Vec<String> {
    let implied = || vec![member.labels[0].as_str().split('_').next().unwrap_or_default().to_owned()];
    attribute(member, "provider").map(names).filter(|names| !names.is_empty()).unwrap_or_else(implied)
}

/// The names that a reference starts with. Old examples put references in quotes.
pub fn names(reference: &Expression) -> Vec<String> {
    if let Some(quoted) = reference.as_str() {
        return quoted.split('.').map(str::to_owned).collect();
    }
    let Some((Expression::Variable(root), rest)) = steps(reference) else { return Vec::new() };
    let rest = rest.into_iter().map_while(|step| if let Step::Name(name) = step { Some(name) } else { None });
    [root.as_str()].into_iter().chain(rest).map(str::to_owned).collect()
}

fn seconds(duration: &str) -> Option<u64> {
    let seconds_of = |part: &str| {
        let (amount, unit) = part.split_at_checked(part.len() - 1)?;
        let unit = ["s", "m", "h"].iter().position(|name| *name == unit)?;
        Some(u64::from(amount.parse::<u16>().ok()?) * 60_u64.pow(unit as u32))
    };
    duration.split_inclusive(['h', 'm', 's']).map(seconds_of).sum::<Option<u64>>().filter(|seconds| *seconds > 0)
}
