//! What each of Pulumi's calls does, as calls to the Terraform provider. Nothing is loaded or started
//! before a call needs it.

mod action;
mod adopt;
mod apply;
mod callable;
mod check;
mod conversion;
mod current;
mod delete;
mod dependent;
mod diff;
mod import;
mod invoke;
mod leases;
mod ledger;
mod list;
mod losses;
mod planning;
mod prior;
mod read;
mod reporter;
mod resource;
mod settings;

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use base::{Context, Error, Result, text};
use terraform::{Logging, Provider, Running, Value};
use tokio::sync::{OnceCell, mpsc};
use tokio::task::JoinSet;

pub use self::check::Naming;
pub use self::diff::Verdict;
use self::leases::Leases;
use self::ledger::Ledger;
use self::list::Searches;
pub use self::list::{Listed, Page, Paging};
pub use self::planning::Revision;
use self::reporter::{Reporter, all_or_nothing};
use self::resource::{Resource, ResourceType};
use crate::catalog;
use crate::catalog::Catalog;
use crate::convert::Problem;
use crate::engine::{Engine, Handover, RunFile};
use crate::launch::Launch;
use crate::pulumi::{Property, Urn};
use crate::secrecy::{Masker, Texts};

const SCHEMA_FILE: &str = "schema.json";
/// For the provider to answer a request to stop.
const STOP_TIME: Duration = Duration::from_millis(500);

pub struct Plugin {
    pub engine: Arc<Engine>,
    launch: Launch,
    catalog: OnceLock<Result<Catalog>>,
    provider: OnceCell<Result<Arc<dyn Provider>>>,
    kinds: Mutex<HashMap<String, Arc<ResourceType>>>,
    ledger: Ledger,
    /// The addresses of objects that any plugin of this run has deleted and made again.
    remade: Option<RunFile>,
    is_cancelled: AtomicBool,
    /// The requests to stop that are on their way to the provider.
    interruptions: Mutex<JoinSet<()>>,
    leases: Leases,
    searches: Searches,
    /// Once the provider has accepted them.
    settings: OnceLock<Settings>,
    /// The arguments of functions, which are masked in logs as if they were secrets.
    arguments: Arc<Masker>,
}

struct Settings {
    config: Value,
    secrets: Texts,
    handover: Option<Handover>,
}

/// Checked inputs or a function's result, unless there are problems.
pub struct Checked {
    pub values: Property,
    pub problems: Vec<Problem>,
}

/// A resource that exists, even if there are errors.
pub struct Outcome {
    /// Empty in the preview of a creation.
    pub id: String,
    pub outputs: Property,
    pub inputs: Option<Property>,
    pub errors: Vec<String>,
    /// The engine is to read it before the stack's next update.
    pub needs_refresh: bool,
}

impl Plugin {
    pub fn new(launch: Launch) -> Self {
        let engine = Engine::default();
        engine.attach(launch.engine.as_deref().unwrap_or_default());
        Self {
            engine: Arc::new(engine),
            remade: launch.engine.as_ref().map(|engine| RunFile::new(engine, "remade")),
            launch,
            catalog: OnceLock::new(),
            provider: OnceCell::new(),
            kinds: Mutex::default(),
            ledger: Ledger::default(),
            is_cancelled: AtomicBool::new(false),
            interruptions: Mutex::default(),
            leases: Leases::default(),
            searches: Searches::default(),
            settings: OnceLock::new(),
            arguments: Arc::default(),
        }
    }

    /// Drives this provider, and starts no binary.
    #[cfg(test)]
    pub fn driving(self, provider: Arc<dyn Provider>) -> Self {
        Self { provider: Ok(provider).into(), ..self }
    }

    pub fn version(&self) -> Result<String> {
        catalog::version(&self.launch.folder).map(Option::unwrap_or_default)
    }

    pub fn schema(&self) -> Result<String> {
        text::read(&self.launch.folder.join(SCHEMA_FILE))
    }

    pub async fn resource<'a>(&'a self, urn: Urn<'a>) -> Result<Resource<'a>> {
        let provider = self.provider().await?;
        let mut kinds = self.kinds.lock().unwrap_or_else(PoisonError::into_inner);
        if !kinds.contains_key(urn.token()) {
            kinds.insert(urn.token().to_owned(), Arc::new(ResourceType::new(urn.token(), self.catalog()?, provider)?));
        }
        Ok(Resource { plugin: self, provider, kind: kinds[urn.token()].clone(), urn })
    }

