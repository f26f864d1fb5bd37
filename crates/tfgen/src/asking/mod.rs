//! Asks a provider what its schema leaves out: which numbers are whole, which strings have fixed values, and whether it
//! takes a made-up name. Each question is a validation, which needs no credentials and no server.

mod complaints;
mod interview;
mod questions;

use std::collections::{BTreeMap, BTreeSet};

use base::Console;
use formats::config::Config;
use formats::config::choices::NumberKind;
use formats::lock::{Answers, MemberAnswers};
use model::MemberKind;
use rayon::prelude::*;
use terraform::schema::{Block, ProviderSchema};
use terraform::{Number, Validator, Value};

use self::interview::{Interview, Verdict};
use self::questions::{Question, Trial};
use crate::findings::Findings;
use crate::members;

/// The values that are tried count up from these. A provider's own bounds are unlikely to equal one.
const FIRST_FRACTION: f64 = 7001.25;
const FIRST_LARGE: f64 = 2_147_483_650.0;
/// As the plugin would make it for a resource called `web`.
const MADE_UP_NAME: &str = "web-1a2b3c4";
/// How many values of a doubtful list are tried, one call each.
const MOST_CHECKED: usize = 12;

/// A provider's binary, and what it is to be asked about.
pub struct Inquiry<'a> {
    pub validator: &'a dyn Validator,
    pub schema: &'a ProviderSchema,
    /// The pinned upstream version, if there is one.
    pub version: Option<&'a str>,
    pub config: &'a Config,
    pub console: &'a Console,
}

/// One member, with the questions that it has today.
struct Agenda<'a> {
    kind: MemberKind,
    name: &'a str,
    block: &'a Block,
    questions: Vec<Question<'a>>,
    digest: String,
}

impl Inquiry<'_> {
    /// Adds to `answers`. A member is asked about again only if its fields or the upstream version have changed.
    pub fn ask(&self, answers: &mut Answers, findings: &mut Findings) {
        if self.version.is_some() && answers.version.as_deref() != self.version {
            answers.version = self.version.map(str::to_owned);
            let members = answers.members.values_mut().flat_map(BTreeMap::values_mut);
            members.chain([&mut answers.provider]).for_each(|member| member.asked = None);
        }
        let mut agendas = self.agendas();
        agendas.retain(|agenda| {
            answers.about(agenda.kind, agenda.name).is_none_or(|known| known.asked.as_ref() != Some(&agenda.digest))
        });
        let progress = self.console.progress("Asking the provider about its fields");
        let interview = |agenda: &Agenda| {
            let answered = self.interview(agenda);
            progress.step(agendas.len());
            answered.filter(|_| !self.validator.has_given_up())
        };
        let replies: Vec<_> = agendas.par_iter().with_max_len(1).map(interview).collect();
        for (agenda, reply) in agendas.iter().zip(replies) {
            let Some((answered, had_failures)) = reply else { continue };
            findings.asked += 1;
            findings.unanswered.extend(had_failures.then(|| agenda.kind.subject(agenda.name, "")));
            *answers.entry(agenda.kind, agenda.name) = answered;
        }
        if self.validator.has_given_up() {
            self.console.warn(format!(
                "the provider kept crashing or hanging, so {} of {} members were not asked about; the next run goes on",
                agendas.len() - findings.asked,
                agendas.len()
            ));
        }
    }

    fn agendas(&self) -> Vec<Agenda<'_>> {
        let all = [(MemberKind::Provider, "", &self.schema.provider)].into_iter().chain(self.schema.members());
        let selection = members::Selection::of(self.config);
        let selected: Vec<_> =
            all.filter(|(kind, name, _)| selection.reason_to_leave_out(*kind, name).is_none()).collect();
        let agendas = selected.into_par_iter().map(|(kind, name, own)| {
            let questions = questions::of_member(&own.block);
            Agenda { kind, name, block: &own.block, digest: digest(&questions), questions }
        });
        agendas.filter(|agenda| !agenda.questions.is_empty()).collect()
    }

    /// Also tells whether the provider failed on some question.
    fn interview(&self, agenda: &Agenda) -> Option<(MemberAnswers, bool)> {
        if self.validator.has_given_up() {
            return None;
        }
        let interview = Interview::new(self.validator, agenda.kind, agenda.name, agenda.block);
        let (numbers, strings): (Vec<_>, Vec<_>) = agenda.questions.iter().partition(|question| question.is_number);
        let name = strings.iter().find(|question| agenda.kind == MemberKind::Resource && question.names == ["name"]);
        let answers = MemberAnswers {
            asked: Some(agenda.digest.clone()),
            refuses_made_up_name: name.and_then(|name| interview.refuses(name, MADE_UP_NAME)).unwrap_or(false),
            numbers: number_kinds(&interview, numbers),
            values: allowed_values(&interview, strings),
        };
        Some((answers, interview.had_failures()))
    }
}

