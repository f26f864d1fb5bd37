//! `pluginDownloadURL`: which address Pulumi builds from it, and which ones can never work.

use base::{Error, Result};
use semver::Version;
use upstream::Platform;
use upstream::http::redacted;
use url::Url;

use super::asset_name;

const GITHUB_API: &str = "api.github.com";
const PLACEHOLDERS: [&str; 4] = ["${NAME}", "${VERSION}", "${OS}", "${ARCH}"];

/// One of the kinds of address that Pulumi can download a plugin from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum DownloadUrl {
    GitHub {
        host: String,
        owner: String,
        repository: String,
    },
    GitLab {
        host: String,
        project: String,
    },
    /// Without a final slash, and with its placeholders.
    Http {
        template: String,
    },
}

impl DownloadUrl {
    /// The remedy of a refusal gives the address that was probably meant.
    pub fn parse(text: &str, package: &str) -> Result<Self> {
        Self::check(text, package).map_err(|(fault, remedy)| {
            Error::input(format!("Pulumi cannot download a plugin from {}: {fault}", redacted(text)))
                .at("plugin_download_url")
                .remedy(remedy)
        })
    }

    /// The error is a fault and its remedy.
    fn check(text: &str, package: &str) -> Result<Self, (&'static str, String)> {
        let forms = || format!("use github://{GITHUB_API}/OWNER/REPO, gitlab://HOST/PROJECT_ID or https://HOST/FOLDER");
        let (scheme, rest) = text.split_once("://").ok_or_else(|| ("it has no scheme", forms()))?;
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        let segments: Vec<&str> = path.split('/').filter(|segment| !segment.is_empty()).collect();
        if host.contains('@') {
            return Err((
                "it holds a credential, which every SDK would publish",
                "remove the user and password".into(),
            ));
        }
        if host.contains("${") {
            return Err(("placeholders work only in the path", "write the host out".into()));
        }
        if host.is_empty() || text.contains(char::is_whitespace) || Url::parse(&format!("https://{rest}")).is_err() {
            return Err(("it is not a URL", forms()));
        }
        if text.contains(['?', '#']) {
            return Err(("the file's name would land in the query", "remove the part from ? or # on".into()));
        }
        let github = |host: &str| {
            let repository =
                segments.get(1).map_or(format!("pulumi-{package}"), |name| name.trim_end_matches(".git").into());
            format!("use github://{host}/{}/{repository}", segments.first().unwrap_or(&"OWNER"))
        };
        let gitlab = format!("use gitlab://{host}/PROJECT_ID, with the number from the project's settings");
        let is_github_site = ["github.com", "www.github.com"].contains(&host.to_lowercase().as_str());
        let host = host.to_owned();
        match (scheme, &segments[..]) {
            ("github", _) if is_github_site => Err(("that is GitHub's website, not its API", github(GITHUB_API))),
            ("github", [owner]) => {
                Ok(Self::GitHub { host, owner: (*owner).into(), repository: format!("pulumi-{package}") })
            }
            ("github", [owner, repository]) if !repository.ends_with(".git") => {
                Ok(Self::GitHub { host, owner: (*owner).into(), repository: (*repository).into() })
            }
            ("github", _) => Err(("the path must be an owner and a repository", github(&host))),
            ("gitlab", [project]) => Ok(Self::GitLab { host, project: (*project).into() }),
            ("gitlab", _) => Err(("the path must be one project ID", gitlab)),
            (
                "http" | "https",
                [_, _, "releases", "download", _] | [_, _, "releases", "latest", "download"] | [_, _, "raw", _, ..],
            ) => Self::http(text),
            ("http" | "https", _) if is_github_site => {
                Err(("GitHub serves no release files there", github(GITHUB_API)))
            }
            ("http" | "https", [.., "-", "releases"]) => Err(("GitLab serves no release files there", gitlab)),
            ("http" | "https", _) => Self::http(text),
            _ => Err(("Pulumi does not know that scheme", forms())),
        }
    }

    fn http(text: &str) -> Result<Self, (&'static str, String)> {
        let plain = PLACEHOLDERS.iter().fold(text.to_owned(), |text, placeholder| text.replace(placeholder, ""));
        if plain.contains(['{', '}']) || plain.contains("$VERSION") {
            return Err((
                "it has a placeholder that Pulumi does not fill in",
                format!("use only {}", PLACEHOLDERS.join(", ")),
            ));
        }
        if text.ends_with(".tar.gz") {
            return Err(("Pulumi appends the file's name itself", "give the folder that holds the tarballs".into()));
        }
        if text.contains("/releases/download/${VERSION}") && text.contains("://github.com/") {
            return Err((
                "${VERSION} has no `v`, and release tags do",
                "end it in /releases/download/v${VERSION}".into(),
            ));
        }
        Ok(Self::Http { template: text.trim_end_matches('/').to_owned() })
    }

    /// What Pulumi asks for first: on GitHub the release, which lists its assets, and elsewhere the tarball.
    pub fn first_request(&self, name: &str, version: &Version, platform: Platform) -> String {
        let asset = asset_name(name, version, platform);
        match self {
            Self::GitHub { host, owner, repository } => {
                format!("https://{host}/repos/{owner}/{repository}/releases/tags/v{version}")
            }
            Self::GitLab { host, project } => {
                format!("https://{host}/api/v4/projects/{project}/releases/v{version}/downloads/{asset}")
            }
            Self::Http { template } => {
                let escaped = version.to_string().replace('+', "%2B");
                let folder = platform.expand(template).replace("${NAME}", name).replace("${VERSION}", &escaped);
                format!("{folder}/{}", asset.replace('+', "%2B"))
            }
        }
    }
}
