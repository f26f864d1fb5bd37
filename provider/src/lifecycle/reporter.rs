//! Tells the user what the provider had to say.

use base::{Error, Result};
use terraform::{Diagnostic, Reply, Value};

use crate::convert::Problem;
use crate::engine::Engine;
use crate::pulumi::{Property, Urn};
use crate::secrecy::mask_arguments;
use crate::shape::Shape;

/// Passes a provider's diagnostics on, in the names that the program uses.
pub struct Reporter<'a> {
    pub engine: &'a Engine,
    pub urn: Urn<'a>,
    pub shape: &'a Shape,
    /// Those of a function, which messages must not quote.
    pub arguments: &'a Property,
}

impl<'a> Reporter<'a> {
    pub fn new(engine: &'a Engine, urn: Urn<'a>, shape: &'a Shape) -> Self {
        Self { engine, urn, shape, arguments: &Property::Null }
    }

    /// Shows the warnings, and returns the errors.
    pub async fn problems(&self, diagnostics: Vec<Diagnostic>) -> Vec<Problem> {
        let mut problems = Vec::new();
        for diagnostic in diagnostics {
            // Masked first, as retelling could change a secret beyond recognition.
            let reason =
                self.shape.retell(&mask_arguments(&self.engine.masker.mask(&diagnostic.text()), self.arguments));
            let problem = Problem { path: self.shape.pulumi_path(&diagnostic.path), reason };
            if !diagnostic.is_error {
                self.engine.warn(self.urn, &problem.to_string()).await;
            } else if !problems.contains(&problem) {
                problems.push(problem);
            }
        }
        problems
    }

    pub async fn accept<T>(&self, reply: Reply<T>) -> Result<T> {
        all_or_nothing(&self.problems(reply.diagnostics).await).map(|()| reply.value)
    }

    pub async fn warn_of_fractions(&self, value: &Value) {
        if let Some(name) = crate::convert::first_fraction(value, self.shape) {
            let message = format!(
                "`{name}` holds a fraction, but this package declares it an integer, so Go and .NET programs may not \
                 read it. The package's maintainer can make it a number in bridgegen.toml."
            );
            self.engine.warn(self.urn, &message).await;
        }
    }
}

pub fn all_or_nothing(problems: &[Problem]) -> Result<()> {
    let lines: Vec<String> = problems.iter().map(Problem::to_string).collect();
    if lines.is_empty() { Ok(()) } else { Err(Error::provider(lines.join("\n"))) }
}
