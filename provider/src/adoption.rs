//! Puts Terraform's own state into the form in which the plugin stores it, for `bridgegen migrate`.
//!
//! The provider is started to upgrade each state, as Terraform would have it do, and is never configured.

use std::collections::BTreeSet;
use std::path::Path;

use base::{Context, Error, Result};
use serde_json::{Value as Json, json};
use terraform::{Identity, Step};

use crate::launch::Launch;
use crate::lifecycle::{Outcome, Plugin};
use crate::pulumi::{Property, SECRET, SIGNATURE, Urn};
use crate::state::{Notes, Stored};

/// One instance of a Terraform state file.
pub struct Instance {
    /// The one that it is to have.
    pub urn: String,
    pub schema_version: i64,
    /// As JSON, which keeps every digit.
    pub attributes: String,
    pub private: Vec<u8>,
    pub identity: Option<Identity>,
    pub is_tainted: bool,
    /// The attributes that its configuration sets, which become its inputs.
    pub written: BTreeSet<String>,
    pub sensitive: Vec<Vec<Step>>,
}

/// The same as a resource of a stack. Secrets are as `pulumi stack import` takes them.
pub struct Adopted {
    pub id: String,
    pub inputs: Json,
    pub outputs: Json,
    pub is_always_refreshed: bool,
}

/// `folder` is that of an installed plugin. The results are in the order of the instances.
pub fn adopt(folder: &Path, instances: Vec<Instance>) -> Result<Vec<Result<Adopted>>> {
    let launch = Launch { folder: folder.to_owned(), ..Launch::default() };
    let work = move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().context("cannot start")?;
        Ok(runtime.block_on(async {
            let (plugin, mut adopted) = (Plugin::new(launch), Vec::new());
            for instance in instances {
                adopted.push(adopt_one(&plugin, instance).await);
            }
            plugin.shut_down().await;
            adopted
        }))
    };
    let thread = std::thread::Builder::new().stack_size(crate::STACK_SIZE).spawn(work);
    thread.context("cannot start a thread")?.join().unwrap_or_else(|_| Err(Error::system("the plugin crashed")))
}

async fn adopt_one(plugin: &Plugin, instance: Instance) -> Result<Adopted> {
    let Instance { urn, schema_version: version, attributes: json, private, identity, is_tainted, written, sensitive } =
        instance;
    let notes = Notes { tainted: is_tainted, ..Notes::fresh() };
    let stored = Stored { type_name: None, version, json, private, identity, notes, is_exact: true, is_ours: true };
    let Outcome { id, outputs, inputs, needs_refresh, .. } =
        plugin.resource(Urn(&urn)).await?.adopt(stored, &written, &sensitive).await?;
    Ok(Adopted {
        id,
        inputs: as_json(&inputs.unwrap_or_default()),
        outputs: as_json(&outputs),
        is_always_refreshed: needs_refresh,
    })
}

fn as_json(value: &Property) -> Json {
    match value {
        Property::Null | Property::Unknown => Json::Null,
        Property::Bool(flag) => json!(flag),
        Property::Number(number) => json!(number),
        Property::String(text) => json!(text),
        Property::Array(items) => items.iter().map(as_json).collect(),
        Property::Object(entries) => entries.iter().map(|(key, value)| (key.clone(), as_json(value))).collect(),
        Property::Secret(inner) => json!({SIGNATURE: SECRET, "plaintext": as_json(&inner.revealed()).to_string()}),
    }
}
