//! Which resources a delete may have taken along, as a database takes its schemas. Their next diff reads them.

use super::{Plugin, Revision};
use crate::engine::RunFile;
use crate::words::mentions_any;

impl Plugin {
    /// For a dependent that stays while something that it depends on is deleted.
    pub fn note_spared(&self, id: &str) {
        self.ledger.lock().spared.insert(id.to_owned());
    }

    /// For an object that was deleted and made again. Other plugins are told too, of addresses that hold no secret.
    pub(super) fn note_remade(&self, addresses: &[String]) {
        for address in addresses {
            let is_new = self.ledger.lock().remade.insert(address.clone());
            if is_new && self.engine.masker.mask(address) == *address {
                self.remade.iter().for_each(|file| file.append(address));
            }
        }
    }

    pub(super) fn may_be_lost(&self, revision: &Revision) -> bool {
        let mut remade: Vec<String> = self.remade.iter().flat_map(RunFile::lines).collect();
        let ledger = self.ledger.lock();
        remade.extend(ledger.remade.iter().cloned());
        let names_one = || revision.inputs.texts().iter().any(|text| mentions_any(text, &remade));
        ledger.spared.contains(&revision.id) || !remade.is_empty() && names_one()
    }
}
