//! A Terraform configuration as a Pulumi project. It is the example converter, given modules, several packages and a
//! state to fall back on.

use std::collections::BTreeMap;

use base::{Error, Files, Result};
use mapping::Mapping;
use model::{MemberKind, Package, Token};
use semver::Version;
use serde_json::{Value, json};

use crate::hcl::Catalog;
pub use crate::hcl::migration::{
    Address, BUILT_IN, Configuration, Folder, GivenValues, Held, Layout, Note, NoteKind, Records, StackSetting, Step,
    provider_key,
};
use crate::hcl::migration::{Lowering, Migration, clean};
use crate::languages::Target;
use crate::print::{COMPONENTS, LIBRARY, Sdk};
use crate::program::Program;
use crate::templates::Templates;

/// The folder of a migrated project that holds a bridgegen project for each provider.
pub const PACKAGES: &str = "packages";
const TEMPLATES: &str = "migration";

/// The package of one provider.
pub struct Bridged {
    /// `namespace/type`.
    pub key: String,
    pub package: Package,
    pub mapping: Mapping,
    pub version: Version,
    /// The provider functions whose last parameter takes any number of arguments.
    pub variadic: std::collections::BTreeSet<String>,
    /// The bridgegen project that installs its plugin, as a path from the new project.
    pub project: String,
}

impl Bridged {
    /// The token that programs use for each Terraform resource type.
    pub fn resource_tokens(&self) -> BTreeMap<&str, Token> {
        let catalog = Catalog::without_schema(&self.package, &self.mapping, Default::default());
        catalog.tokens[MemberKind::Resource].clone().into_iter().collect()
    }
}

/// All that a conversion reads.
pub struct Request<'a> {
    pub name: &'a str,
    pub stack: &'a str,
    pub target: Target,
    pub configuration: &'a Configuration,
    pub layout: &'a Layout<'a>,
    pub records: &'a Records<'a>,
    pub packages: &'a [Bridged],
    pub folder: &'a dyn Folder,
    /// The Terraform folder, as a path from the new project.
    pub origin: &'a str,
    pub workspace: &'a str,
}

/// A project, but for its packages.
pub struct Converted {
    pub files: Files,
    /// By key, without the project's name.
    pub settings: BTreeMap<String, StackSetting>,
    pub notes: Vec<Note>,
    /// The name of each stack output, by Terraform's.
    pub outputs: BTreeMap<String, String>,
}

