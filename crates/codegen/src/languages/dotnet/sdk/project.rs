//! The project file, the support code, and what tells Pulumi which plugin the SDK needs.

use base::Result;
use model::ROOT_MODULE;
use serde_json::json;

use super::{FOLDER, comment};
use crate::languages::dotnet::names;
use crate::languages::dotnet::settings::Settings;
use crate::literal::quoted;
use crate::sdk::comment::one_line;
use crate::sdk::{Job, NOTICE, PLUGIN_MANIFEST, json_file};

const SUPPORT: &str = include_str!("../../../../../../sdk/dotnet/Support.cs");
const SUPPORT_NAMESPACE: &str = "namespace Pulumi.Package";

pub fn files(job: &Job) -> Result<[(String, Vec<u8>); 7]> {
    let (package, metadata) = (job.package, &job.package.metadata);
    let namespace = names::namespace(package, ROOT_MODULE);
    let text = |value: &Option<String>| value.as_deref().map(msbuild);
    let dependencies = Settings::of(package).dependencies.iter();
    let project = json!({
        "notice": NOTICE,
        "version": job.version,
        "package_id": Settings::of(package).package_id.as_deref().map(msbuild),
        "authors": text(&metadata.publisher),
        "description": text(&metadata.description),
        "license": text(&metadata.license),
        "homepage": text(&metadata.homepage),
        "repository": text(&metadata.repository),
        "tags": metadata.keywords.iter().map(|keyword| msbuild(keyword)).collect::<Vec<_>>().join(";"),
        "dependencies": dependencies.map(|(id, range)| json!({"id": msbuild(id), "range": msbuild(range)})).collect::<Vec<_>>(),
    });
    let utilities = json!({
        "notice": NOTICE,
        "namespace": namespace,
        "attribute": names::resource_attribute(package),
        "name": quoted(&package.name),
        "version": quoted(&job.version.to_string()),
        "download_url": metadata.plugin_download_url.as_deref().map_or_else(|| "null".to_owned(), quoted),
    });
    let readme = json!({"id": crate::languages::dotnet::package_id(package), "name": package.name, "description": metadata.description});
    let support = SUPPORT.replace(SUPPORT_NAMESPACE, &format!("namespace {namespace}"));
    let path = |name: &str| format!("{FOLDER}/{name}");
    Ok([
        job.file(path(&format!("{namespace}.csproj")), "project", &project)?,
        job.file(path("Utilities.cs"), "utilities", &utilities)?,
        job.file(path("README.md"), "readme", &readme)?,
        (path("Support.cs"), format!("// {NOTICE}\n\n{support}").into_bytes()),
        (path(PLUGIN_MANIFEST), json_file(&job.plugin_manifest())),
        (path("version.txt"), format!("{}\n{}\n", package.name, job.version).into_bytes()),
        (path(".gitignore"), b"bin/\nobj/\n".to_vec()),
    ])
}

/// MSBuild would run `$(...)` and expand `@(...)` and `%(...)`.
fn msbuild(text: &str) -> String {
    let inert = one_line(text).replace('%', "%25").replace('$', "%24").replace('@', "%40");
    comment::xml(&inert).replace('"', "&quot;")
}
