//! The generator's side of a download: it adds hashes to a pin, where the plugin only obeys one.

use std::collections::BTreeMap;
use std::path::PathBuf;

use base::{Console, Error, Result};
use mapping::UpstreamPin;
use rayon::prelude::*;
use upstream::{CacheEntry, Fetcher, Location, Offer, PinnedHashes, Platform};

use crate::signature;

pub struct Pinning<'a> {
    pub fetcher: &'a Fetcher,
    pub version: &'a str,
    pub console: &'a Console,
}

/// How far one platform has come before any archive is fetched.
pub enum Lead {
    /// Nothing is left to do; the executable is there if it was wanted.
    Settled(Option<PathBuf>),
    Offered {
        offer: Box<Offer>,
        wants_binary: bool,
    },
}

impl Pinning<'_> {
    /// Asks the cache and then the sources about each platform, and leaves out those that have no build.
    pub fn survey(
        &self,
        pin: &UpstreamPin,
        platforms: &[Platform],
        wants_binary: impl Fn(Platform) -> bool + Sync,
    ) -> Result<Vec<(Platform, Lead)>> {
        let lead = |&platform: &Platform| {
            let wants_binary = wants_binary(platform);
            if !wants_binary && pin.covers(platform) {
                return Ok(Some((platform, Lead::Settled(None))));
            }
            if let Some(entry) = self.fetcher.cached(self.version, platform, pin.hashes_for(platform)) {
                return Ok(Some((platform, Lead::Settled(wants_binary.then_some(entry.executable)))));
            }
            match self.fetcher.offer(self.version, platform)? {
                Some(offer) => Ok(Some((platform, Lead::Offered { offer: Box::new(offer), wants_binary }))),
                // Upstream does ship it, so leaving it out would strand that platform's users.
                None if pin.hashes.contains_key(&platform.terraform_name()) => {
                    Err(self.fetcher.not_found(self.version, platform))
                }
                None => Ok(None),
            }
        };
        let _progress = self.console.progress(format!("Looking for {} {}", self.fetcher.address, self.version));
        platforms.par_iter().map(lead).collect::<Vec<_>>().into_iter().filter_map(Result::transpose).collect()
    }

    /// Verifies and pins what is new, and fetches the wanted executables.
    pub fn settle(
        &self,
        pin: &mut UpstreamPin,
        leads: Vec<(Platform, Lead)>,
    ) -> Result<BTreeMap<Platform, Option<PathBuf>>> {
        let settle_one = |(platform, lead)| match lead {
            Lead::Settled(executable) => Ok((platform, executable, None)),
            Lead::Offered { offer, .. } if pin.covers(platform) => {
                Ok((platform, Some(self.install(&offer, pin.hashes_for(platform))?.executable), None))
            }
            Lead::Offered { offer, wants_binary } => {
                let (executable, found) = self.first_use(&offer, wants_binary)?;
                // A hash from Terraform's lock file already stands for this platform.
                let is_known = upstream::share_one(pin.hashes_for(platform), &found);
                Ok((platform, executable, (!is_known).then_some(found)))
            }
        };
        let settled: Vec<Result<_>> = leads.into_par_iter().map(settle_one).collect();
        let mut executables = BTreeMap::new();
        for outcome in settled {
            let (platform, executable, new_hashes) = outcome?;
            // After `terraform init` from a mirror, the lock file has a hash for that machine's platform alone.
            if new_hashes.is_some() && !pin.hashes_for(platform).is_empty() && Platform::host() == Ok(platform) {
                return Err(Error::integrity(format!("no hash from .terraform.lock.hcl fits the {platform} package"))
                    .at(format!("{} {}", self.fetcher.address, self.version))
                    .remedy("if that file was written on another platform, run `terraform providers lock` here and `bridgegen tfgen` \
                             again, after deleting the hashes from bridgegen.lock; otherwise do not trust this package"));
            }
            pin.hashes.extend(new_hashes.map(|hashes| (platform.terraform_name(), hashes)));
            executables.insert(platform, executable);
        }
        Ok(executables)
    }

    /// A source's stated hash spares the download of a package that is not needed yet.
    fn first_use(&self, offer: &Offer, wants_binary: bool) -> Result<(Option<PathBuf>, Vec<String>)> {
        if let Some(signed) = &offer.signed {
            signature::check(self.fetcher, offer, signed, self.console)?;
        }
        if !wants_binary && !offer.hashes.is_empty() {
            return Ok((None, offer.hashes.clone()));
        }
        let entry = self.install(offer, &[])?;
        Ok((wants_binary.then_some(entry.executable), entry.hashes))
    }

    fn install(&self, offer: &Offer, pinned: &[String]) -> Result<CacheEntry> {
        let what = format!("{} {} for {}", self.fetcher.address, self.version, offer.platform);
        let progress = self.console.progress(format!("Fetching {what}"));
        let entry = self.fetcher.install(offer, pinned, &|received, total| progress.downloaded(received, total))?;
        if matches!(offer.location, Location::Url(_)) {
            self.console.note(format!("fetched and verified {what}"));
        }
        Ok(entry)
    }
}
