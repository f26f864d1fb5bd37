//! A Maven repository. All are read alike, and written either file by file or through Central's portal.

mod metadata;
mod portal;
mod signer;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use base::{Context, Error, Result};
use codegen::Language;
use codegen::languages::java::{COMPANIONS, Settings};
use formats::config::{self, publish};
use md5::Md5;
use model::Package;
use sha1::{Digest, Sha1};
use upstream::http::Request;
use url::Url;

use self::signer::Signer;
use super::{Holder, Registry, as_folder, download, get};
use crate::archive::Archive;
use crate::credentials::{MAVEN_KEY, MAVEN_LOGIN};
use crate::hosts::{accepted, hash_of_download};
use crate::release::Release;
use crate::settings::{setting, web_address};
use crate::transfer::escaped;

const CENTRAL_PORTAL: &str = "central.sonatype.com";
const CENTRAL_INDEX: &str = "https://repo.maven.apache.org/maven2";
const METADATA: &str = "maven-metadata.xml";
const SIGNATURE: &str = ".asc";
const REFUSED: &str = "check `registry` under [publish.java], and MAVEN_USERNAME and MAVEN_PASSWORD";

pub struct Maven<'a> {
    release: &'a Release<'a>,
    registry: Url,
    /// Where users download from.
    index: Url,
    is_portal: bool,
}

fn is_central(settings: &publish::Maven) -> bool {
    Url::parse(&settings.registry).is_ok_and(|url| url.host_str() == Some(CENTRAL_PORTAL))
}

fn is_portal(settings: &publish::Maven) -> bool {
    settings.portal.unwrap_or_else(|| is_central(settings))
}

/// Fails for what the portal would refuse only after the plugins are out. It asks no server.
pub fn check(package: &Package, settings: &publish::Maven) -> Result<()> {
    let ((group, _), metadata) = (Settings::coordinates(package), &package.metadata);
    let needed =
        [("license", &metadata.license), ("publisher", &metadata.publisher), ("repository", &metadata.repository)];
    let missing: Vec<&str> = needed.into_iter().filter(|(_, value)| value.is_none()).map(|(key, _)| key).collect();
    if !is_portal(settings) {
        Ok(())
    } else if format!("{group}.").starts_with("com.pulumi.") {
        Err(Error::input(format!("the group {group} cannot be yours: Maven Central keeps it for Pulumi itself"))
            .at(setting("java"))
            .remedy("set `base_package` or `group_id` under [java] to a namespace of yours, and run `bridgegen build`"))
    } else if !missing.is_empty() {
        Err(Error::input(format!("Maven Central wants the package's {}", missing.join(" and ")))
            .at(config::FILE_NAME)
            .remedy(format!("set `{}`, and run `bridgegen build`", missing.join("` and `"))))
    } else {
        Ok(())
    }
}

impl<'a> Maven<'a> {
    pub fn new(release: &'a Release, settings: &publish::Maven) -> Result<Self> {
        let index = match &settings.index {
            Some(index) => index,
            None if is_central(settings) => CENTRAL_INDEX,
            None if !is_portal(settings) => &settings.registry,
            None => {
                let error = Error::input("a portal takes uploads only").at(setting("java"));
                return Err(error.remedy("set `index` to the repository that users download from"));
            }
        };
        let (registry, index) = (web_address(&settings.registry, "java.registry")?, web_address(index, "java.index")?);
        Ok(Self { release, registry, index, is_portal: is_portal(settings) })
    }

    /// `group/as/path/artifact`.
    fn folder(&self) -> String {
        let (group, artifact) = Settings::coordinates(&self.release.package);
        format!("{}/{artifact}", group.replace('.', "/"))
    }

    /// Of a path below the artifact's folder.
    fn url(&self, repository: &Url, path: &[&str]) -> Result<Url> {
        let path: Vec<String> = path.iter().map(|part| escaped(part)).collect();
        as_folder(repository).join(&format!("{}/{}", self.folder(), path.join("/"))).context("not a Maven repository")
    }

    fn get<'body>(&self, url: &Url) -> Request<'body> {
        get(url, &self.registry, self.release.credentials.login(MAVEN_LOGIN).filter(|_| !self.is_portal))
    }

    /// Oldest first.
    fn versions(&self, repository: &Url) -> Result<Vec<String>> {
        let url = self.url(repository, &[METADATA])?;
        let response = self.release.client.send(&self.get(&url))?;
        if response.status == 404 {
            return Ok(Vec::new());
        }
        metadata::versions(&String::from_utf8_lossy(&accepted(response, REFUSED)?.body)).map_err(|error| error.at(url))
    }

    fn jar(&self, version: &str) -> Result<Option<Archive>> {
        let name = format!("{}-{version}.jar", Settings::coordinates(&self.release.package).1);
        download(self.release, &self.get(&self.url(&self.index, &[version, &name])?), &name, Language::Java, REFUSED)
    }

