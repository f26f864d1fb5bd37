//! Diff: whether a resource stays, is updated or is replaced, in which order, and why.

use std::sync::Arc;

use base::Result;
use terraform::{Step, Value};

use super::Revision;
use super::dependent::Doomed;
use super::ledger::{Diffed, Live};
use super::planning::Planned;
use super::prior::Prior;
use super::resource::Resource;
use crate::convert::{to_config, to_outputs};
use crate::diff;
use crate::diff::{Change, Sides, Verb};
use crate::pulumi::{Property, path};
use crate::replacement::{Succession, addresses, is_made_of};
use crate::state::META;

pub struct Verdict {
    pub changes: Vec<Change>,
    /// The order of a replacement, should there be one.
    pub deletes_first: bool,
}

/// What a revision comes to.
struct Outlook {
    prior: Prior,
    planned: Planned,
    changes: Vec<Change>,
    presence: Presence,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Presence {
    Unread,
    Found,
    Gone,
}

impl Outlook {
    fn replaces(&self) -> bool {
        self.changes.iter().any(|change| change.replaces)
    }
}

impl Resource<'_> {
    pub async fn diff(&self, revision: Revision) -> Result<Verdict> {
        let revision = Arc::new(revision);
        let is_checked = self.plugin.ledger.lock().take_check(self.urn);
        let (changes, deletes_first) = if self.is_action() {
            (self.diff_action(&revision), false)
        } else if is_checked {
            self.diff_program(&revision).await?
        } else if revision.inputs.has_unknowns() {
            (self.diff_dependent(&revision).await, false)
        } else {
            // After a refresh, the engine asks for a diff to show the drift.
            let prior = self.prior(&revision.id, &revision.old_outputs).await?;
            let outlook = self.as_stored(prior, &revision).await?;
            let deletes_first = self.deletes_first(&outlook, &revision);
            (outlook.changes, deletes_first)
        };
        let changes = diff::public(changes, &[&revision.inputs, &revision.old_inputs, &revision.old_outputs]);
        Ok(Verdict { changes, deletes_first })
    }

    async fn diff_program(&self, revision: &Arc<Revision>) -> Result<(Vec<Change>, bool)> {
        let Revision { id, old_outputs, .. } = &**revision;
        let mut outlook = async { self.outlook(self.prior(id, old_outputs).await?, revision).await }.await;
        // A state that is taken for the wrong type fails, or has its object replaced.
        if outlook.as_ref().map_or(true, Outlook::replaces)
            && let Some(moved) = self.prior_of_other_type(id, old_outputs).await?
        {
            outlook = self.outlook(moved, revision).await;
        }
        let outlook = outlook?;
        if let Some(reason) = self.hidden_reason(&outlook, revision) {
            self.plugin.engine.explain(self.urn, &reason).await;
        }

        let (deletes_first, replaces) = (self.deletes_first(&outlook, revision), outlook.replaces());
        let Outlook { prior, changes, presence, .. } = outlook;
        let addresses = self.addresses(&prior.instance.state);
        if prior.notes.remade {
            self.plugin.note_remade(&addresses);
        }
        let mut ledger = self.plugin.ledger.lock();
        let (urn, kind) = (self.urn.0.to_owned(), self.kind.clone());
        if replaces {
            ledger.condemn(Doomed::new(kind, revision.clone(), revision.inputs.clone()));
        } else {
            ledger.note_live(Live {
                urn,
                kind,
                revision: revision.clone(),
                entry: prior.notes.entry.clone(),
                is_new: false,
            });
        }
        let current = (presence == Presence::Found).then_some(prior);
        ledger.note_diff(self.urn, Diffed { revision: revision.clone(), deletes_first, current, addresses });
        Ok((changes, deletes_first))
    }

    /// An unchanged resource whose state is not in doubt costs no call to its server.
    async fn outlook(&self, prior: Prior, revision: &Revision) -> Result<Outlook> {
        let is_refreshed = self.plugin.ledger.lock().take_refresh(self.urn);
        let awaits_its_refresh = self.kind.always_refresh && !is_refreshed;
        let is_due = awaits_its_refresh || prior.notes.attempted.is_some();
        let is_in_doubt = is_due || prior.is_moved || self.plugin.may_be_lost(revision);
        let mut stored = self.as_stored(prior, revision).await?;
        if !is_in_doubt && is_refreshed {
            return Ok(Outlook { presence: Presence::Found, ..stored });
        }
        if !is_in_doubt && stored.changes.is_empty() {
            return Ok(stored);
        }
        let (prior, planned) = match self.current(&stored.prior, revision).await {
            Ok(Some(current)) => current,
            Ok(None) => {
                stored.changes.push(Change::of_property(META, Verb::Update, true));
                return Ok(Outlook { presence: Presence::Gone, ..stored });
            }
            // An update in place loses nothing, and will try the read again.
            Err(_) if !is_in_doubt && !stored.replaces() => return Ok(stored),
            Err(error) => return Err(error),
        };
        let mut changes = self.changes(&prior, &planned, revision);
        // The server may already be as the program wants it. Dependents still need the outputs to say so.
        let is_edited = self.withheld(&revision.inputs).revealed() != self.withheld(&revision.old_inputs).revealed();
        let is_behind = (is_due || is_edited) && !stored.prior.instance.state.same_but_for_zeros(&prior.instance.state);
        if changes.is_empty() && (is_behind || prior.is_moved) {
            changes.push(Change::of_property(META, Verb::Update, false));
        }
        Ok(Outlook { prior, planned, changes, presence: Presence::Found })
    }

