//! A Terraform configuration: its modules, each parsed as one text, and what they say of providers.

use std::collections::{BTreeMap, BTreeSet};

use base::{Context, Error, Result};
use hcl_edit::Span;
use hcl_edit::expr::{Expression, ObjectKey};
use hcl_edit::parser::parse_body;
use hcl_edit::structure::{Block, Body, Structure};
use serde::Deserialize;

use super::json;
use crate::hcl::attribute;
use crate::hcl::options::provider_reference;

pub const ROOT: &str = ".";
/// The values of the root's variables are parsed with it, as blocks of these two names.
pub const VALUES: &str = "bridgegen_values";
pub const ENVIRONMENT: &str = "bridgegen_environment";
/// The provider of `terraform_data` and `terraform_remote_state`.
pub const BUILT_IN: &str = "builtin/terraform";
const FETCHED_MODULES: &str = ".terraform/modules/modules.json";
const MAX_MODULE_DEPTH: usize = 32;

/// The Terraform folder. Paths are relative to it, and use `/`.
pub trait Folder: Sync {
    /// The names of the files in one of its folders.
    fn list(&self, folder: &str) -> Result<Vec<String>>;

    /// `None` if there is no such file.
    fn bytes(&self, path: &str) -> Option<Vec<u8>>;
}

/// What the root's variables are given beside the files that Terraform reads by itself.
#[derive(Default)]
pub struct GivenValues {
    /// `TF_VAR_NAME`, by name.
    pub environment: BTreeMap<String, String>,
    /// The name and the text of each, of which the last wins.
    pub files: Vec<(String, String)>,
}

/// The root module and every module that it calls.
pub struct Configuration {
    pub(crate) modules: BTreeMap<String, Module>,
}

pub struct Module {
    /// What `path.module` gives.
    pub folder: String,
    pub text: String,
    pub body: Body,
    /// Where each line of `text` starts.
    lines: Vec<usize>,
    /// The first line of each file in `text`, and its path.
    files: Vec<(usize, String)>,
    /// The folder of each module that it calls, by the call's name.
    pub calls: BTreeMap<String, String>,
    /// `namespace/type` by local name.
    providers: BTreeMap<String, String>,
}

struct File {
    path: String,
    hcl: String,
    /// The block that its attributes are put in.
    wrapper: Option<&'static str>,
}

impl Configuration {
    /// Reads the root module with its values, and follows its calls.
    pub fn load(folder: &dyn Folder, given: &GivenValues) -> Result<Self> {
        #[derive(Default, Deserialize)]
        #[serde(rename_all = "PascalCase")]
        struct Manifest {
            modules: Vec<Fetched>,
        }
        #[derive(Deserialize)]
        #[serde(rename_all = "PascalCase")]
        struct Fetched {
            key: String,
            dir: String,
        }
        let manifest = folder.bytes(FETCHED_MODULES).map(|json| serde_json::from_slice(&json)).transpose();
        let manifest: Option<Manifest> = manifest
            .context("cannot read")
            .map_err(|error| error.at(FETCHED_MODULES).remedy("run `terraform init`"))?;
        let fetched = manifest.unwrap_or_default().modules.into_iter().map(|it| (it.key, clean(&it.dir))).collect();
        let mut configuration = Self { modules: BTreeMap::new() };
        configuration.add(folder, ROOT, &[], values(folder, given)?, &fetched)?;
        Ok(configuration)
    }

    fn add(
        &mut self,
        folder: &dyn Folder,
        path: &str,
        calls: &[&str],
        values: Vec<File>,
        fetched: &BTreeMap<String, String>,
    ) -> Result<()> {
        let mut module = Module::read(folder, path, values)?;
        for call in module.body.get_blocks("module").filter(|call| call.labels.len() == 1) {
            let (name, source) =
                (call.labels[0].as_str(), attribute(call, "source").and_then(Expression::as_str).unwrap_or_default());
            let calls = [calls, &[name]].concat();
            let is_local = ["./", "../", ".\\", "..\\"].iter().any(|start| source.starts_with(start));
            let called = if is_local {
                Some(clean(&format!("{path}/{source}")))
            } else {
                fetched.get(&calls.join(".")).cloned()
            };
            let refusal = |message: String, remedy: &str| Error::input(message).at(module.place(call)).remedy(remedy);
            let called = called
                .ok_or_else(|| refusal(format!("the module {name} has not been fetched"), "run `terraform init`"))?;
            if calls.len() > MAX_MODULE_DEPTH {
                return Err(refusal(
                    format!("modules are nested over {MAX_MODULE_DEPTH} deep"),
                    "check that none calls itself",
                ));
            }
            if !self.modules.contains_key(&called) {
                self.add(folder, &called, &calls, Vec::new(), fetched).map_err(|error| error.at(module.place(call)))?;
            }
            module.calls.insert(name.to_owned(), called);
        }
        self.modules.insert(path.to_owned(), module);
        Ok(())
    }

