//! What the engine's earlier calls in this run have told us. It says nothing of its intentions, so the order of its
//! calls is how we know a replacement from a creation, and a dependent's trial diff from a real one.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sha2::{Digest, Sha256};

use super::Revision;
use super::dependent::Doomed;
use super::prior::Prior;
use super::resource::ResourceType;
use crate::convert::write_only;
use crate::pulumi::{Property, Urn, wire};

#[derive(Default)]
pub struct Ledger {
    entries: Mutex<Entries>,
    /// Held for a delete that may hit a live object, since another could do so while that one is being put back.
    pub guarded_delete: tokio::sync::Mutex<()>,
}

impl Ledger {
    pub fn lock(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub struct Entries {
    /// The stack comes from a plugin that answers the engine's questions about dependents with no care.
    pub has_unguarded_predecessor: bool,
    /// The resource that the engine is about to replace, and the dependents that go with it.
    pub doomed: Vec<Arc<Doomed>>,
    /// The IDs of dependents that stayed while something that they depend on was deleted.
    pub spared: HashSet<String>,
    /// The addresses of objects that were deleted and made again.
    pub remade: BTreeSet<String>,
    records: HashMap<String, Record>,
    urns_by_id: HashMap<String, BTreeSet<String>>,
    /// For what this run created, by [`twin_key`].
    urns_by_content: HashMap<[u8; 32], String>,
}

#[derive(Default)]
struct Record {
    /// Its last call was a check.
    is_checked: bool,
    is_refreshed: bool,
    /// The inputs of its last check, if they had write-only values.
    held: Option<Property>,
    diffed: Option<Diffed>,
    /// The addresses of the object that it is to replace.
    former_addresses: Vec<String>,
    live: Option<Arc<Live>>,
}

pub struct Diffed {
    pub revision: Arc<Revision>,
    pub deletes_first: bool,
    /// The state as it was just read, if it was.
    pub current: Option<Prior>,
    pub addresses: Vec<String>,
}

/// A resource that the stack is to keep. Its revision's old outputs are the ones that the stack holds.
pub struct Live {
    pub urn: String,
    pub kind: Arc<ResourceType>,
    pub revision: Arc<Revision>,
    /// From its notes.
    pub entry: Option<String>,
    /// This run created it.
    pub is_new: bool,
}

impl Entries {
    fn record(&mut self, urn: Urn<'_>) -> &mut Record {
        self.records.entry(urn.0.to_owned()).or_default()
    }

    /// Gives the diff that came just before. Until its next call, the resource's object may be deleted.
    pub fn note_check(&mut self, urn: Urn<'_>) -> Option<Diffed> {
        let record = self.record(urn);
        (record.is_checked, record.live) = (true, None);
        let diffed = record.diffed.take()?;
        record.former_addresses.clone_from(&diffed.addresses);
        Some(diffed)
    }

    pub fn hold(&mut self, urn: Urn<'_>, checked: Option<Property>) {
        self.record(urn).held = checked;
    }

    pub fn held(&self, urn: Urn<'_>) -> Option<&Property> {
        self.records.get(urn.0)?.held.as_ref()
    }

    /// Whether a diff is about the program's inputs, which the engine always checks first.
    pub fn take_check(&mut self, urn: Urn<'_>) -> bool {
        std::mem::take(&mut self.record(urn).is_checked)
    }

    pub fn note_diff(&mut self, urn: Urn<'_>, diffed: Diffed) {
        self.record(urn).diffed = Some(diffed);
    }

    pub fn note_refresh(&mut self, urn: Urn<'_>) {
        self.record(urn).is_refreshed = true;
    }

    /// Whether the engine has just had it read.
    pub fn take_refresh(&mut self, urn: Urn<'_>) -> bool {
        std::mem::take(&mut self.record(urn).is_refreshed)
    }

    /// Gives the addresses of the object that it replaces, as far as they are known.
    pub fn note_create(&mut self, urn: Urn<'_>) -> Vec<String> {
        let record = self.record(urn);
        (record.is_checked, record.diffed) = (false, None);
        std::mem::take(&mut record.former_addresses)
    }

    /// Gives the state that the diff of this revision read.
    pub fn note_update(&mut self, urn: Urn<'_>, revision: &Revision) -> Option<Prior> {
        let record = self.record(urn);
        record.is_checked = false;
        record.diffed.take().filter(|diffed| diffed.revision.old_outputs == revision.old_outputs)?.current
    }

    /// Says whether the delete comes ahead of a creation.
    pub fn note_delete(&mut self, urn: Urn<'_>, addresses: Vec<String>) -> bool {
        let record = self.record(urn);
        record.former_addresses = addresses;
        record.is_checked
    }

    pub fn note_live(&mut self, live: Live) {
        let Live { urn, kind, revision, is_new, .. } = &live;
        self.urns_by_id.entry(revision.id.clone()).or_default().insert(urn.clone());
        if *is_new {
            self.urns_by_content.insert(twin_key(kind, &revision.id, &revision.inputs), urn.clone());
        }
        let urn = urn.clone();
        self.record(Urn(&urn)).live = Some(Arc::new(live));
    }

    /// The engine asks about dependents at once, so earlier replacements are of no more interest.
    pub fn condemn(&mut self, doomed: Doomed) {
        self.doomed = vec![Arc::new(doomed)];
    }

    /// The live resources that may have the same object as one that is to be deleted: its successor, and after a
    /// rename the one with its ID. An ID that names no object, such as a constant, counts only with equal inputs.
    pub fn sharing(
        &self,
        urn: Urn<'_>,
        kind: &ResourceType,
        id: &str,
        is_address: bool,
        inputs: &Property,
    ) -> Vec<Arc<Live>> {
        let by_id = self.urns_by_id.get(id).filter(|_| is_address).into_iter().flatten();
        let twin = self.urns_by_content.get(&twin_key(kind, id, inputs));
        let urns: BTreeSet<&str> = by_id.chain(twin).map(String::as_str).chain([urn.0]).collect();
        urns.into_iter().filter_map(|urn| self.records.get(urn)?.live.clone()).collect()
    }
}

fn twin_key(kind: &ResourceType, id: &str, inputs: &Property) -> [u8; 32] {
    let heading = Sha256::new_with_prefix(format!("{} {id:?}", kind.subject.name));
    heading.chain_update(wire::encode(&write_only::withheld(inputs, &kind.shape).revealed())).finalize().into()
}
