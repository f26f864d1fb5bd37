//! Terraform's functions on text, numbers and files, and the provider's own functions.

use hcl_edit::expr::{BinaryOperator, Expression, FuncCall};
use model::{MemberKind, Side, Signature};

use super::{Lowered, Lowerer, contradiction, unsupported_construct, wrong_hcl};
use crate::program::{Builtin, Cause, Expr, ExprKind, Ty};

const DIGESTS: [&str; 4] = ["md5", "sha1", "sha256", "sha512"];

/// The functions that are one operation on primitives: its parameters, and its result.
fn signature(name: &str) -> Option<(Builtin, &'static [Ty], Ty)> {
    use Ty::{Bool, Int, Number, String};
    Some(match name {
        "upper" => (Builtin::Upper, &[String], String),
        "lower" => (Builtin::Lower, &[String], String),
        "trimspace" => (Builtin::TrimSpace, &[String], String),
        "chomp" => (Builtin::Chomp, &[String], String),
        "urlencode" => (Builtin::UrlEncode, &[String], String),
        "basename" => (Builtin::BaseName, &[String], String),
        "timestamp" => (Builtin::Now, &[], String),
        "trimprefix" => (Builtin::TrimPrefix, &[String, String], String),
        "trimsuffix" => (Builtin::TrimSuffix, &[String, String], String),
        "startswith" => (Builtin::StartsWith, &[String, String], Bool),
        "endswith" => (Builtin::EndsWith, &[String, String], Bool),
        "strcontains" => (Builtin::HasSubstring, &[String, String], Bool),
        "jsondecode" => (Builtin::JsonDecode, &[String], Ty::Any),
        "ceil" => (Builtin::Ceil, &[Number], Int),
        "floor" => (Builtin::Floor, &[Number], Int),
        "cidrsubnet" => (Builtin::CidrSubnet, &[String, Int, Int], String),
        "cidrhost" => (Builtin::CidrHost, &[String, Int], String),
        _ => return None,
    })
}