    /// `namespace/type` of each provider that something uses.
    pub fn providers(&self) -> BTreeSet<String> {
        let mut found = BTreeSet::new();
        for module in self.modules.values() {
            for block in module.body.blocks() {
                match (block.ident.as_str(), block.labels.len()) {
                    ("resource" | "data" | "ephemeral", 2) => {
                        found.insert(module.provider(&provider_reference(block)[0]))
                    }
                    ("provider", 1) => found.insert(module.provider(block.labels[0].as_str())),
                    _ => false,
                };
            }
            let has_functions = |name: &&String| module.text.contains(&format!("provider::{name}::"));
            found.extend(module.providers.keys().filter(has_functions).map(|name| module.provider(name)));
        }
        found.remove(BUILT_IN);
        found
    }

    /// The module at the end of these calls.
    pub(crate) fn module_at<'c>(&self, calls: impl IntoIterator<Item = &'c str>) -> Option<&Module> {
        calls.into_iter().try_fold(&self.modules[ROOT], |module, call| self.modules.get(module.calls.get(call)?))
    }
}

impl Module {
    fn read(folder: &dyn Folder, path: &str, values: Vec<File>) -> Result<Self> {
        let names = folder.list(path)?;
        // OpenTofu takes `main.tofu` in place of `main.tf`.
        let is_used = |name: &&String| {
            let stem = name.trim_end_matches(".json");
            let is_replaced = stem
                .strip_suffix(".tf")
                .is_some_and(|start| names.contains(&format!("{start}.tofu{}", &name[stem.len()..])));
            (stem.ends_with(".tf") || stem.ends_with(".tofu")) && !is_replaced && !name.starts_with('.')
        };
        let mut files = Vec::new();
        for name in names.iter().filter(is_used) {
            let path = clean(&format!("{path}/{name}"));
            let text = text_of(folder, &path)?;
            let hcl = if name.ends_with(".json") {
                json::configuration(&text).map_err(|error| error.at(&path))?
            } else {
                text
            };
            files.push(File { path, hcl, wrapper: None });
        }
        if files.is_empty() {
            return Err(Error::input(format!("there is no .tf file in {path}"))
                .remedy("give the folder in which you run Terraform"));
        }
        files.sort_by_key(|file| (is_override(&file.path), file.path.clone()));
        files.extend(values);
        Self::parse(path, &files)
    }

    fn parse(folder: &str, files: &[File]) -> Result<Self> {
        let (mut text, mut starts, mut line) = (String::new(), Vec::new(), 0);
        for file in files {
            let whole = file
                .wrapper
                .map_or_else(|| format!("{}\n", file.hcl), |block| format!("{block} {{\n{}\n}}\n", file.hcl));
            starts.push((line + usize::from(file.wrapper.is_some()), file.path.clone()));
            line += whole.matches('\n').count();
            text += &whole;
        }
        let body = parse_body(&text).map_err(|whole| {
            let alone = files.iter().find_map(|file| Some((&file.path[..], parse_body(&file.hcl).err()?)));
            let (path, error) = alone.unwrap_or((folder, whole));
            Error::input(error.message())
                .at(format!("{path}:{}", error.location().line()))
                .remedy("correct the HCL there; `terraform validate` says more")
        })?;
        let lines = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let mut module = Self {
            folder: folder.to_owned(),
            text,
            body: Body::new(),
            lines,
            files: starts,
            calls: BTreeMap::new(),
            providers: BTreeMap::new(),
        };
        for block in body.into_blocks() {
            let is_overriding = is_override(module.file_and_line(&block).0) && !block.has_ident("terraform");
            if is_overriding { override_with(&mut module.body, block) } else { module.body.push(block) }
        }
        let required =
            module.body.get_blocks("terraform").flat_map(|settings| settings.body.get_blocks("required_providers"));
        for entry in required.flat_map(|required| required.body.attributes()) {
            let is_source = |key: &ObjectKey| {
                key.as_ident().map(|it| it.as_str()).or(key.as_expr().and_then(Expression::as_str)) == Some("source")
            };
            let source = entry
                .value
                .as_object()
                .and_then(|entry| entry.iter().find(|(key, _)| is_source(key))?.1.expr().as_str());
            module.providers.insert(entry.key.as_str().to_owned(), provider_key(source.unwrap_or(&entry.key)));
        }
        Ok(module)
    }

