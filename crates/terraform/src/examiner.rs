//! A provider that is asked only for its schema and to validate. It is never configured, and sees nothing of the user's.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::{Duration, Instant};

use base::{Context, ErrorKind, Result};
use mapping::MemberKind;
use tempfile::TempDir;
use tokio::runtime::Runtime;

use crate::process::{Process, Surroundings};
use crate::schema::ProviderSchema;
use crate::{Client, Diagnostic, Provider, Subject, Value};

/// A validation takes milliseconds.
const CALL_LIMIT: Duration = Duration::from_secs(3);
/// The most that one member's answers may take. With thousands of fields, each can take seconds.
const MEMBER_LIMIT: Duration = Duration::from_secs(30);
/// The most that a run spends on a provider's crashes and hangs.
const PATIENCE: Duration = Duration::from_secs(120);

/// Checks configurations, from any thread.
pub trait Validator: Sync {
    /// `None` if the provider crashed or hung on it, or the member has used up its time.
    fn validate(&self, kind: MemberKind, subject: &Subject, config: &Value) -> Option<Vec<Diagnostic>>;

    /// Whether the provider has failed so often that it is asked no more.
    fn has_given_up(&self) -> bool;
}

/// The [`Validator`] that is a provider's binary. It starts the provider again after a crash or a hang.
pub struct Examiner {
    binary: PathBuf,
    /// `None` once it has failed, until the next call starts another.
    client: RwLock<Option<Client>>,
    lost_milliseconds: AtomicU64,
    /// By member. Waiting for a restart is left out, since another member may have caused it.
    answering_times: Mutex<BTreeMap<(MemberKind, String), Duration>>,
    runtime: Runtime,
    home: TempDir,
}

/// The provider must be started again.
struct Broken;

impl Examiner {
    /// Also gives the provider's schema, with descriptions. The threads that call it must outlive it.
    pub fn start(binary: &Path) -> Result<(Self, ProviderSchema)> {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
        let examiner = Self {
            binary: binary.to_owned(),
            client: RwLock::default(),
            lost_milliseconds: AtomicU64::default(),
            answering_times: Mutex::default(),
            runtime: runtime.context("cannot start")?,
            home: tempfile::tempdir().context("cannot make a temporary folder")?,
        };
        let client = examiner.launch().map_err(|error| error.at(binary.display()))?;
        let mut schema = client.schemas.decode_all().map_err(|error| error.at(binary.display()))?;
        schema.identities = examiner.runtime.block_on(client.identity_schemas()).clone();
        *examiner.client.write().unwrap_or_else(PoisonError::into_inner) = Some(client);
        Ok((examiner, schema))
    }

    fn launch(&self) -> Result<Client> {
        let surroundings = Surroundings::Bare(self.home.path());
        self.runtime.block_on(async { Client::of(Process::start(&self.binary, None, surroundings).await?).await })
    }

    fn call(
        &self,
        client: &Client,
        kind: MemberKind,
        subject: &Subject,
        config: &Value,
    ) -> Result<Option<Vec<Diagnostic>>, Broken> {
        let (call, started) = (client.validate(kind, subject, config), Instant::now());
        match self.runtime.block_on(async { tokio::time::timeout(CALL_LIMIT, call).await }) {
            Ok(Ok(diagnostics)) => {
                self.spend(kind, subject, started.elapsed());
                Ok(Some(diagnostics))
            }
            // The configuration could not be encoded, and was never sent.
            Ok(Err(error)) if error.kind != ErrorKind::Provider => Ok(None),
            _ => Err(Broken),
        }
    }

    /// With no other call under way, so that a crash is this one's own.
    fn call_alone(&self, kind: MemberKind, subject: &Subject, config: &Value) -> Option<Vec<Diagnostic>> {
        let mut client = self.client.write().unwrap_or_else(PoisonError::into_inner);
        let started = Instant::now();
        *client = None;
        if self.has_given_up() {
            return None;
        }
        let Ok(fresh) = self.launch() else {
            self.lose(PATIENCE);
            return None;
        };
        let reply = self.call(&fresh, kind, subject, config);
        *client = reply.is_ok().then_some(fresh);
        self.lose(started.elapsed());
        reply.ok().flatten()
    }

    fn spend(&self, kind: MemberKind, subject: &Subject, time: Duration) {
        let mut times = self.answering_times.lock().unwrap_or_else(PoisonError::into_inner);
        *times.entry((kind, subject.name.clone())).or_default() += time;
    }

    fn is_out_of_time(&self, kind: MemberKind, subject: &Subject) -> bool {
        let times = self.answering_times.lock().unwrap_or_else(PoisonError::into_inner);
        times.get(&(kind, subject.name.clone())).is_some_and(|total| *total >= MEMBER_LIMIT)
    }

    fn lose(&self, time: Duration) {
        self.lost_milliseconds.fetch_add(time.as_millis() as u64, Ordering::Relaxed);
    }
}

impl Validator for Examiner {
    fn validate(&self, kind: MemberKind, subject: &Subject, config: &Value) -> Option<Vec<Diagnostic>> {
        if self.is_out_of_time(kind, subject) {
            return None;
        }
        let client = self.client.read().unwrap_or_else(PoisonError::into_inner);
        let reply = client.as_ref().and_then(|client| self.call(client, kind, subject, config).ok());
        drop(client);
        reply.unwrap_or_else(|| self.call_alone(kind, subject, config))
    }

    fn has_given_up(&self) -> bool {
        Duration::from_millis(self.lost_milliseconds.load(Ordering::Relaxed)) >= PATIENCE
    }
}

impl Drop for Examiner {
    fn drop(&mut self) {
        if let Some(client) = self.client.get_mut().unwrap_or_else(PoisonError::into_inner) {
            self.runtime.block_on(client.kill());
        }
    }
}
