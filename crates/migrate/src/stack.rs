//! The resources of the new stack, each after all that it refers to.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use codegen::migration::{Address, Layout, Step};
use provider::adoption::Adopted;
use serde::Serialize;
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use crate::preview::{Goal, Plan};
use crate::secrets;
use crate::state::Instance;

/// Every resource has this as its place in the program, until the first update gives it the real one.
const MARK: &str = "bridgegen-migrate";
pub const ROOT_TYPE: &str = "pulumi:pulumi:Stack";
const PROVIDER_TYPES: &str = "pulumi:providers:";
/// Terraform records dependencies between blocks. Beyond this many instances, one with the same key stands for them.
const MANY_INSTANCES: usize = 32;

/// The plugin of one provider.
pub struct Plugin {
    pub name: String,
    pub version: String,
    pub download_url: Option<String>,
}

/// An instance, as its plugin has stored it.
pub struct Entry<'a> {
    pub instance: &'a Instance,
    pub token: String,
    pub plugin: &'a Plugin,
    pub adopted: Adopted,
}

/// The URNs that the program will give.
#[derive(Clone, Copy)]
pub struct Urns<'a> {
    pub project: &'a str,
    pub stack: &'a str,
    pub layout: &'a Layout<'a>,
}

/// What `pulumi stack import` is given.
#[derive(Default)]
pub struct Stack {
    resources: Vec<Resource>,
    /// Of those that do not await their deletion.
    positions: HashMap<String, usize>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Resource {
    urn: String,
    #[serde(rename = "type")]
    token: String,
    custom: bool,
    #[serde(skip_serializing_if = "base::is_default")]
    delete: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    id: String,
    inputs: Map<String, Value>,
    outputs: Map<String, Value>,
    #[serde(skip_serializing_if = "String::is_empty")]
    parent: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    provider: String,
    dependencies: BTreeSet<String>,
    property_dependencies: BTreeMap<String, Vec<String>>,
    protect: bool,
    refresh_before_update: bool,
    source_position: &'static str,
    /// The program's other options.
    #[serde(flatten)]
    options: Map<String, Value>,
}

impl Urns<'_> {
    /// Of a resource with this token.
    pub fn of(&self, address: &Address, token: &str) -> String {
        self.within(&address.modules, token, &self.layout.name(address))
    }

    fn within(&self, modules: &[Step], token: &str, name: &str) -> String {
        let parents: String =
            (1..=modules.len()).map(|depth| format!("{}$", self.layout.component(&modules[..depth]).0)).collect();
        format!("urn:pulumi:{}::{}::{parents}{token}::{name}", self.stack, self.project)
    }
}

impl Stack {
    /// `outputs` have the names that the program gives them.
    pub fn new(urns: Urns, entries: Vec<Entry>, outputs: Map<String, Value>) -> Self {
        let mut stack = Self::default();
        let urn = urns.within(&[], ROOT_TYPE, &format!("{}-{}", urns.project, urns.stack));
        stack.push(Resource { urn, token: ROOT_TYPE.to_owned(), outputs, ..Resource::default() });
        let mut earlier: HashMap<String, Group> = HashMap::new();
        for Entry { instance, token, plugin, adopted } in dependencies_first(entries) {
            let address = &instance.address;
            let groups = instance.dependencies.iter().filter_map(|block| earlier.get(block));
            let resource = Resource {
                urn: urns.of(address, &token),
                token,
                custom: true,
                delete: instance.is_deposed,
                id: adopted.id,
                inputs: object(adopted.inputs),
                outputs: object(adopted.outputs),
                parent: stack.component(urns, &address.modules),
                provider: stack.provider(urns, instance, plugin),
                dependencies: groups.flat_map(|group| group.nearest(address)).collect(),
                refresh_before_update: adopted.is_always_refreshed,
                ..Resource::default()
            };
            if !instance.is_deposed {
                earlier.entry(block_of(address)).or_default().add(address, &resource.urn);
            }
            stack.push(resource);
        }
        stack
    }

    /// Whether an exported stack holds nothing but what an earlier migration put there.
    pub fn is_untouched(exported: &Value) -> bool {
        Self::resources_in(exported).iter().all(|resource| resource["sourcePosition"] == MARK)
    }

    /// Those of an exported stack, but for the one that stands for the stack itself.
    pub fn resources_in(exported: &Value) -> Vec<&Value> {
        let all = exported["deployment"]["resources"].as_array().into_iter().flatten();
        all.filter(|resource| resource["type"] != ROOT_TYPE).collect()
    }

