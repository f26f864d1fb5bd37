//! Tries values in one member's fields, in as few calls as will give a sure answer for each.
//!
//! Each field gets a value of its own, so a complaint that quotes one is about that field, whatever its path says.
//! Silence is harder, since a provider may stop at a field and never look at those under or after it. So a field
//! counts as accepted only if no error lies on its path. The others are asked again, in smaller company.

use std::cell::{Cell, OnceCell};

use model::MemberKind;
use terraform::schema::Block;
use terraform::{Diagnostic, Subject, Validator, Value};

use super::complaints;
use super::questions::{self, Question, Trial};

/// Larger calls are slow in the Framework, which decodes the whole configuration for each field.
const MOST_IN_A_CALL: usize = 128;
/// Finding the one field among 128 on which a provider crashes takes eight crashes.
const MOST_FAILURES: usize = 24;

pub enum Verdict {
    Accepted,
    /// With the text of each complaint.
    Refused(Vec<String>),
}

pub struct Interview<'a> {
    validator: &'a dyn Validator,
    kind: MemberKind,
    block: &'a Block,
    subject: Subject,
    /// The errors that it gives when no field is set; `None` if it fails even then.
    control: OnceCell<Option<Vec<Diagnostic>>>,
    failures: Cell<usize>,
}

impl<'a> Interview<'a> {
    pub fn new(validator: &'a dyn Validator, kind: MemberKind, name: &str, block: &'a Block) -> Self {
        let subject = Subject { name: name.to_owned(), ty: block.implied_type() };
        Self { validator, kind, block, subject, control: OnceCell::new(), failures: Cell::new(0) }
    }

    /// Whether the provider crashed, hung or was too slow on a question.
    pub fn had_failures(&self) -> bool {
        self.failures.get() > 0
    }

    /// `is_telling` knows the complaints that are surely about a value, even if they do not quote it. A field for
    /// which nothing is sure is left out.
    pub fn verdicts<'q>(&self, trials: Vec<Trial<'q>>, is_telling: fn(&str) -> bool) -> Vec<(Trial<'q>, Verdict)> {
        let mut waiting: Vec<Vec<Trial>> = trials.chunks(MOST_IN_A_CALL).map(<[_]>::to_vec).collect();
        let mut verdicts = Vec::new();
        while let Some(batch) = waiting.pop() {
            let size = batch.len();
            let (mut open, are_hidden_by_refusals) = match self.errors(&batch) {
                Some(errors) => self.sort_out(batch, &errors, is_telling, &mut verdicts),
                None if self.failures.get() >= MOST_FAILURES || self.control().is_none() => break,
                None => (batch, false),
            };
            if are_hidden_by_refusals {
                waiting.push(open);
            } else if size > 1 {
                let second_half = open.split_off(open.len() / 2);
                waiting.extend([open, second_half]);
            }
            waiting.retain(|batch| !batch.is_empty());
        }
        verdicts
    }

    /// Whether this one value brings an error that is not there without it. `None` if the provider fails.
    pub fn refuses(&self, question: &Question, value: &str) -> Option<bool> {
        let errors = self.errors(&[(question, Value::string(value))])?;
        Some(errors.iter().any(|error| !self.is_constant(error)))
    }

    /// Whether this value does not bring back a list of those that are allowed.
    pub fn takes_from_its_list(&self, question: &Question, value: &str) -> bool {
        let errors = self.errors(&[(question, Value::string(value))]);
        errors.is_some_and(|errors| !errors.iter().any(|error| complaints::lists_values(&error.text())))
    }

    /// Gives the trials that are still open, and whether only the refusals of others stood in their way.
    fn sort_out<'q>(
        &self,
        batch: Vec<Trial<'q>>,
        errors: &[Diagnostic],
        is_telling: fn(&str) -> bool,
        verdicts: &mut Vec<(Trial<'q>, Verdict)>,
    ) -> (Vec<Trial<'q>>, bool) {
        let mut complaints = vec![Vec::new(); batch.len()];
        let (mut refusals, mut constant, mut unexplained) = (Vec::new(), Vec::new(), Vec::new());
        for error in errors {
            match culprit(&batch, error, is_telling) {
                Some(index) => {
                    complaints[index].push(error.text());
                    refusals.push(error);
                }
                None if self.is_constant(error) => constant.push(error),
                None => unexplained.push(error),
            }
        }
        let (mut open, mut are_hidden_by_refusals) = (Vec::new(), true);
        // A provider may also stop at its first error. Silence makes a number a float, so there it must be complete.
        let is_in_company = batch.len() > 1;
        for (trial, complaints) in batch.into_iter().zip(complaints) {
            let lies_under = |errors: &[&Diagnostic]| errors.iter().any(|error| trial.0.is_under(&error.path));
            let may_hide =
                |errors: &[&Diagnostic]| lies_under(errors) || trial.0.is_number && is_in_company && !errors.is_empty();
            if !complaints.is_empty() {
                verdicts.push((trial, Verdict::Refused(complaints)));
            } else if may_hide(&unexplained) || may_hide(&refusals) {
                are_hidden_by_refusals &= !may_hide(&unexplained);
                open.push(trial);
            } else if !lies_under(&constant) {
                verdicts.push((trial, Verdict::Accepted));
            }
        }
        (open, are_hidden_by_refusals)
    }

    fn is_constant(&self, error: &Diagnostic) -> bool {
        self.control().is_some_and(|control| control.contains(error))
    }

    fn control(&self) -> Option<&Vec<Diagnostic>> {
        self.control.get_or_init(|| self.errors(&[])).as_ref()
    }

    fn errors(&self, trials: &[Trial]) -> Option<Vec<Diagnostic>> {
        if self.failures.get() >= MOST_FAILURES || self.control.get().is_some_and(Option::is_none) {
            return None;
        }
        let reply = self.validator.validate(self.kind, &self.subject, &questions::config(self.block, trials));
        self.failures.set(self.failures.get() + usize::from(reply.is_none()));
        let counts = |found: &Diagnostic| found.is_error && !complaints::is_about_a_missing_field(&found.text());
        Some(reply?.into_iter().filter(counts).collect())
    }
}

/// The one trial that an error is about.
fn culprit(batch: &[Trial], error: &Diagnostic, is_telling: fn(&str) -> bool) -> Option<usize> {
    let text = error.text();
    let numbers: Vec<f64> = complaints::numbers_in(&text).collect();
    let is_quoted = |(_, value): &Trial| match value {
        Value::Number(number) => numbers.contains(&number.to_f64()),
        Value::String(tried) => text.contains(tried),
        _ => false,
    };
    let only = |test: &dyn Fn(&Trial) -> bool| {
        let mut found = (0..batch.len()).filter(|&index| test(&batch[index]));
        found.next().filter(|_| found.next().is_none())
    };
    if batch.iter().any(is_quoted) {
        return only(&is_quoted);
    }
    is_telling(&text).then(|| only(&|(question, _)| question.is_under(&error.path)))?
}
