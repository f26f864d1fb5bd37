//! The ephemeral resources that a run has opened. Each has a task that renews it, and closes it when the plugin ends.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use base::{Error, Result};
use terraform::{Lease, Provider, Reply, Subject, Value};
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, timeout, timeout_at};

use crate::engine::Engine;
use crate::pulumi::Urn;

/// Pulumi kills a plugin five seconds after it has told it to end.
const CLOSING_TIME: Duration = Duration::from_secs(4);
/// A provider whose times of renewal lie in the past must not be called without pause.
const SHORTEST_WAIT: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Leases(Mutex<Vec<Kept>>);

struct Kept {
    name: String,
    release: oneshot::Sender<()>,
    task: JoinHandle<()>,
}

struct Keeper {
    provider: Arc<dyn Provider>,
    engine: Arc<Engine>,
    subject: Arc<Subject>,
}

impl Leases {
    /// The task does the opening too, so that the lease is closed even if the caller has gone by then.
    pub async fn open(
        &self,
        provider: Arc<dyn Provider>,
        engine: Arc<Engine>,
        subject: Arc<Subject>,
        config: Value,
    ) -> Result<Reply<Value>> {
        let ((answer, answered), (release, released)) = (oneshot::channel(), oneshot::channel());
        let name = subject.name.clone();
        let task = tokio::spawn(Keeper { provider, engine, subject }.keep(config, answer, released));
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(Kept { name, release, task });
        answered.await.unwrap_or_else(|_| Err(Error::system("the plugin ended while it was being opened")))
    }

    /// The last goes first, as it may rest on an earlier one. A slow one holds up the others only for its share of the time.
    pub async fn close_all(&self, engine: &Engine) {
        let all = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        let deadline = Instant::now() + CLOSING_TIME;
        let share = CLOSING_TIME.div_f64(2.0 * all.len().max(1) as f64);
        let mut slow = Vec::new();
        for Kept { name, release, mut task } in all.into_iter().rev() {
            drop(release);
            if timeout(share, &mut task).await.is_err() {
                slow.push((name, task));
            }
        }
        for (name, task) in slow {
            if timeout_at(deadline, task).await.is_err() {
                engine.warn(Urn(""), &format!("{name} was not closed in time, and may last until it expires")).await;
            }
        }
    }
}

impl Keeper {
    async fn keep(
        self,
        config: Value,
        answer: oneshot::Sender<Result<Reply<Value>>>,
        mut released: oneshot::Receiver<()>,
    ) {
        let Reply { value: (result, mut lease), diagnostics } = match self.provider.open(&self.subject, &config).await {
            Ok(reply) => reply,
            Err(error) => return drop(answer.send(Err(error))),
        };
        let is_open = !diagnostics.iter().any(|found| found.is_error);
        let _ = answer.send(Ok(Reply { value: result, diagnostics }));
        if !is_open {
            return;
        }
        loop {
            tokio::select! {
                biased;
                _ = &mut released => break,
                () = until(lease.renew_at) => {}
            }
            let renewed = self.reported("renewed", self.provider.renew(&self.subject, &lease).await).await;
            lease = renewed.unwrap_or(Lease { renew_at: None, ..lease });
        }
        self.reported("closed", self.provider.close(&self.subject, &lease).await).await;
    }

    /// No call is waiting for this, so an error can only be a warning. `None` after one.
    async fn reported<T>(&self, done: &str, reply: Result<Reply<T>>) -> Option<T> {
        let name = &self.subject.name;
        let mut errors = Vec::from_iter(reply.as_ref().err().map(ToString::to_string));
        for diagnostic in reply.iter().flat_map(|reply| &reply.diagnostics) {
            if diagnostic.is_error {
                errors.push(diagnostic.text());
            } else {
                self.engine.warn(Urn(""), &format!("{name}: {}", diagnostic.text())).await;
            }
        }
        if errors.is_empty() {
            return reply.ok().map(|reply| reply.value);
        }
        self.engine.warn(Urn(""), &format!("{name} could not be {done}: {}", errors.join("\n"))).await;
        None
    }
}

async fn until(moment: Option<SystemTime>) {
    match moment {
        Some(moment) => sleep(moment.duration_since(SystemTime::now()).unwrap_or_default().max(SHORTEST_WAIT)).await,
        None => std::future::pending().await,
    }
}
