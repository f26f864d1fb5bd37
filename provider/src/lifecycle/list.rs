//! List: the objects of a resource type that exist. A provider sends them in one stream, which stays open between pages.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use base::{Context, Error, Result};
use terraform::{Found, Provider, Reply, Value};
use tokio::sync::mpsc;
use tokio::task::JoinSet;

use super::callable::{Callable, Prepared};
use super::{Plugin, all_or_nothing};
use crate::identity;
use crate::pulumi::Property;

const PAGE_SIZE: usize = 100;
/// Providers take no limit of zero for none, and may keep it in 32 bits.
const NO_LIMIT: i64 = i32::MAX as i64;
/// A caller need not fetch every page. Beyond this many unfinished searches, the oldest ends.
const MOST_PAUSED: usize = 64;

/// Zero means that the caller set none.
pub struct Paging {
    pub limit: usize,
    pub page_size: usize,
    /// Empty for the first page.
    pub continuation: String,
}

pub struct Page {
    pub items: Vec<Listed>,
    /// Empty after the last page.
    pub continuation: String,
}

pub struct Listed {
    /// Its identity, as only that is sure to be imported.
    pub id: String,
    pub name: String,
}

/// Dropping it ends the provider's work.
pub(super) struct Search {
    callable: Callable,
    query: Property,
    events: mpsc::UnboundedReceiver<Reply<Option<Found>>>,
    task: JoinSet<Result<()>>,
    /// How many more may be given.
    allowance: usize,
    /// Taken from the stream to learn whether there is another page.
    ahead: Option<Listed>,
}

/// The searches that wait for their next page, by the number in their continuation.
#[derive(Default)]
pub struct Searches(Mutex<(u64, BTreeMap<u64, Search>)>);

impl Searches {
    fn pause(&self, search: Search) -> String {
        let (count, paused) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *count += 1;
        paused.insert(*count, search);
        if paused.len() > MOST_PAUSED {
            paused.pop_first();
        }
        count.to_string()
    }

    fn resume(&self, continuation: &str) -> Result<Search> {
        let (_, paused) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        continuation.parse().ok().and_then(|number| paused.remove(&number)).ok_or_else(|| {
            Error::stale("this continuation was used already, or is from another run").remedy("list from the start")
        })
    }

    pub fn end_all(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).1.clear();
    }
}

impl Plugin {
    /// `token` is the resource type's. `None` if the query has unknowns.
    pub async fn list(&self, token: &str, query: Property, paging: Paging) -> Result<Option<Page>> {
        let mut search = if paging.continuation.is_empty() {
            let lister = self.catalog()?.resource(token)?.list;
            let lister = lister.ok_or_else(|| Error::input("this package cannot list the objects of this type"))?;
            let callable = self.callable(&lister).await?;
            match self.prepare(&callable, query).await? {
                Prepared::Ready { arguments, config } => {
                    Search::start(self.shared_provider().await?.clone(), callable, arguments, config, paging.limit)
                }
                Prepared::NotReady(problems) => return all_or_nothing(&problems).map(|()| None),
            }
        } else {
            self.searches.resume(&paging.continuation)?
        };
        // Some callers repeat the first limit on each page, and others give what is left of it.
        if paging.limit > 0 {
            search.allowance = search.allowance.min(paging.limit);
        }
        let items = search.take(if paging.page_size > 0 { paging.page_size } else { PAGE_SIZE }, self).await?;
        let continuation = if search.ahead.is_some() { self.searches.pause(search) } else { String::new() };
        Ok(Some(Page { items, continuation }))
    }
}

impl Search {
    pub(super) fn start(
        provider: Arc<dyn Provider>,
        callable: Callable,
        query: Property,
        config: Value,
        limit: usize,
    ) -> Self {
        let allowance = if limit == 0 { usize::MAX } else { limit };
        let limit = i64::try_from(allowance).map_or(NO_LIMIT, |limit| limit.min(NO_LIMIT));
        // Unbounded, because a stream that nobody reads would block the one connection to the provider.
        let ((sender, events), subject, mut task) =
            (mpsc::unbounded_channel(), callable.subject.clone(), JoinSet::new());
        task.spawn(async move { provider.list(&subject, &config, limit, sender).await });
        Self { callable, query, events, task, allowance, ahead: None }
    }

    pub(super) async fn take(&mut self, count: usize, plugin: &Plugin) -> Result<Vec<Listed>> {
        let mut items = Vec::new();
        while self.allowance > 0 {
            let Some(item) = self.next(plugin).await? else { break };
            if items.len() == count {
                self.ahead = Some(item);
                break;
            }
            items.push(item);
            self.allowance -= 1;
        }
        Ok(items)
    }

    async fn next(&mut self, plugin: &Plugin) -> Result<Option<Listed>> {
        if self.ahead.is_some() {
            return Ok(self.ahead.take());
        }
        while let Some(event) = self.events.recv().await {
            if let Some(found) = self.callable.reporter(&plugin.engine, &self.query).accept(event).await? {
                return Ok(Some(Listed { id: identity::to_id(&found.identity), name: found.name }));
            }
        }
        if let Some(ended) = self.task.join_next().await {
            ended.context("the search broke off")??;
        }
        // A provider that is told to stop may just end its stream.
        plugin.refuse_if_cancelled().map_err(|_| Error::system("cancelled before the list was complete"))?;
        Ok(None)
    }
}
