//! A resource that comes from Terraform's state, with no call to its server.

use std::collections::BTreeSet;

use base::Result;
use terraform::Step;

use super::Outcome;
use super::resource::Resource;
use crate::convert::{settable, to_inputs, to_outputs};
use crate::pulumi::Property;
use crate::secrecy::Secrecy;
use crate::state::Stored;

impl Resource<'_> {
    /// Its inputs are the state's values of the attributes that are `written`. The paths have Terraform's names.
    pub async fn adopt(&self, stored: Stored, written: &BTreeSet<String>, sensitive: &[Vec<Step>]) -> Result<Outcome> {
        let (shape, prior) = (&self.kind.shape, self.opened(stored).await?);
        let mut marked = to_outputs(&prior.instance.state, shape);
        for path in sensitive.iter().filter(|path| !path.is_empty()) {
            mark(&mut marked, &shape.pulumi_path(path));
        }
        let mut config = settable(&prior.instance.state, shape);
        for member in shape.members().iter().filter(|member| !written.contains(&member.terraform)) {
            config.set(&member.terraform, member.unset());
        }
        let (mut inputs, none) = (to_inputs(&config, shape), Property::Null);
        Secrecy { marked: &[&marked], ..self.secrecy(&none) }.hide(&mut inputs, shape);
        let secrecy = Secrecy { marked: &[&marked], ..self.secrecy(&inputs) };
        let outcome = self.outcome(&prior.instance, None, prior.notes, secrecy).await;
        Ok(Outcome { inputs: Some(inputs), ..outcome })
    }
}

/// Makes secret what the path leads to, or the last value on it that can be found.
fn mark(value: &mut Property, path: &[Step]) {
    match (value, path) {
        (Property::Object(entries), [Step::Key(key), rest @ ..]) => {
            entries.get_mut(key).into_iter().for_each(|inner| mark(inner, rest))
        }
        (Property::Array(items), [Step::Index(index), rest @ ..]) if *index < items.len() => {
            mark(&mut items[*index], rest)
        }
        (whole, _) => whole.make_secret(),
    }
}
