//! `maven-metadata.xml`, the list of an artifact's versions.

use base::{Context, Result};
use codegen::languages::java::Settings;
use model::Package;
use semver::Version;

pub fn versions(xml: &str) -> Result<Vec<String>> {
    let document = roxmltree::Document::parse(xml).context("not Maven's list of versions")?;
    let lists = document.descendants().filter(|node| node.has_tag_name("versions"));
    let listed = lists.flat_map(|list| list.children()).filter(|node| node.has_tag_name("version"));
    Ok(listed.filter_map(|node| Some(node.text()?.trim().to_owned())).collect())
}

/// The list with one more version. A pre-release, or a patch of an old line, does not become the release.
pub fn with(package: &Package, mut versions: Vec<String>, new: &str) -> String {
    versions.retain(|version| version != new);
    versions.push(new.to_owned());
    let parsed = || versions.iter().filter_map(|text| Version::parse(text).ok());
    let element =
        |name: &str, text: &str| format!("<{name}>{}</{name}>", text.replace('&', "&amp;").replace('<', "&lt;"));
    let newest = [("latest", parsed().max()), ("release", parsed().filter(|it| it.pre.is_empty()).max())];
    let (group, artifact) = Settings::coordinates(package);
    let mut lines = vec![r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned(), "<metadata>".to_owned()];
    lines.extend([element("groupId", group), element("artifactId", artifact), "<versioning>".to_owned()]);
    lines.extend(newest.into_iter().filter_map(|(name, version)| Some(element(name, &version?.to_string()))));
    lines.push("<versions>".to_owned());
    lines.extend(versions.iter().map(|version| element("version", version)));
    lines.join("\n") + "\n</versions>\n</versioning>\n</metadata>\n"
}