impl Lowerer<'_> {
    pub(super) fn function(&mut self, call: &FuncCall, hint: Option<&Ty>) -> Lowered {
        let name = call.name.name.as_str();
        let mut arguments: Vec<&Expression> = call.args.iter().collect();
        if call.args.expand_final() {
            match (name, arguments.pop()) {
                (_, Some(Expression::Array(more))) => arguments.extend(more),
                ("concat", Some(lists)) if arguments.is_empty() => {
                    return self.collection_function("flatten", &[lists], hint);
                }
                _ => return Err(unsupported_construct("a computed list expanded into arguments")),
            }
        }
        if let Some(provider) = call.name.namespace.last() {
            return self.provider_function(provider.as_str(), name, &arguments);
        }
        if let Some((builtin, parameters, ty)) = signature(name).filter(|(_, all, _)| all.len() == arguments.len()) {
            let arguments = arguments.iter().zip(parameters).map(|(argument, ty)| self.typed(argument, ty));
            let mut arguments = arguments.collect::<Lowered<Vec<_>>>()?;
            if matches!(builtin, Builtin::CidrSubnet | Builtin::CidrHost) {
                arguments[0] = self.configured(&arguments[0])?;
            }
            return Ok(Expr::call(builtin, arguments, ty));
        }
        if let [argument] = arguments[..]
            && let Some(encoded) = self.encoding_function(name, argument)?
        {
            return Ok(encoded);
        }
        self.text_function(name, &arguments, hint)
    }

    fn text_function(&mut self, name: &str, arguments: &[&Expression], hint: Option<&Ty>) -> Lowered {
        match (name, arguments) {
            ("tostring", [value]) => self.typed(value, &Ty::String),
            ("tobool", [value]) => self.typed(value, &Ty::Bool),
            ("tonumber", [value]) => self.numeric(value),
            ("sensitive", [value]) => secret(self.expression(value, hint)?),
            // The value stays a secret, which errs on the safe side.
            ("nonsensitive", [value]) => self.expression(value, hint),
            ("jsonencode", [value]) => {
                let value = self.expression(value, None)?;
                Ok(Expr::call(Builtin::JsonEncode, [self.untyped(value, false)?], Ty::String))
            }
            ("abs", [value]) => self.numeric(value).map(|value| Expr::call(Builtin::Abs, [value.clone()], value.ty)),
            ("min" | "max", [first, rest @ ..]) => rest.iter().try_fold(self.numeric(first)?, |left, right| {
                let right = self.numeric(right)?;
                let ty = left.ty.unify(&right.ty).unwrap_or(Ty::Number);
                let both = [self.coerce(left, &ty)?, self.coerce(right, &ty)?];
                self.checked(Expr::call(if name == "min" { Builtin::Min } else { Builtin::Max }, both, ty))
            }),
            ("split", [separator, text]) => {
                let both = [self.typed(text, &Ty::String)?, self.fixed_text(separator)?];
                Ok(Expr::call(Builtin::Split, both, Ty::list(Ty::String)))
            }
            ("join", [separator, list]) => {
                let both = [self.typed(list, &Ty::list(Ty::String))?, self.typed(separator, &Ty::String)?];
                Ok(Expr::call(Builtin::Join, both, Ty::String))
            }
            ("replace", [text, old, new]) => {
                let all = [self.typed(text, &Ty::String)?, self.fixed_text(old)?, self.typed(new, &Ty::String)?];
                if all[1].as_text().is_some_and(|old| old.len() > 1 && old.starts_with('/') && old.ends_with('/')) {
                    return Err(unsupported_function("replace, with a regular expression"));
                }
                Ok(Expr::call(Builtin::Replace, all, Ty::String))
            }
            ("substr", [text, start, length]) => {
                let bounds = self.typed(start, &Ty::Int)?.as_number().zip(self.typed(length, &Ty::Int)?.as_number());
                let bounds = bounds.filter(|(start, length)| *start >= 0.0 && *length >= 0.0);
                let (start, length) =
                    bounds.ok_or_else(|| unsupported_function("substr, with negative or computed bounds"))?;
                let all = [self.typed(text, &Ty::String)?, Expr::number(start), Expr::number(start + length)];
                Ok(Expr::call(Builtin::Substring, all, Ty::String))
            }
            ("format", [pattern, values @ ..]) => {
                let values = values.iter().map(|value| self.expression(value, None)).collect::<Lowered<_>>()?;
                self.format(pattern, values)
            }
            _ => self.collection_function(name, arguments, hint),
        }
    }

    /// Languages disagree on what an empty separator or pattern does.
    fn fixed_text(&mut self, hcl: &Expression) -> Lowered {
        let text = self.typed(hcl, &Ty::String)?;
        if text.as_text() == Some("") { Err(unsupported_function("an empty separator")) } else { Ok(text) }
    }

    /// The family of `file`, `base64encode`, `filebase64sha256` and so on, whose names say what they chain.
    fn encoding_function(&mut self, name: &str, argument: &Expression) -> Lowered<Option<Expr>> {
        let (is_file, rest) = name.strip_prefix("file").map_or((false, name), |rest| (true, rest));
        let (is_base64, rest) = rest.strip_prefix("base64").map_or((false, rest), |rest| (true, rest));
        let digest = DIGESTS.into_iter().find(|digest| *digest == rest);
        if digest.is_none() && !["file", "filebase64", "base64encode", "base64decode", "pathexpand"].contains(&name) {
            return Ok(None);
        }
        let text = self.typed(argument, &Ty::String)?;
        let chain = |builtin: Builtin, operand: Expr, ty: Ty| Expr::call(builtin, [operand], ty);
        let mut bytes = match name {
            "pathexpand" => return Ok(Some(expand_home(text))),
            "file" => return Ok(Some(chain(Builtin::ReadText, expand_home(text), Ty::String))),
            "base64decode" => {
                return Ok(Some(chain(Builtin::FromUtf8, chain(Builtin::FromBase64, text, Ty::Bytes), Ty::String)));
            }
            _ if is_file => chain(Builtin::ReadBytes, expand_home(text), Ty::Bytes),
            _ => chain(Builtin::Utf8, text, Ty::Bytes),
        };
        if let Some(digest) = digest {
            bytes = chain(Builtin::Digest(digest), bytes, Ty::Bytes);
        }
        Ok(Some(chain(if is_base64 { Builtin::Base64 } else { Builtin::Hex }, bytes, Ty::String)))
    }

    pub(super) fn format(&mut self, pattern: &Expression, values: Vec<Expr>) -> Lowered {
        let pattern = self.typed(pattern, &Ty::String)?;
        let pattern = self.inlined(pattern);
        let mut rest = pattern.as_text().ok_or_else(|| unsupported_function("format, with a computed pattern"))?;
        let (mut parts, mut values) = (Vec::new(), values.into_iter());
        while let Some((text, after)) = rest.split_once('%') {
            let end = after.find(|letter: char| letter.is_ascii_alphabetic() || letter == '%');
            let (verb, after) =
                after.split_at(end.ok_or_else(|| wrong_hcl("a pattern of `format` ends too soon"))? + 1);
            rest = after;
            parts.push(Expr::text(text));
            if verb == "%" {
                parts.push(Expr::text("%"));
                continue;
            }
            let value = values.next().ok_or_else(|| wrong_hcl("`format` is given too few values"))?;
            let width = verb.strip_prefix('0').and_then(|verb| verb.strip_suffix('d')?.parse::<u8>().ok());
            parts.push(match (verb, width) {
                ("s" | "v" | "d" | "t", _) if value.ty.is_primitive() || value.ty == Ty::Any => {
                    self.coerce(value, &Ty::String)?
                }
                ("q", _) => Expr::call(Builtin::JsonEncode, [self.coerce(value, &Ty::String)?], Ty::String),
                (_, Some(width)) => {
                    Expr::call(Builtin::ZeroPad, [self.coerce(value, &Ty::Int)?, Expr::int(width.into())], Ty::String)
                }
                _ => return Err(unsupported_function(format!("format, with %{verb}"))),
            });
        }
        Ok(Expr::template(parts.into_iter().chain([Expr::text(rest)])))
    }

    pub(super) fn provider_function(&mut self, provider: &str, name: &str, arguments: &[&Expression]) -> Lowered {
        let catalog = self.catalog_of(provider)?;
        let token = catalog.tokens[MemberKind::Function]
            .get(name)
            .filter(|_| catalog.is_provider(provider) || self.migration.is_some());
        let Some((token, Signature::Positional { parameters, returns })) =
            token.map(|token| (token, &catalog.package.functions[token].signature))
        else {
            return Err(
                match catalog.is_provider(provider)
                    && catalog.schema.is_some_and(|schema| !schema.functions.contains_key(name))
                {
                    true => contradiction(format!("there is no function {name}")),
                    false => unsupported_function(format!("provider::{provider}::{name}")),
                },
            );
        };
        let is_variadic = catalog.variadic.contains(name);
        let fixed = parameters.len().saturating_sub(usize::from(is_variadic));
        if arguments.len() < fixed || arguments.len() > fixed && !is_variadic {
            return Err(contradiction(format!("the function {name} is given {} arguments", arguments.len())));
        }
        let mut values = Vec::new();
        for (at, parameter) in parameters.iter().enumerate() {
            let ty = self.type_of(&parameter.ty, Side::Input);
            values.push(match ty.element().filter(|_| at == fixed) {
                Some(element) => {
                    let rest = arguments[at..].iter().map(|argument| self.typed(argument, element));
                    Expr::list(rest.collect::<Lowered<_>>()?, element.clone())
                }
                None => self.typed(arguments.get(at).ok_or_else(|| unsupported_function(name))?, &ty)?,
            });
        }
        Ok(Expr::call(Builtin::Provided(token.clone()), values, self.type_of(returns, Side::Output)))
    }
}

/// Terraform's file functions read `~` as the home folder.
fn expand_home(path: Expr) -> Expr {
    let mut parts = if let ExprKind::Template(parts) = &path.kind { parts.clone() } else { vec![path.clone()] };
    let Some(rest) = parts[0].as_text().and_then(|text| text.strip_prefix("~/")) else { return path };
    parts[0] = Expr::text(format!("/{rest}"));
    Expr::template([Expr::call(Builtin::Home, [], Ty::String)].into_iter().chain(parts))
}

pub fn secret(value: Expr) -> Lowered {
    match &value.kind {
        ExprKind::Call(Builtin::Secret, _) => Ok(value),
        _ if value.ty.leaf().is_handle() => Err(unsupported_construct("a whole resource marked as sensitive")),
        _ => Ok(Expr::call(Builtin::Secret, [value.clone()], value.ty)),
    }
}

pub fn arithmetic(left: Expr, operator: BinaryOperator, right: Expr) -> Expr {
    crate::program::evaluate::binary(&left, operator, &right)
        .unwrap_or_else(|| Expr::binary(left, operator, right, Ty::Int))
}

pub fn unsupported_function(name: impl std::fmt::Display) -> Cause {
    Cause::unsupported("unsupported function", name)
}
