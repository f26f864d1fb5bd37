//! Read, which the engine uses for three things: a refresh, an import and a program's `.get()`.

use base::Result;
use terraform::Value;

use super::Outcome;
use super::resource::Resource;
use crate::convert::to_config;
use crate::plan::{import, settle_empties};
use crate::pulumi::Property;
use crate::secrecy::{Secrecy, chosen_marks};
use crate::state;

impl Resource<'_> {
    /// `None` if the resource does not exist.
    pub async fn read(&self, id: &str, outputs: &Property, inputs: &Property, seconds: f64) -> Result<Option<Outcome>> {
        if self.is_action() {
            return self.read_action(id, outputs, inputs).map(Some);
        }
        // `.get()` sends the program's own state as both, and an import sends neither.
        let is_another_plugins_state = outputs != inputs && outputs.entries().next().is_some();
        let is_refresh = state::is_stored(outputs) || is_another_plugins_state;
        if is_refresh {
            self.refresh(id, outputs, inputs, seconds).await
        } else {
            self.import(id, outputs, seconds).await
        }
    }

    async fn refresh(&self, id: &str, outputs: &Property, inputs: &Property, seconds: f64) -> Result<Option<Outcome>> {
        let shape = &self.kind.shape;
        let mut prior = self.prior(id, outputs).await?;
        // A wrong guess would be stored as exact from here on.
        if !prior.is_exact && inputs.entries().next().is_some() {
            settle_empties(&mut prior.instance.state, &to_config(inputs, shape).config, shape);
        }
        let Some(found) = self.refreshed(&prior.instance, seconds).await? else { return Ok(None) };
        self.plugin.ledger.lock().note_refresh(self.urn);
        let (before, mut notes) = (&prior.instance.state, prior.notes);
        // A refresh reads the objects that a replacement may have taken with it too, unless it is this one's own.
        notes.remade &= self.kind.always_refresh;
        notes.secret.extend(self.drifted_secrets(before, &found.state, [outputs, inputs]));

        let drifted = Property::object(notes.secret.iter().map(|name| (name.as_str(), Property::from("").secret())));
        let secrecy = Secrecy { marked: &[outputs, &drifted], ..self.secrecy(inputs) };
        let outcome = self.outcome(&found, Some(id), notes, secrecy).await;
        let mut inputs = import::refreshed(inputs, before, &found.state, shape);
        Secrecy { marked: &[&drifted], earlier: &[outputs, &outcome.outputs], ..secrecy }.hide(&mut inputs, shape);
        Ok(Some(Outcome { inputs: Some(self.withheld(&inputs)), ..outcome }))
    }

    /// A mark goes when its value does, and the value may come back, or turn up under another key.
    fn drifted_secrets(&self, before: &Value, after: &Value, marked: [&Property; 2]) -> Vec<String> {
        let shape = &self.kind.shape;
        let chosen = marked.map(|values| chosen_marks(values, shape));
        let drifted = shape.parts(before).filter(|(member, value)| !value.same(after.get(&member.terraform)));
        let names = drifted.filter_map(|(member, _)| member.name());
        names.filter(|name| chosen.iter().any(|values| values.get(name).has_secrets())).map(str::to_owned).collect()
    }
}
