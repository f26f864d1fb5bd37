//! An import or a `.get()`, and the search for the inputs that a person would write for what it found.

use base::{Error, Result};
use mapping::MemberKind;
use terraform::{Diagnostic, Instance, Locator, Step, Value};

use super::Outcome;
use super::resource::Resource;
use crate::convert::{settable, to_inputs};
use crate::identity;
use crate::plan::{import, normalized};
use crate::pulumi::Property;
use crate::secrecy::Secrecy;
use crate::shape::Member;
use crate::state::Notes;

impl Resource<'_> {
    pub(super) async fn import(&self, id: &str, given: &Property, seconds: f64) -> Result<Option<Outcome>> {
        let schema =
            if identity::is_meant(id) { self.provider.identity_schema(&self.kind.subject.name).await } else { None };
        match schema.map(|schema| identity::from_id(id, &schema)) {
            None => self.import_by(Locator::Id(id), id, given, seconds).await,
            Some(Ok(identity)) => self.import_by(Locator::Identity(&identity), id, given, seconds).await,
            // The provider's own IDs may be JSON too.
            Some(Err(misfit)) => {
                self.import_by(Locator::Id(id), id, given, seconds).await.ok().flatten().map(Some).ok_or(misfit)
            }
        }
    }

    async fn import_by(
        &self,
        locator: Locator<'_>,
        id: &str,
        given: &Property,
        seconds: f64,
    ) -> Result<Option<Outcome>> {
        let shape = &self.kind.shape;
        let imported = self.provider.import(&self.kind.subject, locator).await?;
        let stub = match self.reporter().accept(imported).await {
            Ok(candidates) => self.choose(candidates, id)?,
            // Not every resource can be imported, but the state that the program gave may be enough to read it.
            Err(_) if given.entries().next().is_some() => Some(self.given(id, given).await?.instance),
            Err(error) => return Err(error),
        };
        let Some(stub) = stub.filter(|stub| !stub.state.is_null()) else { return Ok(None) };
        let stub = Instance { state: normalized(stub.state, shape), ..stub };
        let Some(found) = self.refreshed(&stub, seconds).await? else { return Ok(None) };

        let outcome = self.outcome(&found, Some(id), Notes::fresh(), self.secrecy(given)).await;
        let mut inputs = to_inputs(&self.config_for(&found).await?, shape);
        Secrecy { earlier: &[&outcome.outputs], ..self.secrecy(given) }.hide(&mut inputs, shape);
        Ok(Some(Outcome { inputs: Some(inputs), ..outcome }))
    }

    fn choose(&self, mut candidates: Vec<Instance>, id: &str) -> Result<Option<Instance>> {
        let count = candidates.len();
        if count <= 1 {
            return Ok(candidates.pop());
        }
        let chosen = candidates.into_iter().find(|found| self.kind.id(&found.state).as_deref() == Some(id));
        chosen.map(Some).ok_or_else(|| {
            Error::input(format!("the ID {id:?} stands for {count} resources")).remedy("import each by its own ID")
        })
    }

    /// A short configuration that the provider accepts and, as far as one can be found, plans no change for.
    async fn config_for(&self, found: &Instance) -> Result<Value> {
        let shape = &self.kind.shape;
        let mut config = self.made_valid(import::minimal(&found.state, shape)).await?;
        let mut changing = self.changing(found, &config).await?;
        let full = settable(&found.state, shape);
        for member in changing.clone().unwrap_or_default() {
            // A zero may differ from the default, and a computed value may be a hash that cannot be written.
            let unset = (!member.required).then(|| member.unset());
            for part in [full.get(&member.terraform).clone()].into_iter().chain(unset) {
                let mut candidate = config.clone();
                candidate.set(&member.terraform, part);
                if candidate != config && self.errors(&candidate).await?.is_empty() {
                    let left = self.changing(found, &candidate).await?;
                    if left.as_ref().zip(changing.as_ref()).is_some_and(|(left, before)| left.len() < before.len()) {
                        (config, changing) = (candidate, left);
                        break;
                    }
                }
            }
        }
        match changing {
            Some(changing) => self.pruned(found, config, &changing).await,
            None => Ok(config),
        }
    }

    /// Without the empty, zero and deprecated fields that the plan does not need. They are tried all at once, and
    /// then by halves, as most can go.
    async fn pruned(&self, found: &Instance, mut config: Value, changing: &[&Member]) -> Result<Value> {
        let shape = &self.kind.shape;
        let was_changing = |name: &str| changing.iter().any(|member| member.terraform == name);
        loop {
            let before = config.clone();
            let mut spare = import::spare(&config, shape);
            // Where the plan changes something anyway, it cannot show what else would be lost.
            spare.retain(|path| !matches!(&path[0], Step::Key(name) if was_changing(name)));
            let mut groups = vec![&spare[..]];
            while let Some(group) = groups.pop().filter(|group| !group.is_empty()) {
                let candidate = import::without(config.clone(), group, shape);
                let left = if self.errors(&candidate).await?.is_empty() {
                    self.changing(found, &candidate).await?
                } else {
                    None
                };
                if left.is_some_and(|left| left.iter().all(|member| was_changing(&member.terraform))) {
                    config = candidate;
                } else if group.len() > 1 {
                    groups.extend(<[_; 2]>::from(group.split_at(group.len() / 2)));
                }
            }
            // A block may have become empty.
            if config == before {
                return Ok(config);
            }
        }
    }

    /// A read fills in attributes that exclude each other, so those that the provider objects to go, one at a time.
    async fn made_valid(&self, mut config: Value) -> Result<Value> {
        let shape = &self.kind.shape;
        loop {
            let errors = self.errors(&config).await?;
            let mut unset = |test| errors.iter().any(|error| import::unset_on(&mut config, shape, &error.path, test));
            if errors.is_empty() {
                return Ok(config);
            }
            if unset(|member| member.computed) || unset(|_| true) {
                continue;
            }
            let bare = import::without_computed(config.clone(), shape);
            return Ok(if self.errors(&bare).await?.len() < errors.len() { bare } else { config });
        }
    }

    async fn errors(&self, config: &Value) -> Result<Vec<Diagnostic>> {
        let diagnostics = self.provider.validate(MemberKind::Resource, &self.kind.subject, config).await?;
        Ok(diagnostics.into_iter().filter(|found| found.is_error).collect())
    }

    /// The inputs that a plan would change; `None` if the provider cannot plan.
    async fn changing(&self, found: &Instance, config: &Value) -> Result<Option<Vec<&Member>>> {
        let reply = self.try_plan(found, config.clone()).await?;
        let changes = |member: &&Member| {
            let planned = reply.value.plan.planned.get(&member.terraform);
            member.is_input && !matches!(planned, Value::Unknown) && !found.state.get(&member.terraform).same(planned)
        };
        let failed = reply.diagnostics.iter().any(|found| found.is_error);
        Ok((!failed).then(|| self.kind.shape.members().iter().filter(changes).collect()))
    }
}
