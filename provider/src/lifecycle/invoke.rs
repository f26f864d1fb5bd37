//! Invoke: provider functions, and the members that programs call like them.

use base::{Error, Result};
use mapping::{Fields, Function, MemberKind};
use terraform::additions::ITEMS;
use terraform::schema::{Attribute, AttributeType, Block, Type};
use terraform::{Step, Value, schema};

use super::callable::Prepared;
use super::list::{Listed, Search};
use super::{Checked, Plugin, Reporter};
use crate::convert::{Problem, to_config, to_outputs};
use crate::plan::normalized;
use crate::pulumi::{Property, Urn};
use crate::secrecy::{Secrecy, mask_arguments};
use crate::shape::{Objects, Shape};

impl Plugin {
    pub async fn invoke(&self, token: &str, arguments: Property) -> Result<Checked> {
        let has_secrets = arguments.has_secrets();
        if self.launch.log_level.is_some() {
            self.arguments.learn_texts(arguments.texts());
        }
        let result = match self.catalog()?.function(token)? {
            Some(function) => self.call_function(&function, &arguments).await,
            None => self.call_member(token, arguments.clone()).await,
        };
        // A crash report comes by another way than the provider's diagnostics.
        let mut checked =
            result.map_err(|error| Error { message: mask_arguments(&error.message, &arguments), ..error })?;
        // There is no telling which results a secret argument went into.
        if has_secrets {
            make_each_secret(&mut checked.values);
            self.engine.masker.learn(&checked.values);
        }
        Ok(checked)
    }

    async fn call_member(&self, token: &str, arguments: Property) -> Result<Checked> {
        let (callable, provider) = (self.callable(token).await?, self.shared_provider().await?);
        let (arguments, config) = match self.prepare(&callable, arguments).await? {
            Prepared::Ready { arguments, config } => (arguments, config),
            Prepared::NotReady(problems) => return Ok(without_result(problems)),
        };
        let (kind, shape) = (callable.kind, callable.shape.clone());
        let reply = match kind {
            MemberKind::List => {
                let mut search = Search::start(provider.clone(), callable, arguments, config, 0);
                return Ok(listed(&search.take(usize::MAX, self).await?, &shape));
            }
            MemberKind::Ephemeral => {
                self.refuse_if_cancelled()?;
                let reply = self.leases.open(provider.clone(), self.engine.clone(), callable.subject.clone(), config);
                reply.await.inspect(|reply| self.learn_opened(&reply.value, &arguments, &shape))?
            }
            _ => provider.read_data_source(&callable.subject, &config).await?,
        };
        let reporter = callable.reporter(&self.engine, &arguments);
        let state = reporter.accept(reply).await?;
        if state.is_null() || state.has_unknowns() {
            return Err(Error::provider("the Terraform provider reported no error, but gave no complete result"));
        }
        reporter.warn_of_fractions(&state).await;
        let mut values = to_outputs(&normalized(state, &shape), &shape);
        Secrecy { inputs: &arguments, marked: &[], earlier: &[], settings: self.secret_settings() }
            .hide(&mut values, &shape);
        self.engine.masker.learn(&values);
        if kind == MemberKind::Ephemeral {
            make_each_secret(&mut values);
        }
        Ok(Checked { values, problems: Vec::new() })
    }

    /// A result that only repeats an argument, such as a path, is not masked wherever else a message has it.
    fn learn_opened(&self, result: &Value, arguments: &Property, shape: &Shape) {
        let outputs = to_outputs(result, shape);
        let made = outputs.entries().filter(|(name, value)| !value.says_the_same(arguments.get(name)));
        self.engine.masker.learn_texts(made.flat_map(|(_, value)| value.texts()).collect());
    }

    async fn call_function(&self, mapped: &Function, arguments: &Property) -> Result<Checked> {
        let (catalog, provider) = (self.catalog()?, self.provider().await?);
        let function = provider.function(&mapped.terraform)?;
        let objects = catalog.objects(mapped.parameters.iter().chain([&mapped.result]))?;
        let shape = parameters(&function, mapped, &objects);
        let converted = to_config(arguments, &shape);
        let problems = converted.problems();
        if !problems.is_empty() || converted.config.has_unknowns() {
            return Ok(without_result(problems));
        }

        let mut given: Vec<&Value> = shape.parts(&converted.config).map(|(_, value)| value).collect();
        let variadic = given.split_off(function.parameters.len());
        let rest = variadic.iter().zip(&function.variadic_parameter);
        let rest = rest.flat_map(|(items, parameter)| items.items().iter().map(|item| (item, &parameter.ty)));
        let fixed = given.into_iter().zip(function.parameters.iter().map(|parameter| &parameter.ty));
        let spread: Vec<_> = fixed.chain(rest).collect();
        let mut reply = provider.call(&mapped.terraform, &spread, &function.return_type).await?;
        for error in &mut reply.diagnostics {
            if let [Step::Index(index)] = error.path[..] {
                error.path = vec![Step::Key(position_key(index.min(function.parameters.len())))];
            }
        }
        let result = Reporter { arguments, ..Reporter::new(&self.engine, Urn(""), &shape) }.accept(reply).await?;

        let returned = Shape::of_type(&function.return_type, &mapped.result, &objects);
        let result = to_outputs(&result, &returned);
        self.engine.masker.learn(&result);
        let is_object = matches!(returned, Shape::Object(_) | Shape::Tuple(_)) && mapped.result.object.is_some();
        Ok(Checked { values: if is_object { result } else { Property::object([("result", result)]) }, problems })
    }
}

fn make_each_secret(results: &mut Property) {
    if let Property::Object(results) = results {
        results.values_mut().for_each(Property::make_secret);
    }
}

fn listed(items: &[Listed], shape: &Shape) -> Checked {
    let item = |Listed { id, name }: &Listed| {
        Value::Map([("id".into(), Value::String(id.clone())), ("name".into(), Value::String(name.clone()))].into())
    };
    let result = Value::Map([(ITEMS.into(), Value::List(items.iter().map(item).collect()))].into());
    Checked { values: to_outputs(&result, shape), problems: Vec::new() }
}

/// With no problems either, this is how a preview says that the result is not known yet.
fn without_result(problems: Vec<Problem>) -> Checked {
    Checked { values: Property::object([]), problems }
}

/// A function's parameters as the attributes of an object, in order.
fn parameters(function: &schema::Function, mapped: &Function, objects: &Objects) -> Shape {
    let fixed = function.parameters.iter().map(|parameter| (parameter.ty.clone(), !parameter.is_nullable));
    let variadic = function.variadic_parameter.iter().map(|rest| (Type::List(Box::new(rest.ty.clone())), false));
    let attribute = |(index, (ty, required)): (usize, (Type, bool))| {
        let attribute = Attribute {
            ty: AttributeType::Plain(ty),
            required,
            optional: !required,
            computed: false,
            sensitive: false,
            write_only: false,
            description: String::new(),
            deprecated: false,
            deprecation_message: String::new(),
        };
        (position_key(index), Box::new(attribute))
    };
    let block = Block { attributes: fixed.chain(variadic).enumerate().map(attribute).collect(), ..Block::default() };
    let fields: Fields =
        mapped.parameters.iter().enumerate().map(|(index, field)| (position_key(index), field.clone())).collect();
    Shape::of_block(&block, &fields, objects)
}

/// Parameters need not have names, and these sort as the positions do.
fn position_key(index: usize) -> String {
    format!("#{index:04}")
}
