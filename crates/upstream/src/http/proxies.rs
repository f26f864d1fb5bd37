//! Which proxy an address goes through. The variables are read as Terraform and curl read them, which ureq does not do.

use base::{Error, Result};
use hyper_util::client::proxy::matcher::Matcher;
use ureq::Proxy;
use url::Url;

use super::is_loopback;

pub struct Proxies {
    pub http: Option<Proxy>,
    pub https: Option<Proxy>,
    /// Intercepts every address that `NO_PROXY` does not cover.
    matcher: Matcher,
}

impl Proxies {
    pub fn new(variable: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let either_case = |name: &str| {
            [name.to_owned(), name.to_lowercase()]
                .into_iter()
                .find_map(|name| variable(&name).filter(|text| !text.is_empty()))
        };
        let proxy = |own: &str| {
            let found = [own, "ALL_PROXY"].into_iter().find_map(|name| Some((name, either_case(name)?)));
            // The value is not quoted, since it may hold a password.
            let unusable = |name| Error::input("is not a proxy's address").at(name).remedy("write http://HOST:PORT");
            found.map(|(name, address)| Proxy::new(&address).map_err(|_| unusable(name))).transpose()
        };
        let matcher =
            Matcher::builder().all("http://proxy.invalid").no(either_case("NO_PROXY").unwrap_or_default()).build();
        Ok(Self { http: proxy("HTTP_PROXY")?, https: proxy("HTTPS_PROXY")?, matcher })
    }

    pub fn are_bypassed_for(&self, url: &Url) -> bool {
        is_loopback(url) || url.as_str().parse().is_ok_and(|address| self.matcher.intercept(&address).is_none())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn proxies(pairs: &[(&str, &str)]) -> Proxies {
        Proxies::new(|name| pairs.iter().find(|pair| pair.0 == name).map(|pair| pair.1.to_owned())).unwrap()
    }

    #[test]
    fn a_schemes_own_proxy_beats_the_one_for_all() {
        let found = proxies(&[("ALL_PROXY", "http://all.test"), ("https_proxy", "http://own.test")]);
        assert_eq!((found.https.unwrap().host(), found.http.unwrap().host()), ("own.test", "all.test"));
        assert!(proxies(&[("HTTPS_PROXY", "http://own.test")]).http.is_none());
    }

    #[test]
    fn exceptions_cover_subdomains_and_ranges_and_may_have_spaces() {
        let found = proxies(&[("NO_PROXY", "corp.test, 10.0.0.0/8 , .other.test")]);
        let is_bypassed = |host: &str| found.are_bypassed_for(&format!("https://{host}/a").parse().unwrap());
        assert!(
            ["corp.test", "files.corp.test:8443", "10.1.2.3", "a.other.test", "localhost"].into_iter().all(is_bypassed)
        );
        assert!(!["notcorp.test", "11.1.2.3"].into_iter().any(is_bypassed));
    }
}