    async fn as_stored(&self, mut prior: Prior, revision: &Revision) -> Result<Outlook> {
        let planned = self.plan_revision(&mut prior, revision).await?;
        let changes = self.changes(&prior, &planned, revision);
        Ok(Outlook { prior, planned, changes, presence: Presence::Unread })
    }

    fn changes(&self, prior: &Prior, planned: &Planned, revision: &Revision) -> Vec<Change> {
        let shape = &self.kind.shape;
        let mut changes = self.planned_changes(prior, planned, revision);
        if prior.notes.tainted {
            changes.push(Change::of_property(META, Verb::Update, !revision.ignores_taint()));
        }
        if changes.is_empty() {
            changes = diff::exposed(&revision.old_outputs, self.secrecy(&revision.inputs), shape);
        }
        if changes.is_empty() && prior.is_ours {
            changes = diff::outdated(&revision.old_outputs, &to_outputs(&prior.instance.state, shape));
        }
        changes
    }

    pub(super) fn planned_changes(&self, prior: &Prior, planned: &Planned, revision: &Revision) -> Vec<Change> {
        let sides = Sides {
            prior: &prior.instance.state,
            planned: &planned.plan.planned,
            old_config: &to_config(&revision.old_inputs, &self.kind.shape).config,
            config: &planned.config,
        };
        diff::changes(sides, &planned.replacing, &self.kind.shape)
    }

    fn deletes_first(&self, Outlook { prior, planned, .. }: &Outlook, revision: &Revision) -> bool {
        let (shape, state) = (&self.kind.shape, &prior.instance.state);
        let collides = || {
            let identity = prior.instance.identity.as_ref().and_then(|stored| serde_json::from_str(&stored.json).ok());
            let succession = Succession {
                shape,
                id: self.kind.id_attribute.as_ref().and_then(|attribute| state.get(attribute).texts().pop()),
                identity: &identity.map(Property::from_json).unwrap_or_default().texts(),
                state,
                old_config: &to_config(&revision.old_inputs, shape).config,
                config: &planned.config,
                generated: &self.generated(&revision.inputs),
            };
            succession.collides()
        };
        self.kind.create_before_delete.map_or_else(collides, |creates_first| !creates_first)
    }

    /// An object's names, and its ID if that is made of its inputs.
    pub(super) fn addresses(&self, state: &Value) -> Vec<String> {
        addresses(state, &self.kind.shape).map(str::to_owned).chain(self.id_as_address(state)).collect()
    }

    pub(super) fn id_as_address(&self, state: &Value) -> Option<String> {
        let inputs = self.kind.shape.parts(state).filter(|(member, _)| member.is_input);
        let texts: Vec<&str> = inputs.flat_map(|(_, value)| value.texts()).collect();
        self.kind.id(state).filter(|id| is_made_of(id, &texts))
    }

    /// Why a resource is replaced, where the engine's own diff of the inputs does not show it.
    fn hidden_reason(&self, outlook: &Outlook, revision: &Revision) -> Option<String> {
        let is_edited = |change: &Change| match &change.path[0] {
            Step::Key(name) => revision.inputs.get(name).revealed() != revision.old_inputs.get(name).revealed(),
            Step::Index(_) => false,
        };
        let reason = if outlook.presence == Presence::Gone {
            "it no longer exists on the server".to_owned()
        } else if outlook.prior.notes.tainted && !revision.ignores_taint() {
            format!(
                "its creation failed halfway. If the object is sound, add \"{META}\" to its `ignoreChanges` for one update"
            )
        } else {
            let unexplained = outlook.changes.iter().filter(|change| change.replaces && !is_edited(change));
            let mut names: Vec<String> = unexplained.map(|change| path::write(&change.path[..1])).collect();
            // A cause that the package leaves out has only Terraform's name.
            if names == [META] {
                names = outlook.planned.replacing.iter().map(|path| path::write(&path[..path.len().min(1)])).collect();
            }
            names.dedup();
            names.first()?;
            format!(
                "`{}` is not what the provider makes of the program's unchanged input, and cannot be updated in place. \
                 It was changed outside Pulumi, or the provider now wants another value",
                names.join("`, `")
            )
        };
        Some(format!("this resource is replaced because {reason}"))
    }
}