    /// Fills `folder` with the jar and its companions, each followed by its signature and its checksums.
    fn prepare(&self, jar: &Path, folder: &Path) -> Result<Vec<PathBuf>> {
        let (signer, mut files) = (Signer::from_environment(&self.release.credentials)?, Vec::new());
        let stem = jar.file_stem().unwrap_or_default().to_string_lossy();
        for name in [".jar"].iter().chain(&COMPANIONS).map(|ending| format!("{stem}{ending}")) {
            let path = jar.with_file_name(&name);
            let content = fs::read(&path).on_file("read", &path)?;
            files.extend(with_checksums(folder, &name, &content)?);
            if let Some(signer) = &signer {
                files.push(write(folder, &(name + SIGNATURE), &signer.sign(&content)?)?);
            }
        }
        Ok(files)
    }

    /// The list of versions comes last, since it is what tells a later run that this one got through.
    fn put_all(&self, files: &[PathBuf], version: &str, folder: &Path) -> Result<()> {
        for file in files {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            let url = self.url(&self.registry, &[version, &name])?;
            let ours = File::open(file).and_then(upstream::sha256).on_file("read", file)?;
            match hash_of_download(self.release, &self.get(&url), REFUSED)? {
                None => self.put(&url, file)?,
                // A signature has the time in it, and what it signs was found to be the same.
                Some(theirs) if theirs == ours || name.ends_with(SIGNATURE) => {}
                Some(_) => {
                    let error = Error::conflict(format!("already has {name}, with other bytes"));
                    return Err(error.remedy("remove that version there, or release a new one"));
                }
            }
        }
        let listing = metadata::with(&self.release.package, self.versions(&self.registry)?, version);
        for file in with_checksums(folder, METADATA, listing.as_bytes())? {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            self.put(&self.url(&self.registry, &[&name])?, &file)?;
        }
        Ok(())
    }

    fn put(&self, url: &Url, file: &Path) -> Result<()> {
        // A server that refuses mid-upload just hangs up. Asked first, it can say why.
        let mut request = Request::new("PUT", url.as_str()).header("Expect", "100-continue").file(file);
        if let Some((user, password)) = self.release.credentials.login(MAVEN_LOGIN) {
            request = request.basic(user, password);
        }
        accepted(self.release.client.send(&request)?, REFUSED).map(drop)
    }
}

impl Registry for Maven<'_> {
    fn language(&self) -> Language {
        Language::Java
    }

    fn address(&self) -> &Url {
        &self.registry
    }

    fn check_client(&self) -> Result<()> {
        let credentials = &self.release.credentials;
        self.release.sdk_version(Language::Java)?;
        credentials.require(MAVEN_LOGIN.user, "an account that may upload; on Central, the name of a user token")?;
        credentials.require(MAVEN_LOGIN.password, "that account's password")?;
        if self.is_portal {
            credentials.require(
                MAVEN_KEY,
                "the output of `gpg --armor --export-secret-keys`, since Central wants signatures",
            )?;
        }
        Signer::from_environment(credentials)?.map(|signer| signer.sign(&[])).transpose().map(drop)
    }

    fn holder(&self) -> Result<Holder> {
        let Some(newest) = self.versions(&self.index)?.pop() else { return Ok(Holder::Nobody) };
        Ok(Holder::Unknown(self.jar(&newest)?.and_then(|archive| archive.manifest)))
    }

    fn published(&self) -> Result<Vec<Archive>> {
        let version = self.release.sdk_version(Language::Java)?;
        // The portal publishes all or nothing, and lists a version later than it serves it.
        let is_whole = self.is_portal || self.versions(&self.index)?.contains(&version);
        Ok(Vec::from_iter(if is_whole { self.jar(&version)? } else { None }))
    }

    fn push(&self, jars: &[PathBuf]) -> Result<()> {
        let version = self.release.sdk_version(Language::Java)?;
        let folder = tempfile::tempdir().context("cannot create a temporary folder")?;
        for jar in jars {
            let files = self.prepare(jar, folder.path())?;
            if self.is_portal {
                portal::publish(self.release, &self.registry, &format!("{}/{version}", self.folder()), &files)?;
            } else {
                self.put_all(&files, &version, folder.path())?;
            }
        }
        Ok(())
    }
}

fn with_checksums(folder: &Path, name: &str, content: &[u8]) -> Result<[PathBuf; 3]> {
    Ok([
        write(folder, name, content)?,
        write(folder, &format!("{name}.md5"), hex::encode(Md5::digest(content)).as_bytes())?,
        write(folder, &format!("{name}.sha1"), hex::encode(Sha1::digest(content)).as_bytes())?,
    ])
}

fn write(folder: &Path, name: &str, content: &[u8]) -> Result<PathBuf> {
    let path = folder.join(name);
    fs::write(&path, content).on_file("write", &path).map(|()| path)
}
