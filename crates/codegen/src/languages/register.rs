//! Everything that has one part for each language, made from their list.

/// Takes each language's module, which exports `BACKEND` and `Settings`, and its variant of `Language`.
macro_rules! languages {
    ($($module:ident: $variant:ident,)*) => {
        /// A language that has an SDK.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "lowercase")]
        pub enum Language {
            $($variant,)*
        }

        impl Language {
            /// In order.
            pub const ALL: [Self; [$(Language::$variant),*].len()] = [$(Self::$variant),*];

            /// All that bridgegen knows of the language.
            pub fn backend(self) -> &'static Backend {
                match self {
                    $(Self::$variant => &$module::BACKEND,)*
                }
            }
        }

        /// Each language's table in `bridgegen.toml` or `bridgegen.lock`.
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(default)]
        pub struct LanguageChoices {
            $($module: <$module::Settings as PackageSettings>::Choices,)*
        }

        impl LanguageChoices {
            /// What keeps the names of a published package that has these settings.
            pub fn keeping(settings: &LanguageSettings) -> Self {
                Self { $($module: settings.of::<$module::Settings>().kept(),)* }
            }

            /// The languages that a project with these tables has.
            pub fn wanted(&self) -> Vec<Language> {
                let all = [$($module::Settings::is_wanted(&self.$module).then_some(Language::$variant)),*];
                all.into_iter().flatten().collect()
            }

            /// Whether settings that were made from these choices will do.
            pub fn check(&self, settings: &LanguageSettings) -> Result<(), Misfit> {
                $(settings.of::<$module::Settings>().check(&self.$module)?;)*
                Ok(())
            }
        }

        /// Every language's defaults for a package, with each of `layers` applied in turn. The last is the config,
        /// which also says what languages the package has.
        pub fn settings(package: &str, repository: Option<&str>, layers: &[&LanguageChoices]) -> LanguageSettings {
            let mut all = LanguageSettings::default();
            $(
                let mut settings = $module::Settings::defaults(package, repository);
                layers.iter().for_each(|choices| settings.apply(&choices.$module));
                all.set(settings);
                if layers.last().is_some_and(|config| !$module::Settings::is_wanted(&config.$module)) {
                    all.leave_out($module::BACKEND.id);
                }
            )*
            all
        }

        /// What programs in one language rely on, in the same order for every package.
        pub fn promises(package: &Package, language: Language) -> Vec<Promise> {
            match language {
                $(Language::$variant => package.languages.of::<$module::Settings>().promises(),)*
            }
        }

        /// The `language` key of `schema.json`.
        #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
        pub struct Sections(BTreeMap<String, Section>);

        /// Written with its keys in their declared order, and read as plain JSON until its language is known.
        #[derive(Debug, PartialEq, Serialize, Deserialize)]
        #[serde(untagged)]
        enum Section {
            $(#[serde(skip_deserializing)] $variant(<$module::Settings as PackageSettings>::Section),)*
            Unread(serde_json::Value),
        }

        impl Sections {
            /// For writing a schema.
            pub fn of(settings: &LanguageSettings, major: u64) -> Self {
                let sections = [$(settings.has($module::BACKEND.id).then(|| (
                    $module::BACKEND.schema_key.to_owned(),
                    Section::$variant(settings.of::<$module::Settings>().to_section(major)),
                ))),*];
                Self(sections.into_iter().flatten().collect())
            }

            /// Adds a section that is no language's.
            pub fn insert(&mut self, key: &str, section: serde_json::Value) {
                self.0.insert(key.to_owned(), Section::Unread(section));
            }

            /// Of a schema that was read.
            pub fn get(&self, key: &str) -> Option<&serde_json::Value> {
                if let Section::Unread(json) = self.0.get(key)? { Some(json) } else { None }
            }

            /// The settings of a schema that was read. The package's name and repository give the defaults.
            pub fn read(&self, package: &str, repository: Option<&str>) -> Result<LanguageSettings> {
                let mut all = LanguageSettings::default();
                $(
                    let key = $module::BACKEND.schema_key;
                    let section = match self.0.get(key) {
                        Some(Section::Unread(json)) => {
                            Deserialize::deserialize(json).context(format_args!("not a Pulumi schema: language.{key}"))?
                        }
                        _ => Default::default(),
                    };
                    all.set($module::Settings::defaults(package, repository).with_section(section));
                    if !self.0.contains_key(key) && !$module::Settings::is_wanted(&Default::default()) {
                        all.leave_out($module::BACKEND.id);
                    }
                )*
                Ok(all)
            }
        }
    };
}

pub(super) use languages;
