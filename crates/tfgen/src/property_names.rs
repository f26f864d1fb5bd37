//! Names the properties of one object. Overrides claim theirs first, then the lock file, then newcomers.

use base::Result;
use foldhash::{HashMap, HashMapExt};
use model::{MemberKind, is_identifier};

use crate::findings::Findings;
use crate::names::{camel, numbered, pascal, plural};
use crate::slot::{Slot, Slots};
use crate::tree::{RETURN, SchemaField};

pub fn assign(
    slots: &mut [Slot<'_>],
    siblings: &[SchemaField<'_>],
    maker: &Slots<'_, '_>,
    findings: &mut Findings,
) -> Result<()> {
    let mut names = Names { maker, holders: HashMap::with_capacity(slots.len()) };
    for slot in slots.iter_mut() {
        let Some(name) = slot.chosen.and_then(|chosen| chosen.name.as_deref()) else { continue };
        if let Err(reason) = names.take(slot, name) {
            return Err(maker.fault(slot, "name", &reason).remedy("choose another name of letters and digits"));
        }
    }
    for slot in slots.iter_mut().filter(|slot| slot.name.is_empty()) {
        let Some(name) = slot.locked.and_then(|locked| locked.name.as_deref()).filter(|_| !is_reshaped(slot)) else {
            continue;
        };
        let holder = names.holders.get(name).cloned();
        if let (Err(_), Some(holder)) = (names.take(slot, name), holder) {
            let message = format!("`{name}` is the published name of {}", maker.subject(slot));
            let keys = ["fields", &holder, "name"];
            if maker.placed.member.chosen.fields.contains_key(&holder) {
                let error = maker.placed.member.fault(maker.inputs.config, &keys, message);
                return Err(error.remedy("choose another name, or give that field a new name too"));
            }
        }
    }
    let mut newcomers: Vec<(String, &mut Slot<'_>)> = slots
        .iter_mut()
        .filter(|slot| slot.name.is_empty())
        .map(|slot| (natural(slot, siblings, maker), slot))
        .collect();
    // `rfc4180` has a better claim to its own spelling than `rfc_4180` has.
    newcomers.sort_by_key(|(name, slot)| (*name != slot.source.terraform, slot.source.terraform.starts_with('_')));
    let refused: Vec<_> =
        newcomers.into_iter().filter_map(|(name, slot)| Some((names.take(slot, &name).err()?, name, slot))).collect();
    for (reason, wanted, slot) in refused {
        let fallbacks = fallbacks(&wanted, slot, maker);
        fallbacks.into_iter().chain(numbered(&wanted)).find(|name| names.take(slot, name).is_ok());
        findings.rename(maker.subject(slot), &slot.name, reason);
    }
    for slot in slots {
        slot.is_renamed = slot.locked.and_then(|locked| locked.name.as_deref()).is_some_and(|name| name != slot.name)
            || is_reshaped(slot);
        if slot.locked.is_none()
            && !maker.is_added(slot)
            && !slot.source.terraform.starts_with(|first: char| first.is_ascii_alphabetic())
            && slot.name == natural(slot, siblings, maker)
        {
            findings.rename(maker.subject(slot), &slot.name, "a name must start with a letter");
        }
    }
    Ok(())
}

struct Names<'m, 'a> {
    maker: &'m Slots<'m, 'a>,
    /// The path of the field that has each name.
    holders: HashMap<String, String>,
}

impl Names<'_, '_> {
    /// Gives the slot this name, or says why not.
    fn take(&mut self, slot: &mut Slot<'_>, name: &str) -> Result<(), String> {
        if !is_identifier(name) || name.starts_with('_') {
            return Err(format!("{name:?} is not a valid name"));
        }
        if is_reserved(name, self.maker) {
            return Err(format!("Pulumi reserves `{name}`"));
        }
        if let Some(holder) = self.holders.get(name) {
            return Err(format!("`{name}` belongs to {holder}"));
        }
        self.holders.insert(name.to_owned(), slot.path.clone());
        name.clone_into(&mut slot.name);
        Ok(())
    }
}

/// An override turned a list into one value, or back, so the plural comes or goes too.
fn is_reshaped(slot: &Slot<'_>) -> bool {
    let chosen = slot.chosen.and_then(|chosen| chosen.max_items_one);
    chosen.zip(slot.locked).is_some_and(|(chosen, locked)| chosen != locked.max_items_one.unwrap_or(false))
}

fn natural(slot: &Slot<'_>, siblings: &[SchemaField<'_>], maker: &Slots<'_, '_>) -> String {
    let terraform = slot.source.terraform.as_ref();
    if maker.is_top(MemberKind::Function) && terraform == RETURN {
        return RETURN.to_owned();
    }
    let many = (slot.is_list() && !maker.is_top(MemberKind::Function)).then(|| plural(terraform));
    let is_free = |many: &String| !many.is_empty() && super::tree::find(siblings, many).is_none();
    camel(many.filter(is_free).as_deref().unwrap_or(terraform))
}

fn is_reserved(name: &str, maker: &Slots<'_, '_>) -> bool {
    let is_setting = maker.is_top(MemberKind::Provider) || maker.is_top(MemberKind::Config);
    match name {
        "pulumi" => true,
        // The third crashes Pulumi's Node runtime.
        "id" | "urn" | "hasOwnProperty" => {
            is_setting || maker.is_top(MemberKind::Resource) || maker.is_top(MemberKind::Action)
        }
        "version" | "pluginDownloadURL" | "parameterization" | "terraformConfig" => is_setting,
        _ => false,
    }
}

/// The names that Pulumi's bridge gives to reserved ones.
pub fn for_reserved(wanted: &str, terraform: &str, provider: &str, kind: MemberKind) -> Vec<String> {
    let resource = super::modules::without_provider(terraform, provider);
    match wanted {
        "pulumi" => vec!["pulumiInfo".to_owned()],
        "id" if kind.is_declared() => [resource, &format!("{provider}_{resource}"), "resource", provider]
            .map(|owner| camel(&format!("{owner}_id")))
            .into(),
        _ => vec![camel(provider) + &pascal(wanted)],
    }
}

fn fallbacks(wanted: &str, slot: &Slot<'_>, maker: &Slots<'_, '_>) -> Vec<String> {
    let member = maker.placed.member;
    if is_reserved(wanted, maker) {
        return for_reserved(wanted, member.terraform, maker.inputs.prefix, member.kind);
    }
    vec![camel(&slot.source.terraform)]
}