    /// An exported stack with these resources. Its secrets provider stays as it is.
    pub fn deployment(&self, exported: &Value) -> Vec<u8> {
        #[derive(Serialize)]
        struct Document<'a> {
            version: u8,
            deployment: Deployment<'a>,
        }
        #[derive(Serialize)]
        struct Deployment<'a> {
            manifest: &'a Value,
            secrets_providers: &'a Value,
            resources: &'a [Resource],
        }
        let (manifest, secrets_providers) =
            (&exported["deployment"]["manifest"], &exported["deployment"]["secrets_providers"]);
        let document =
            Document { version: 3, deployment: Deployment { manifest, secrets_providers, resources: &self.resources } };
        serde_json::to_vec(&document).expect("every key is a string")
    }

    /// Takes from a preview what only the program can tell, and Terraform's state does not hold: the providers' settings,
    /// components with no resources, options, exact inputs and dependencies, and what Pulumi keeps secret besides.
    /// Gives whether another preview could come out differently.
    pub fn learn(&mut self, plan: Plan) -> bool {
        let mut is_changed = false;
        // A parent's URN has fewer types in it than its child's.
        let mut goals: Vec<(String, Goal)> = plan.goals().collect();
        goals.sort_by_key(|(urn, _)| urn.matches('$').count());
        for (urn, goal) in goals {
            let is_ours = !goal.custom || goal.token.starts_with(PROVIDER_TYPES);
            if is_ours && !self.positions.contains_key(&urn) {
                let id = if goal.custom { provider_id(&urn) } else { String::new() };
                self.push(Resource {
                    urn: urn.clone(),
                    token: goal.token.clone(),
                    custom: goal.custom,
                    id,
                    parent: goal.parent.clone(),
                    ..Resource::default()
                });
            }
            let Some(&position) = self.positions.get(&urn) else { continue };
            is_changed |= is_ours && !goal.is_same;
            is_changed |= self.follow(position, goal, is_ours);
        }
        is_changed
    }

    /// Gives whether it hid something.
    fn follow(&mut self, position: usize, goal: Goal, is_ours: bool) -> bool {
        let earlier = |urns: Vec<String>| {
            urns.into_iter()
                .filter(|urn| self.positions.get(urn).is_some_and(|other| *other < position))
                .collect::<Vec<_>>()
        };
        let dependencies = earlier(goal.dependencies);
        let by_property = goal
            .property_dependencies
            .into_iter()
            .map(|(name, urns)| (name, earlier(urns.unwrap_or_default())))
            .collect();
        let resource = &mut self.resources[position];
        resource.dependencies.extend(dependencies);
        (resource.property_dependencies, resource.protect, resource.options) =
            (by_property, goal.protect, goal.options);
        let mut is_hidden = false;
        if resource.token == ROOT_TYPE {
            // Encrypted values cannot be compared, and Pulumi hides more of an output than Terraform does.
            for (name, value) in goal.outputs.changed().filter(|(_, value)| secrets::holds_any(value)) {
                resource.outputs.insert(name, value);
                is_hidden = true;
            }
        } else if goal.is_same || is_ours {
            resource.inputs.retain(|name, _| !goal.inputs.deletes.contains(name));
            resource.inputs.extend(goal.inputs.changed());
            if is_ours && resource.custom {
                resource.outputs.clone_from(&resource.inputs);
            }
        } else {
            for (name, _) in goal.inputs.changed().filter(|(_, value)| secrets::holds_any(value)) {
                for value in
                    [&mut resource.inputs, &mut resource.outputs].into_iter().filter_map(|values| values.get_mut(&name))
                {
                    if !secrets::is_wholly_hidden(value) {
                        *value = secrets::hidden(&secrets::revealed(value).value);
                        is_hidden = true;
                    }
                }
            }
        }
        is_hidden
    }

    fn push(&mut self, resource: Resource) {
        if !resource.delete {
            self.positions.insert(resource.urn.clone(), self.resources.len());
        }
        self.resources.push(Resource { source_position: MARK, ..resource });
    }

    /// The URN of the last of these modules, or of the stack itself. It is added if need be.
    fn component(&mut self, urns: Urns, modules: &[Step]) -> String {
        let Some((_, outer)) = modules.split_last() else { return self.resources[0].urn.clone() };
        let (token, name) = urns.layout.component(modules);
        let urn = urns.within(outer, token.as_str(), &name);
        if !self.positions.contains_key(&urn) {
            let parent = self.component(urns, outer);
            self.push(Resource { urn: urn.clone(), token: token.to_string(), parent, ..Resource::default() });
        }
        urn
    }

    /// The reference to an instance's provider. It is added if need be, with no settings so far.
    fn provider(&mut self, urns: Urns, instance: &Instance, plugin: &Plugin) -> String {
        let (address, token) = (&instance.provider, format!("{PROVIDER_TYPES}{}", plugin.name));
        let explicit = urns.layout.provider(&address.modules, &address.key, address.alias.as_deref());
        let urn = match &explicit {
            Some(name) => urns.within(&address.modules, &token, name),
            None => urns.within(&[], &token, &default_name(plugin)),
        };
        let id = provider_id(&urn);
        if !self.positions.contains_key(&urn) {
            let parent = explicit.map(|_| self.component(urns, &address.modules)).unwrap_or_default();
            let mut inputs = object(json!({"version": plugin.version, "__guarded": "true"}));
            inputs.extend(
                plugin.download_url.as_ref().map(|url| ("__internal".to_owned(), json!({"pluginDownloadURL": url}))),
            );
            self.push(Resource {
                urn: urn.clone(),
                token,
                custom: true,
                id: id.clone(),
                outputs: inputs.clone(),
                inputs,
                parent,
                ..Resource::default()
            });
        }
        format!("{urn}::{id}")
    }
}

