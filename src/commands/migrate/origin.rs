//! The Terraform folder, which is only read.

use std::path::{Path, PathBuf};

use base::{Context, Error, Result, text};
use codegen::migration::{Configuration, Folder, GivenValues};
use migrate::State;

pub const DEFAULT_WORKSPACE: &str = "default";
const PULL: &str = "run `terraform state pull | bridgegen migrate ... --state -`";

pub struct Origin {
    /// As it was given, for messages.
    pub path: PathBuf,
    pub real_path: PathBuf,
}

impl Origin {
    pub fn open(path: &Path) -> Result<Self> {
        let real_path = path
            .canonicalize()
            .on_file("find", path)
            .map_err(|error| error.remedy("give the folder in which you run Terraform"))?;
        Ok(Self { path: path.to_owned(), real_path })
    }

    pub fn configuration(&self, var_files: &[PathBuf]) -> Result<Configuration> {
        let variable = |(name, value): (std::ffi::OsString, std::ffi::OsString)| {
            Some((name.to_str()?.strip_prefix("TF_VAR_")?.to_owned(), value.into_string().ok()?))
        };
        let files =
            var_files.iter().map(|path| Ok((path.display().to_string(), text::read(path)?))).collect::<Result<_>>()?;
        Configuration::load(
            self,
            &GivenValues { environment: std::env::vars_os().filter_map(variable).collect(), files },
        )
    }

    pub fn workspace(&self) -> String {
        let chosen =
            std::env::var("TF_WORKSPACE").ok().or_else(|| text::read(&self.path.join(".terraform/environment")).ok());
        chosen
            .map(|name| name.trim().to_owned())
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| DEFAULT_WORKSPACE.to_owned())
    }

    pub fn state(&self, given: Option<&Path>) -> Result<State> {
        if given == Some(Path::new("-")) {
            return text::read_standard_input()
                .and_then(|json| State::parse(&json))
                .map_err(|error| error.at("standard input"));
        }
        let path = given.map_or_else(|| self.local_state(), |path| Ok(path.to_owned()))?;
        State::parse(&text::read(&path)?).map_err(|error| error.at(path.display()))
    }

    /// With another backend, a file that is still lying here is stale.
    fn local_state(&self) -> Result<PathBuf> {
        let settings: serde_json::Value = self
            .bytes(".terraform/terraform.tfstate")
            .and_then(|json| serde_json::from_slice(&json).ok())
            .unwrap_or_default();
        if let Some(backend) = settings["backend"]["type"].as_str().filter(|backend| *backend != "local") {
            return Err(Error::input(format!("its state is in the backend `{backend}`"))
                .at(self.path.display())
                .remedy(PULL));
        }
        let setting = |name: &str, default: &'static str| {
            settings["backend"]["config"][name].as_str().unwrap_or(default).to_owned()
        };
        let path = self.path.join(match self.workspace().as_str() {
            DEFAULT_WORKSPACE => setting("path", "terraform.tfstate"),
            other => format!("{}/{other}/terraform.tfstate", setting("workspace_dir", "terraform.tfstate.d")),
        });
        if path.is_file() {
            Ok(path)
        } else {
            Err(Error::input("there is no state here")
                .at(path.display())
                .remedy(format!("if it is in a backend, {PULL}")))
        }
    }
}

impl Folder for Origin {
    fn list(&self, folder: &str) -> Result<Vec<String>> {
        let path = self.path.join(folder);
        let files = path.read_dir().on_file("read", &path)?.flatten().filter(|entry| entry.path().is_file());
        Ok(files.filter_map(|entry| entry.file_name().into_string().ok()).collect())
    }

    fn bytes(&self, path: &str) -> Option<Vec<u8>> {
        let path = self.path.join(path);
        path.metadata().ok().filter(|file| file.is_file() && file.len() <= text::MAX_BYTES)?;
        std::fs::read(path).ok()
    }
}
