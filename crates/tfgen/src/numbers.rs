//! Decides the kind of one number.

use formats::config::choices::NumberKind;
use model::MemberKind;

use crate::findings::Findings;
use crate::signs::numbers::NumberSigns;
use crate::slot::{Slot, Slots};

/// An override comes first. The lock file comes next, unless it would alter a value.
pub fn kind(slot: &Slot<'_>, slots: &Slots<'_, '_>, findings: &mut Findings) -> NumberKind {
    if let Some(chosen) = slot.chosen.and_then(|chosen| chosen.number).or(slots.inputs.config.numbers) {
        return chosen;
    }
    let (answer, signs) = (answer(slot, slots), signs(slot, slots));
    let Some(locked) = slot.locked.and_then(|locked| locked.number) else {
        let kind = signs.kind(answer);
        let guesses =
            if kind == NumberKind::Float { &mut findings.guessed_floats } else { &mut findings.guessed_integers };
        guesses.extend(answer.is_none().then(|| slots.subject(slot)));
        return kind;
    };
    let least = signs.least_kind(answer);
    if least <= locked {
        return locked;
    }
    if slot.is_baselines() {
        if answer == Some(NumberKind::Float) {
            let reason =
                "stays the baseline's integer, though the provider takes fractions; `number = \"float\"` corrects it";
            findings.hold(slots.subject(slot), reason);
        }
        return locked;
    }
    let witness = if answer.is_some() { "the provider takes" } else { "its name, description or an example shows" };
    let change = match least {
        NumberKind::Float => format!("now a float, since {witness} fractions"),
        _ => format!("now a `double` in C#, since {witness} values beyond 32 bits"),
    };
    findings.correct(slots.subject(slot), change);
    least
}

/// A data source's results cannot be validated, and mirror the resource of its name.
fn answer(slot: &Slot<'_>, slots: &Slots<'_, '_>) -> Option<NumberKind> {
    let member = slots.placed.member;
    let from =
        |kind: MemberKind| slots.inputs.lock.answers.about(kind, member.terraform)?.numbers.get(&slot.path).copied();
    from(member.kind).or_else(|| from(MemberKind::Resource).filter(|_| member.kind.mirrors_resource()))
}

fn signs(slot: &Slot<'_>, slots: &Slots<'_, '_>) -> NumberSigns {
    let Some(hints) = slots.hints() else { return slot.source.signs };
    let entry = hints.entries.get(slot.source.terraform.as_ref()).map_or("", String::as_str);
    let mut signs = slot.source.signs.and(NumberSigns::widening(entry));
    signs.fraction |= hints.fractions.contains(&slot.path);
    if hints.large.contains(&slot.path) {
        (signs.large, signs.small) = (true, false);
    }
    signs
}
