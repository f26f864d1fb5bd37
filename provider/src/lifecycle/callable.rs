//! What the members that take named arguments share: data sources, ephemeral resources and list resources.

use std::sync::Arc;

use base::Result;
use mapping::MemberKind;
use terraform::{Subject, Value};

use super::{Plugin, Reporter, environment};
use crate::convert::{Problem, fill_defaults, to_config};
use crate::engine::Engine;
use crate::pulumi::{Property, Urn};
use crate::secrecy::mark_sensitive;
use crate::shape::Shape;

pub struct Callable {
    pub kind: MemberKind,
    pub subject: Arc<Subject>,
    pub shape: Arc<Shape>,
}

pub enum Prepared {
    /// The arguments have their defaults and their marks.
    Ready { arguments: Property, config: Value },
    /// With no problems, some argument is not known yet.
    NotReady(Vec<Problem>),
}

impl Callable {
    pub fn reporter<'a>(&'a self, engine: &'a Engine, arguments: &'a Property) -> Reporter<'a> {
        Reporter { arguments, ..Reporter::new(engine, Urn(""), &self.shape) }
    }
}

impl Plugin {
    pub(super) async fn callable(&self, token: &str) -> Result<Callable> {
        let catalog = self.catalog()?;
        let mapping::DataSource { terraform: name, kind, fields } = catalog.data_source(token)?;
        let block = self.provider().await?.schema(kind, &name)?.block;
        let subject = Arc::new(Subject { name, ty: block.implied_type() });
        let shape = Arc::new(Shape::of_member(kind, block, &fields, &catalog.objects(fields.values())?));
        Ok(Callable { kind, subject, shape })
    }

    pub(super) async fn prepare(&self, callable: &Callable, mut arguments: Property) -> Result<Prepared> {
        let Callable { kind, subject, shape } = callable;
        fill_defaults(&mut arguments, shape, &environment);
        mark_sensitive(&mut arguments, shape);
        self.engine.masker.learn(&arguments);
        let converted = to_config(&arguments, shape);
        let mut problems = converted.problems();
        if problems.is_empty() {
            let diagnostics = self.provider().await?.validate(*kind, subject, &converted.config).await?;
            problems = callable.reporter(&self.engine, &arguments).problems(diagnostics).await;
        }
        let is_ready = problems.is_empty() && !converted.config.has_unknowns();
        Ok(if is_ready {
            Prepared::Ready { arguments, config: converted.config }
        } else {
            Prepared::NotReady(problems)
        })
    }
}