/// The URNs of one block's instances, by their modules and their keys.
#[derive(Default)]
struct Group(BTreeMap<Vec<Step>, BTreeMap<Option<String>, String>>);

impl Group {
    fn add(&mut self, address: &Address, urn: &str) {
        self.0.entry(address.modules.clone()).or_default().insert(address.step.key.clone(), urn.to_owned());
    }

    /// Those in the same instance of every module that both are in.
    fn nearest(&self, dependent: &Address) -> Vec<String> {
        let any = self.0.keys().next().into_iter().flatten();
        let shared = &dependent.modules[..any.zip(&dependent.modules).take_while(|(a, b)| a.name == b.name).count()];
        let near: Vec<_> = self
            .0
            .range(shared.to_vec()..)
            .take_while(|(modules, _)| modules.starts_with(shared))
            .map(|(_, instances)| instances)
            .collect();
        let key = dependent.step.key.as_ref().or(dependent.modules.last().and_then(|step| step.key.as_ref())).cloned();
        let of = |instances: &BTreeMap<Option<String>, String>| match instances.get(&key) {
            Some(same) if instances.len() > MANY_INSTANCES => vec![same.clone()],
            _ => instances.values().cloned().collect(),
        };
        near.into_iter().flat_map(of).collect()
    }
}

/// As `dependencies` name it.
fn block_of(address: &Address) -> String {
    address.modules.iter().map(|step| format!("module.{}.", step.name)).collect::<String>() + &address.block()
}

/// A state that several applies wrote may have a circle, which is cut where it closes.
fn dependencies_first(entries: Vec<Entry>) -> Vec<Entry> {
    let mut blocks: BTreeMap<String, Vec<Entry>> = BTreeMap::new();
    entries.into_iter().for_each(|entry| blocks.entry(block_of(&entry.instance.address)).or_default().push(entry));
    let mut waiting: Vec<(String, bool)> = blocks.keys().rev().map(|block| (block.clone(), false)).collect();
    let (mut ordered, mut seen) = (Vec::new(), BTreeSet::new());
    while let Some((block, is_ready)) = waiting.pop() {
        if is_ready {
            let mut own = blocks.remove(&block).unwrap_or_default();
            own.sort_by_key(|entry| entry.instance.is_deposed);
            ordered.extend(own);
        } else if let Some(own) = blocks.get(&block).filter(|_| seen.insert(block.clone())) {
            let needed: BTreeSet<&String> = own.iter().flat_map(|entry| &entry.instance.dependencies).collect();
            waiting.push((block, true));
            waiting.extend(needed.into_iter().map(|block| (block.clone(), false)));
        }
    }
    ordered
}

/// As the engine names the provider that it makes for a plugin.
fn default_name(plugin: &Plugin) -> String {
    let url = plugin.download_url.iter().map(|url| format!("_{}", url.trim_end_matches('/').replace("://", "_/")));
    let is_kept = |letter: char| letter.is_ascii_alphanumeric() || "_-./".contains(letter);
    format!("default_{}", plugin.version.replace(['.', '-', '+'], "_"))
        + &url.collect::<String>().replace(|letter| !is_kept(letter), "_")
}

/// It has the form of a UUID, and is the same in every run.
fn provider_id(urn: &str) -> String {
    let digits = hex::encode(Sha256::digest(urn));
    [0..8, 8..12, 12..16, 16..20, 20..32].map(|part| &digits[part]).join("-")
}

fn object(value: Value) -> Map<String, Value> {
    if let Value::Object(members) = value { members } else { Map::new() }
}
