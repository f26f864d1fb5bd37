//! Each instance of the state, as its plugin stores it, and what the conversion of the program needs of that.

use std::collections::{BTreeMap, BTreeSet};

use base::{Console, Error, Result};
use codegen::migration::{BUILT_IN, Converted, Layout, Note, NoteKind, Records, Request};
use migrate::{Entry, Instance, State, Urns, secrets};

use super::packages::Installed;

/// Longer text is no path.
const LONGEST_PATH: usize = 255;

pub fn adopt<'a>(state: &'a State, urns: Urns, installed: &'a Installed, console: &Console) -> Result<Vec<Entry<'a>>> {
    let _progress = console.progress("Converting the state");
    let mut entries = Vec::new();
    for ((bridged, plugin), folder) in installed.packages.iter().zip(&installed.plugins).zip(&installed.folders) {
        let own: Vec<&Instance> =
            state.instances.iter().filter(|it| !it.address.is_data && it.provider.key == bridged.key).collect();
        let (by_kind, mut tokens, mut given) = (bridged.resource_tokens(), Vec::new(), Vec::new());
        let disagreement = |instance: &Instance, fault: &str| {
            let remedy = "check that .terraform.lock.hcl, or the project given with --package, has the provider version that \
                          last wrote the state; `terraform plan` must work with it";
            Error::input(format!("{} does not fit {} {}: {fault}", instance.address, bridged.key, bridged.version))
                .remedy(remedy)
        };
        for instance in &own {
            let token = by_kind
                .get(instance.address.kind.as_str())
                .ok_or_else(|| disagreement(instance, "there is no such resource type"))?;
            given.push(
                instance
                    .for_plugin(urns.of(&instance.address, token.as_str()), urns.layout.written(&instance.address))?,
            );
            tokens.push(token.to_string());
        }
        for ((instance, token), adopted) in own.into_iter().zip(tokens).zip(provider::adoption::adopt(folder, given)?) {
            entries.push(Entry {
                instance,
                token,
                plugin,
                adopted: adopted.map_err(|error| disagreement(instance, &error.message))?,
            });
        }
    }
    Ok(entries)
}

pub fn records<'a>(state: &State, entries: &[Entry], layout: &'a Layout<'a>) -> Records<'a> {
    let mut records = Records::new(layout, state.outputs.clone());
    for instance in state.instances.iter().filter(|it| it.address.is_data || it.provider.key == BUILT_IN) {
        records.add(&instance.address, BTreeMap::new());
    }
    for Entry { instance, adopted, .. } in entries.iter().filter(|entry| !entry.instance.is_deposed) {
        let inputs = adopted.inputs.as_object().into_iter().flatten();
        records.add(&instance.address, inputs.map(|(name, value)| (name.clone(), secrets::revealed(value))).collect());
        records.add_secrets(secrets::texts(&adopted.outputs));
    }
    records
}

/// A provider takes a relative path from the project's folder, so the files that the state names move there too.
pub fn add_named_files(state: &State, entries: &[Entry], request: &Request, converted: &mut Converted) {
    let has_secrets = |entry: &&Entry| !secrets::texts(&entry.adopted.outputs).is_empty();
    let guarded: BTreeSet<_> = entries.iter().filter(has_secrets).map(|entry| &entry.instance.address).collect();
    for instance in &state.instances {
        let is_path = |text: &String| text.len() <= LONGEST_PATH && std::path::Path::new(text).is_relative();
        for (text, contents) in instance
            .texts()
            .into_iter()
            .filter(is_path)
            .filter_map(|text| Some((text.clone(), request.folder.bytes(&text)?)))
        {
            match request.copy_path(&text, &contents).filter(|_| !guarded.contains(&instance.address)) {
                Some(path) => drop(converted.files.insert(path, contents)),
                None => {
                    let detail =
                        format!("it names {text}, which the provider will look for from the new project's folder");
                    converted.notes.push(Note {
                        kind: NoteKind::NotCopied,
                        place: instance.address.to_string(),
                        detail,
                    });
                }
            }
        }
    }
}