impl Request<'_> {
    /// Fails only if a resource or a module as a whole cannot be said in the language.
    pub fn convert(&self) -> Result<Converted> {
        let (package, mapping) = merged(self.packages);
        let sdk = Sdk::of_several(&package, self.packages.iter().map(|it| (&it.package, it.version.clone())).collect());
        let Lowering { programs, settings, notes, copies, .. } = self.lower(&sdk, &mapping)?;
        let notes = Vec::from_iter(notes);
        let mut files =
            Files::from_iter(copies.into_iter().filter_map(|path| Some((path.clone(), self.folder.bytes(&path)?))));
        let (mut outputs, mut main) = (BTreeMap::new(), String::new());
        for (folder, program) in &programs {
            let code = self.target.print(&sdk, program).map_err(|cause| {
                let error = Error::input(format!("it cannot be said in {}: {cause}", self.target.reference().title));
                error
                    .at(format!("the module in {folder}"))
                    .remedy("choose TypeScript or Python, which take any configuration")
            })?;
            if let Some(path) = self.component_file(program) {
                files.insert(path, code.into_bytes());
            } else {
                let names = program.outputs().into_iter();
                outputs.extend(names.map(|(name, statement, _)| (program.symbol(statement.id).name.clone(), name)));
                main = code;
            }
        }
        let calls_library = programs.values().any(Program::calls_library);
        files.extend(self.library().filter(|_| calls_library));
        files.extend(self.project_files(main, &notes, calls_library)?);
        Ok(Converted { files, settings, notes, outputs })
    }

    /// Where the project gets a copy of a file of the Terraform folder. `None` if it holds a secret, or its place is
    /// outside or taken.
    pub fn copy_path(&self, path: &str, contents: &[u8]) -> Option<String> {
        let path = clean(path);
        let layout = self.target.sdk().map(|language| &language.backend().project);
        let own = layout.into_iter().flat_map(|own| own.files.iter().map(|(file, _)| *file).chain([own.program]));
        let mut taken = own.chain([
            "..",
            ".gitignore",
            "README.md",
            "node_modules",
            "venv",
            "target",
            COMPONENTS,
            LIBRARY,
            PACKAGES,
        ]);
        let top = path.split('/').next().unwrap_or_default();
        let is_free = !top.starts_with("Pulumi.")
            && !top.contains(".tfstate")
            && !taken.any(|name| name.eq_ignore_ascii_case(top));
        (is_free && !self.records.shows_secret(&String::from_utf8_lossy(contents))).then_some(path)
    }

    fn lower(&self, sdk: &Sdk, mapping: &Mapping) -> Result<Lowering> {
        let catalogs = self
            .packages
            .iter()
            .map(|it| (it.key.clone(), Catalog::without_schema(&it.package, &it.mapping, it.variadic.clone())));
        let dialect = self.target.sdk().map(|language| language.backend().dialect);
        Migration {
            configuration: self.configuration,
            layout: self.layout,
            records: self.records,
            folder: self.folder,
            origin: self.origin,
            workspace: self.workspace,
            copy_path: &|path, contents| self.copy_path(path, contents),
            catalog: &Catalog::without_schema(sdk.package, mapping, Default::default()),
            catalogs: &catalogs.collect(),
            dialect,
            taken_names: dialect.map(|dialect| dialect.own_names(sdk)).unwrap_or_default(),
        }
        .lower()
    }

    fn component_file(&self, program: &Program) -> Option<String> {
        let (dialect, token) = (self.target.sdk()?.backend().dialect, &program.component.as_ref()?.interface.token);
        Some(format!("{COMPONENTS}/{}.{}", dialect.component_file(token), dialect.dynamic.as_ref()?.extension))
    }

    fn library(&self) -> impl Iterator<Item = (String, Vec<u8>)> {
        let dynamic = self.target.sdk().and_then(|language| language.backend().dialect.dynamic.as_ref());
        let files = dynamic.into_iter().flat_map(|dynamic| dynamic.library.files());
        files.map(|file| (format!("{LIBRARY}/{}", file.path().display()), file.contents().to_vec()))
    }

    fn project_files(&self, program: String, notes: &[Note], calls_library: bool) -> Result<Files> {
        let layout = self.target.sdk().map(|language| &language.backend().project);
        let package = |it: &Bridged| {
            let mut view = layout.map_or(json!({}), |own| (own.view)(&it.package, &it.version));
            let own = json!({"name": it.package.name, "key": it.key, "version": it.version, "project": it.project, "sdk": format!("./{PACKAGES}/{}/sdk", it.package.name)});
            view.as_object_mut().into_iter().for_each(|view| view.extend(own.as_object().cloned().unwrap_or_default()));
            view
        };
        let of_kind = |kind: NoteKind| notes.iter().filter(|note| note.kind == kind).collect::<Vec<_>>();
        let view = json!({
            "name": self.name,
            "stack": self.stack,
            "runtime": self.target.id().sdk,
            "is_python": self.target.id().sdk == "python",
            "yaml_program": layout.is_none().then_some(program.trim_end()),
            "packages": self.packages.iter().map(package).collect::<Vec<Value>>(),
            "calls_library": calls_library,
            "from_state": of_kind(NoteKind::FromState),
            "left_out": of_kind(NoteKind::LeftOut),
            "not_copied": of_kind(NoteKind::NotCopied),
        });
        let templates = Templates::embedded(TEMPLATES)?;
        let mut files = Files::from_iter(layout.map(|own| (own.program.to_owned(), program.clone().into_bytes())));
        let shared = [("Pulumi.yaml", "project"), ("README.md", "readme"), (".gitignore", "gitignore")];
        for (file, template) in shared.iter().chain(layout.into_iter().flat_map(|own| own.files)) {
            files.insert((*file).to_owned(), templates.render(template, &view)?.into_bytes());
        }
        Ok(files)
    }
}

/// Tokens start with their package's name, so one package can hold the members and types of all.
fn merged(packages: &[Bridged]) -> (Package, Mapping) {
    let mut package = Package {
        name: String::new(),
        metadata: Default::default(),
        languages: Default::default(),
        config: Vec::new(),
        provider: Default::default(),
        resources: BTreeMap::new(),
        functions: BTreeMap::new(),
        types: BTreeMap::new(),
    };
    let mut mapping = Mapping::default();
    for Bridged { package: own, mapping: mapped, .. } in packages {
        let provider = Token::provider(&own.name);
        mapping
            .resources
            .insert(provider.to_string(), mapping::Resource { fields: mapped.config.clone(), ..Default::default() });
        mapping.resources.extend(mapped.resources.clone());
        mapping.data_sources.extend(mapped.data_sources.clone());
        mapping.objects.extend(mapped.objects.clone());
        package.resources.insert(provider, own.provider.clone());
        package.resources.extend(own.resources.clone());
        package.functions.extend(own.functions.clone());
        package.types.extend(own.types.clone());
    }
    (package, mapping)
}
