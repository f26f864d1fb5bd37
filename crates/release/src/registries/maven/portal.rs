//! Maven Central's portal, which takes a whole version as one zip file and checks it before it publishes.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use base::{Context, Error, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use upstream::http::Request;
use url::Url;
use zip::write::SimpleFileOptions;

use crate::credentials::MAVEN_LOGIN;
use crate::hosts::accepted;
use crate::registries::as_folder;
use crate::release::Release;
use crate::transfer::{escaped, scratch_file};

const REFUSED: &str = "set MAVEN_USERNAME and MAVEN_PASSWORD to the two parts of a user token of the portal";
const INVALID: &str = "check that the namespace is verified for this account, and that the public key is on a key server; \
    if the version is being published already, run again once it shows";
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
const PATIENCE: Duration = Duration::from_secs(30 * 60);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Status {
    deployment_state: String,
    #[serde(default)]
    errors: serde_json::Value,
}

/// Returns once the portal has accepted the files, which go into `folder`. Users see them some minutes later.
pub fn publish(release: &Release, portal: &Url, folder: &str, files: &[PathBuf]) -> Result<()> {
    let (user, password) = release.credentials.login(MAVEN_LOGIN).unwrap_or_default();
    let token = STANDARD.encode(format!("{user}:{password}"));
    let post =
        |path: &str| Request::new("POST", &format!("{}api/v1/publisher/{path}", as_folder(portal))).bearer(&token);

    let mut form = tempfile::NamedTempFile::new().context("cannot create a temporary file")?;
    let boundary = write_form(form.as_file_mut(), bundle(folder, files)?).context("cannot write the bundle")?;
    let upload = post("upload?publishingType=AUTOMATIC").header("Expect", "100-continue").once();
    let upload = upload.header("Content-Type", &format!("multipart/form-data; boundary={boundary}")).file(form.path());
    let id = String::from_utf8_lossy(&accepted(release.client.send(&upload)?, REFUSED)?.body).trim().to_owned();

    let _progress = release.console.progress("Waiting for Maven Central to check the upload");
    let (started, mut pause) = (Instant::now(), FIRST_PAUSE);
    while started.elapsed() < PATIENCE {
        let answer = release.client.send(&post(&format!("status?id={}", escaped(&id))))?;
        let status: Status = accepted(answer, REFUSED)?.json()?;
        match status.deployment_state.as_str() {
            "PUBLISHING" | "PUBLISHED" => return Ok(()),
            "FAILED" => return Err(Error::input(format!("refused the upload: {:#}", status.errors)).remedy(INVALID)),
            _ => std::thread::sleep(pause),
        }
        pause = LONGEST_PAUSE.min(pause * 2);
    }
    Err(Error::network(format!("is still checking the deployment {id}"))
        .remedy("it goes on by itself; watch it in the portal, and then run `bridgegen verify`"))
}

fn bundle(folder: &str, files: &[PathBuf]) -> Result<File> {
    let mut zip = zip::ZipWriter::new(scratch_file()?);
    // Jars are compressed already.
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for path in files {
        let name = format!("{folder}/{}", path.file_name().unwrap_or_default().to_string_lossy());
        zip.start_file(name, options).context("cannot write the bundle")?;
        File::open(path).and_then(|mut file| io::copy(&mut file, &mut zip)).on_file("read", path)?;
    }
    zip.finish().context("cannot write the bundle")
}

/// Gives the boundary. That is the bundle's own hash, which the bundle cannot hold.
fn write_form(form: &mut File, mut bundle: File) -> io::Result<String> {
    bundle.rewind()?;
    let boundary = upstream::sha256(&mut bundle)?;
    bundle.rewind()?;
    write!(form, "--{boundary}\r\nContent-Disposition: form-data; name=\"bundle\"; filename=\"bundle.zip\"\r\n")?;
    write!(form, "Content-Type: application/octet-stream\r\n\r\n")?;
    io::copy(&mut bundle, form)?;
    write!(form, "\r\n--{boundary}--\r\n")?;
    Ok(boundary)
}