    /// `namespace/type` of the provider that has this local name here.
    pub fn provider(&self, name: &str) -> String {
        self.providers.get(name).cloned().unwrap_or_else(|| provider_key(name))
    }

    /// Such as `main.tf:12`.
    pub fn place(&self, item: &dyn Span) -> String {
        match self.file_and_line(item) {
            // Its lines are those of our translation.
            (file, _) if file.ends_with(".json") => file.to_owned(),
            (file, line) => format!("{file}:{line}"),
        }
    }

    fn file_and_line(&self, item: &dyn Span) -> (&str, usize) {
        let line = self.lines.partition_point(|start| *start <= item.span().unwrap_or_default().start) - 1;
        let (first, path) = &self.files[self.files.partition_point(|(first, _)| *first <= line).saturating_sub(1)];
        (path, line.saturating_sub(*first) + 1)
    }
}

/// `namespace/type` of a source address. Its host differs between Terraform and OpenTofu.
pub fn provider_key(source: &str) -> String {
    match source.to_lowercase().rsplit('/').collect::<Vec<_>>()[..] {
        ["terraform"] => BUILT_IN.to_owned(),
        [kind, namespace, ..] => format!("{namespace}/{kind}"),
        _ => format!("hashicorp/{}", source.to_lowercase()),
    }
}

/// In the order in which later ones win.
fn values(folder: &dyn Folder, given: &GivenValues) -> Result<Vec<File>> {
    let mut automatic: Vec<String> = folder.list(ROOT)?;
    automatic.retain(|name| {
        name.trim_end_matches(".json") == "terraform.tfvars" || name.trim_end_matches(".json").ends_with(".auto.tfvars")
    });
    automatic.sort_by_key(|name| (!name.starts_with("terraform.tfvars"), name.clone()));
    let read = automatic.into_iter().map(|name| Ok((text_of(folder, &name)?, name)));
    let environment = json::values(&serde_json::json!(given.environment).to_string())?;
    let mut files = vec![File { path: "TF_VAR_".to_owned(), hcl: environment, wrapper: Some(ENVIRONMENT) }];
    for file in read.chain(given.files.iter().map(|(name, text)| Ok::<_, Error>((text.clone(), name.clone())))) {
        let (text, path) = file?;
        let hcl = if path.ends_with(".json") { json::values(&text).map_err(|error| error.at(&path))? } else { text };
        files.push(File { path, hcl, wrapper: Some(VALUES) });
    }
    Ok(files)
}

/// Terraform keeps a heredoc's line endings, so they must stay as they are.
fn text_of(folder: &dyn Folder, path: &str) -> Result<String> {
    let bytes = folder.bytes(path).ok_or_else(|| Error::system("cannot read it").at(path))?;
    let text = String::from_utf8(bytes)
        .context("not UTF-8")
        .map_err(|error| error.at(path).remedy("save it as UTF-8, as Terraform needs"))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

fn is_override(path: &str) -> bool {
    let stem = path.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or_default();
    stem == "override" || stem.ends_with("_override")
}

/// Each attribute and each kind of nested block replaces that of the block with the same labels.
fn override_with(body: &mut Body, patch: Block) {
    let identity = |block: &Block| {
        let alias = attribute(block, "alias").filter(|_| block.has_ident("provider")).and_then(Expression::as_str);
        Vec::from_iter(block.labels.iter().map(|label| label.as_str()).chain(alias).map(str::to_owned))
    };
    let mut patched = body.get_blocks_mut(&patch.ident).filter(|block| identity(block) == identity(&patch)).peekable();
    let is_new = patched.peek().is_none();
    for block in patched {
        let is_locals = block.has_ident("locals");
        let parts: Vec<&Structure> = patch
            .body
            .iter()
            .filter(|part| !is_locals || part.as_attribute().is_some_and(|it| block.body.has_attribute(&it.key)))
            .collect();
        merge(&mut block.body, &parts);
    }
    if is_new {
        body.push(patch);
    }
}

fn merge(body: &mut Body, parts: &[&Structure]) {
    for part in parts {
        match part {
            Structure::Attribute(attribute) => drop(body.remove_attribute(&attribute.key)),
            // Its settings are merged one by one.
            Structure::Block(block) if block.has_ident("lifecycle") => {}
            Structure::Block(block) => drop(body.remove_blocks(&block.ident)),
        }
    }
    body.extend(parts.iter().copied().cloned());
}

/// With no `.`, and `..` only at its start.
pub fn clean(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." && parts.last().is_some_and(|last| *last != "..") {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    if parts.is_empty() { ROOT.to_owned() } else { parts.join("/") }
}
