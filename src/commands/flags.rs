//! The values of flags that several commands share. The libraries' types know nothing of clap.

use std::path::{Path, PathBuf};

use base::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use codegen::{Language, Target};
use formats::config::Config;
use release::package::{ProviderSource, Recipe};
use release::tarballs;
use upstream::{Arch, Os, Platform};

/// By the SDK's name, or else by that of its programs' language.
pub fn language() -> impl TypedValueParser<Value = Language> {
    one_of(Language::ALL.map(|language| (language, PossibleValue::new(language.name()).alias(language.id().code))))
}

/// By the language's name, or else by that of its SDK.
pub fn target() -> impl TypedValueParser<Value = Target> {
    one_of(Target::ALL.map(|target| (target, PossibleValue::new(target.name()).alias(target.id().sdk))))
}

pub fn os() -> impl TypedValueParser<Value = Os> {
    one_of([
        (Os::Linux, "linux".into()),
        (Os::Darwin, PossibleValue::new("darwin").alias("macos")),
        (Os::Windows, "windows".into()),
    ])
}

pub fn arch() -> impl TypedValueParser<Value = Arch> {
    one_of([
        (Arch::Amd64, PossibleValue::new("amd64").alias("x86_64")),
        (Arch::Arm64, PossibleValue::new("arm64").alias("aarch64")),
    ])
}

pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(T, PossibleValue); N],
) -> impl TypedValueParser<Value = T> {
    let names = PossibleValuesParser::new(choices.clone().map(|(_, name)| name));
    names.map(move |text| choices.iter().find(|(_, name)| name.matches(&text, false)).expect("clap has checked it").0)
}

/// Those of `all` that a flag names, in their own order. A flag that is left out means all.
pub fn chosen<T: PartialEq>(all: impl IntoIterator<Item = T>, named: &[T]) -> Vec<T> {
    all.into_iter().filter(|one| named.is_empty() || named.contains(one)).collect()
}

/// Whatever `--os` and `--arch` leave open is this machine's.
pub fn platforms(os: Option<Os>, arch: Option<Arch>, all: bool, config: &Config) -> Result<Vec<Platform>> {
    if all {
        return config.publish.platforms.as_deref().map_or(Ok(Platform::ALL.into()), tarballs::chosen_platforms);
    }
    let os = os.map_or_else(|| Platform::host().map(|host| host.os), Ok)?;
    let arch = arch.map_or_else(|| Platform::host().map(|host| host.arch), Ok)?;
    Ok(vec![Platform { os, arch }])
}

/// What a plugin is made from, where that is not what the project says.
#[derive(Default, Clone, clap::Args)]
pub struct Ingredients {
    /// Bundle this Terraform provider binary instead of a download
    #[arg(long, value_name = "FILE")]
    pub provider_binary: Option<PathBuf>,
    /// Leave the Terraform provider out; the plugin fetches it on first use
    #[arg(long, conflicts_with = "provider_binary")]
    pub thin: bool,
    /// Use this build of bridgegen's plugin runtime
    #[arg(long, value_name = "FILE")]
    pub runtime: Option<PathBuf>,
    /// Wrap a whole Pulumi plugin that was built elsewhere
    #[arg(long, value_name = "FILE", conflicts_with_all = ["provider_binary", "thin", "runtime"])]
    pub binary: Option<PathBuf>,
}

impl Ingredients {
    /// A flag beats the config, whose paths start at `root`.
    pub fn recipe(&self, config: &Config, root: &Path) -> Recipe {
        let own = |path: &Option<PathBuf>| path.as_ref().map(|path| ProviderSource::Own(root.join(path)));
        let prebuilt = |path: &Option<PathBuf>| path.as_ref().map(|path| ProviderSource::Prebuilt(root.join(path)));
        let thin = |is_thin: bool| is_thin.then_some(ProviderSource::Thin);
        let by_flag = prebuilt(&self.binary).or(own(&self.provider_binary)).or(thin(self.thin));
        let by_config = prebuilt(&config.publish.binary).or(thin(config.publish.thin)).or(own(&config.upstream.binary));
        Recipe { provider: by_flag.or(by_config).unwrap_or_default(), runtime: self.runtime.clone() }
    }
}