    /// The way to a newer process that does this one's work. `None` if the program uses this one.
    pub fn handover(&self) -> Option<&Handover> {
        self.settings.get()?.handover.as_ref().filter(|handover| !handover.is_offered())
    }

    /// Asks the provider to cut short what it is doing, and does not wait. No change begins afterwards.
    pub fn interrupt(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
        if let Some(Ok(provider)) = self.provider.get().cloned() {
            let mut interruptions = self.interruptions.lock().unwrap_or_else(PoisonError::into_inner);
            interruptions.spawn(async move { provider.interrupt().await });
        }
    }

    /// The provider stops only the calls that it has, so one that began now would run to its end.
    fn refuse_if_cancelled(&self) -> Result<()> {
        let is_cancelled = self.is_cancelled.load(Ordering::Relaxed);
        if is_cancelled { Err(Error::system("cancelled before anything was changed")) } else { Ok(()) }
    }

    /// A plugin that was started by hand serves one run after another.
    pub async fn begin_run(&self) {
        self.end_run().await;
        self.is_cancelled.store(false, Ordering::Relaxed);
        *self.ledger.lock() = Default::default();
    }

    async fn end_run(&self) {
        self.searches.end_all();
        // The engine cancels just before every exit, and that must not overtake a close and cut it short.
        let interruptions = std::mem::take(&mut *self.interruptions.lock().unwrap_or_else(PoisonError::into_inner));
        let _ = tokio::time::timeout(STOP_TIME, interruptions.join_all()).await;
        self.leases.close_all(&self.engine).await;
    }

    pub async fn shut_down(&self) {
        self.remade.iter().for_each(RunFile::remove);
        if let Some(Settings { handover: Some(handover), .. }) = self.settings.get() {
            handover.withdraw();
        }
        self.end_run().await;
        if let Some(Ok(provider)) = self.provider.get() {
            provider.shut_down().await;
        }
    }

    fn catalog(&self) -> Result<&Catalog> {
        self.catalog.get_or_init(|| Catalog::read(&self.launch.folder)).as_ref().map_err(Error::clone)
    }

    async fn provider(&self) -> Result<&dyn Provider> {
        self.shared_provider().await.map(Arc::as_ref)
    }

    async fn shared_provider(&self) -> Result<&Arc<dyn Provider>> {
        // Boxed, or every call would carry the room that starting takes.
        let started = self.provider.get_or_init(|| Box::pin(self.start_provider())).await;
        started.as_ref().map_err(Error::clone)
    }

    async fn start_provider(&self) -> Result<Arc<dyn Provider>> {
        if let Some(providers) = &self.launch.running
            && let Some(running) = Running::find(providers, &self.catalog()?.provider_name())?
        {
            return Ok(Arc::new(terraform::Client::attach(&running).await?));
        }
        let (folder, pin) = (self.launch.folder.clone(), self.catalog()?.upstream.clone());
        let located = tokio::task::spawn_blocking(move || upstream::locate(&folder, pin.as_ref())).await;
        let binary: PathBuf = located.context("cannot find the Terraform provider")??;
        Ok(Arc::new(terraform::Client::start(&binary, self.logging()?).await?))
    }

    /// `TF_LOG`: the provider's lines go to `TF_LOG_PATH`, or else to the engine.
    fn logging(&self) -> Result<Option<Logging>> {
        let Some(level) = self.launch.log_level else { return Ok(None) };
        let open =
            |path: &PathBuf| std::fs::File::options().create(true).append(true).open(path).on_file("write", path);
        let mut file = self.launch.log_file.as_ref().map(open).transpose()?;
        let (lines, mut received) = mpsc::channel::<String>(64);
        let (engine, arguments) = (self.engine.clone(), self.arguments.clone());
        tokio::spawn(async move {
            while let Some(line) = received.recv().await {
                let line = arguments.mask(&engine.masker.mask(&line));
                match &mut file {
                    // A full disk must not stop an apply.
                    Some(file) => _ = file.write_all((line + "\n").as_bytes()),
                    None => engine.inform(Urn(""), &line).await,
                }
            }
        });
        Ok(Some(Logging { level, lines }))
    }
}

/// For the mapping's defaults, which may name any variable.
fn environment(name: &str) -> Option<String> {
    std::env::var(name).ok()
}