fn digest(questions: &[Question]) -> String {
    let mut digest = xxhash_rust::xxh3::Xxh3::new();
    for question in questions {
        question.names.iter().flat_map(|name| [name, "."]).for_each(|part| digest.update(part.as_bytes()));
        digest.update(&[u8::from(question.is_number)]);
    }
    format!("{:08x}", digest.digest() as u32)
}

fn number_kinds(interview: &Interview, questions: Vec<&Question>) -> BTreeMap<String, NumberKind> {
    let (mut kinds, mut whole) = (BTreeMap::new(), Vec::new());
    for ((question, _), verdict) in
        interview.verdicts(counting(questions, FIRST_FRACTION), complaints::wants_a_whole_number)
    {
        match verdict {
            Verdict::Refused(texts) if texts.iter().any(|text| complaints::wants_a_whole_number(text)) => {
                kinds.insert(question.path(), NumberKind::LargeInteger);
                whole.push(question);
            }
            Verdict::Accepted if question.is_in_map => {}
            // A check of its range comes after that of its type.
            Verdict::Accepted | Verdict::Refused(_) => _ = kinds.insert(question.path(), NumberKind::Float),
        }
    }
    for (trial, verdict) in interview.verdicts(counting(whole, FIRST_LARGE), complaints::names_an_upper_bound) {
        if let ((question, Value::Number(tried)), Verdict::Refused(texts)) = (trial, verdict)
            && complaints::keep_within_32_bits(&texts, tried.to_f64())
        {
            kinds.insert(question.path(), NumberKind::Integer);
        }
    }
    kinds
}

fn counting<'q>(questions: Vec<&'q Question>, first: f64) -> Vec<Trial<'q>> {
    let number = |index: usize| Number::from_f64(first + index as f64).map_or(Value::Null, Value::Number);
    questions.into_iter().enumerate().map(|(index, question)| (question, number(index))).collect()
}

fn allowed_values(interview: &Interview, questions: Vec<&Question>) -> BTreeMap<String, Vec<String>> {
    let nonsense =
        questions.into_iter().enumerate().map(|(index, question)| (question, Value::String(format!("qz{index}zq"))));
    let mut allowed = BTreeMap::new();
    for ((question, _), verdict) in interview.verdicts(nonsense.collect(), complaints::lists_values) {
        let Verdict::Refused(texts) = verdict else { continue };
        let Some(listed) = complaints::listed_values(&texts) else { continue };
        if !listed.is_doubtful || takes_each(interview, question, &listed.values) {
            allowed.insert(question.path(), listed.values.into_iter().collect());
        }
    }
    allowed
}

/// Of a long list, an even sample is tried.
fn takes_each(interview: &Interview, question: &Question, values: &BTreeSet<String>) -> bool {
    let mut sample = values.iter().step_by(values.len().div_ceil(MOST_CHECKED));
    sample.all(|value| interview.takes_from_its_list(question, value))
}
