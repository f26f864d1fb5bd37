//! The table `[java]`, and the same settings in the model and in `schema.json`.

use base::sparse;
use model::{Package, is_identifier};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::backend::settings::{Table, add, listed, or_default, set, without_runtime};
use crate::backend::{Misfit, PackageSettings, Promise};

#[rustfmt::skip]
pub const KEYWORDS: [&str; 55] = [
    "_", "abstract", "assert", "boolean", "break", "byte", "case", "catch", "char", "class", "const", "continue",
    "default", "do", "double", "else", "enum", "extends", "false", "final", "finally", "float", "for", "goto", "if",
    "implements", "import", "instanceof", "int", "interface", "long", "native", "new", "null", "package", "private",
    "protected", "public", "return", "short", "static", "strictfp", "super", "switch", "synchronized", "this", "throw",
    "throws", "transient", "true", "try", "var", "void", "volatile", "while",
];
pub const RUNTIME: &str = "com.pulumi:pulumi";

/// With every default filled in.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Settings {
    pub base_package: String,
    /// On Maven, where it is not the base package.
    pub group_id: Option<String>,
    /// Where it is not the package's name.
    pub artifact_id: Option<String>,
    /// By package name or schema module, where not derived.
    pub packages: Table,
    /// By `group:artifact`.
    pub dependencies: Table,
}

/// A project has a Java SDK if it has this table, even an empty one.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Java")]
pub struct Choices {
    /// What the Java packages start with. By default `com.pulumi`.
    pub base_package: Option<String>,
    /// The Maven group. By default, the base package.
    pub group_id: Option<String>,
    /// The Maven artifact. By default, the package's name.
    pub artifact_id: Option<String>,
    /// The later parts of the Java packages, by package name or module.
    pub packages: Option<Table>,
    /// Libraries that overlay files need, as `"group:artifact" = "version"`.
    pub dependencies: Option<Table>,
}

sparse! {
    pub struct Section {
        pub base_package: String,
        pub group_id: Option<String>,
        pub artifact_id: Option<String>,
        pub packages: Table,
        pub dependencies: Table,
    }
}

impl Settings {
    pub(super) fn of(package: &Package) -> &Self {
        package.languages.of()
    }

    /// The Maven group and artifact.
    pub fn coordinates(package: &Package) -> (&str, &str) {
        let own = Self::of(package);
        (own.group_id.as_ref().unwrap_or(&own.base_package), own.artifact_id.as_ref().unwrap_or(&package.name))
    }
}

impl PackageSettings for Settings {
    type Choices = Option<Choices>;
    type Section = Section;

    fn defaults(_package: &str, _repository: Option<&str>) -> Self {
        let (packages, dependencies) = Default::default();
        Self { base_package: "com.pulumi".into(), group_id: None, artifact_id: None, packages, dependencies }
    }

    fn is_wanted(configured: &Self::Choices) -> bool {
        configured.is_some()
    }

    fn apply(&mut self, choices: &Self::Choices) {
        let Some(choices) = choices else { return };
        set(&mut self.base_package, &choices.base_package);
        set(&mut self.group_id, &choices.group_id.clone().map(Some));
        set(&mut self.artifact_id, &choices.artifact_id.clone().map(Some));
        add(&mut self.packages, &choices.packages);
        add(&mut self.dependencies, &choices.dependencies);
    }

    fn check(&self, _configured: &Self::Choices) -> Result<(), Misfit> {
        let is_dotted = |text: &str| text.split('.').all(|part| is_identifier(part) && !KEYWORDS.contains(&part));
        // The JVM keeps `java` for itself.
        let is_base = |text: &str| is_dotted(text) && text.split('.').next() != Some("java");
        Misfit::check(&["java", "base_package"], [&self.base_package], is_base, "a Java package")?;
        Misfit::check(&["java", "packages"], self.packages.values(), is_dotted, "a Java package")?;
        let is_word = |word: &str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_');
        let (is_id, id) = (|text: &str| text.split(['.', '-']).all(is_word), "words joined by dots or hyphens");
        Misfit::check(&["java", "group_id"], &self.group_id, is_id, id)?;
        Misfit::check(&["java", "artifact_id"], &self.artifact_id, is_id, id)?;
        let is_library = |text: &str| text.split_once(':').is_some_and(|(group, name)| is_id(group) && is_id(name));
        Misfit::check(&["java", "dependencies"], self.dependencies.keys(), is_library, "of the form group:artifact")
    }

    fn kept(&self) -> Self::Choices {
        let kept = Choices {
            base_package: Some(self.base_package.clone()),
            group_id: self.group_id.clone(),
            artifact_id: self.artifact_id.clone(),
            packages: listed(&self.packages),
            dependencies: None,
        };
        (*self != Self::defaults("", None)).then_some(kept)
    }

    fn to_section(&self, _major: u64) -> Section {
        let Self { base_package, group_id, artifact_id, packages, dependencies } = self.clone();
        Section { base_package, group_id, artifact_id, packages, dependencies }
    }

    fn with_section(self, section: Section) -> Self {
        Self {
            base_package: or_default(section.base_package, self.base_package),
            group_id: section.group_id,
            artifact_id: section.artifact_id,
            packages: section.packages,
            dependencies: without_runtime(section.dependencies, RUNTIME),
        }
    }

    fn promises(&self) -> Vec<Promise> {
        vec![
            Promise::Name("Java base package", self.base_package.clone()),
            Promise::Name("Java packages", format!("{:?}", self.packages)),
            Promise::Name("Maven group", self.group_id.as_ref().unwrap_or(&self.base_package).clone()),
            Promise::Name("Maven artifact", self.artifact_id.clone().unwrap_or_else(|| "the package's name".into())),
        ]
    }
}
