//! Decides whether a field is made up when a program leaves it out.

use formats::config::choices::{AutoNameChoice, AutoNamePattern};
use mapping::AutoName;

use crate::findings::Findings;
use crate::signs::names;
use crate::slot::{Slot, Slots};
use crate::{special, tree};

/// For a resource's top-level string input.
pub fn rule(slot: &Slot<'_>, slots: &Slots<'_, '_>, findings: &mut Findings) -> Option<AutoName> {
    let applies = match slot.chosen.and_then(|chosen| chosen.auto_name.as_ref()) {
        Some(choice) => is_on(choice),
        None if slot.default.is_some() || slot.choice(|c| &c.required) == Some(&true) => false,
        None => (slot.source.terraform == "name" || was_auto_named(slot)) && by_rule(slot, slots, findings),
    };
    let AutoNamePattern { separator, random_length, max_length } = match slot.choice(|c| &c.auto_name) {
        Some(AutoNameChoice::Pattern(pattern)) => (**pattern).clone(),
        _ => AutoNamePattern::default(),
    };
    findings.auto_named.extend(applies.then(|| slots.subject(slot)));
    findings.known.extend((applies && was_auto_named(slot)).then(|| slots.subject(slot)));
    applies.then_some(AutoName { separator, random_length, max_length })
}

/// What the lock file says.
pub fn was_auto_named(slot: &Slot<'_>) -> bool {
    slot.locked.and_then(|locked| locked.auto_name.as_ref()).is_some_and(is_on)
}

fn is_on(choice: &AutoNameChoice) -> bool {
    *choice != AutoNameChoice::Switch(false)
}

fn by_rule(slot: &Slot<'_>, slots: &Slots<'_, '_>, findings: &mut Findings) -> bool {
    let (configured, last_run) = (slots.inputs.config.auto_naming, slots.inputs.lock.auto_naming);
    // The maintainer's word on this very resource comes first.
    if let Some(for_resource) = slots.placed.member.chosen.auto_naming {
        return for_resource;
    }
    if configured == Some(false) {
        return false;
    }
    if was_auto_named(slot) {
        // Programs that leave out a required name could not run without it.
        let is_relied_on = slot.source.flags.required || slot.is_baselines();
        let harm = harm(slot, slots).filter(|_| !is_relied_on);
        return harm
            .inspect(|harm| findings.correct(slots.subject(slot), format!("no longer auto-named, since {harm}")))
            .is_none();
    }
    // A made-up name could replace what exists, so a published resource gets one only when the package is switched on.
    // That happens once, so that a takeover's exceptions survive later runs.
    let is_switched_on = configured == Some(true) && last_run != Some(true);
    let is_new = slots.placed.locked.is_none() && configured.or(last_run).unwrap_or(true);
    (is_switched_on || is_new) && harm(slot, slots).inspect(|&harm| findings.spare(slots.subject(slot), harm)).is_none()
}

/// Why a made-up name would be wrong here.
fn harm(slot: &Slot<'_>, slots: &Slots<'_, '_>) -> Option<&'static str> {
    let (member, flags) = (slots.placed.member, slot.source.flags);
    if !flags.required && !flags.computed {
        return Some("leaving it out is valid, and means no name");
    }
    if slot.path == "name" && slots.answers().is_some_and(|answers| answers.refuses_made_up_name) {
        return Some("the provider refuses a made-up name");
    }
    let has_string = |name: &str| tree::find(&member.fields, name).is_some_and(special::can_be_auto_named);
    let meaning = |text: &str| names::meaning(member.terraform, text, has_string);
    meaning(slot.source.description).or_else(|| meaning(slots.hints()?.entries.get(&slot.path)?))
}
