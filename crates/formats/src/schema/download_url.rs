//! The download address, with its placeholders filled in. Pulumi fills them too when it downloads, but `pulumi import`
//! then writes no code, and the Registry refuses them.

use semver::Version;

const VERSION: &str = "${VERSION}";
/// Stands for the version in our own copy of the address, which so holds nothing that Pulumi would take for its own.
const STORED_VERSION: &str = "<version>";
/// In the schema's section for bridgegen.
pub(super) const KEY: &str = "downloadUrl";

/// As one version's SDKs and schema carry it. `${OS}` and `${ARCH}` are the user's, and stay.
pub fn filled(template: &str, name: &str, version: &Version) -> String {
    template.replace("${NAME}", name).replace(VERSION, &version.to_string().replace('+', "%2B"))
}

/// What the schema must keep beside the filled address, if that has lost anything.
pub(super) fn stored(template: &str) -> Option<String> {
    (template.contains(VERSION) || template.contains("${NAME}"))
        .then(|| template.replace(VERSION, STORED_VERSION).replace("${NAME}", "<name>"))
}

/// The address as it was configured, given a schema's `pluginDownloadURL` and its section for bridgegen.
pub fn template(stated: Option<String>, own_section: Option<&serde_json::Value>) -> Option<String> {
    let stored = own_section.and_then(|section| section.get(KEY)?.as_str());
    stored.map(|stored| stored.replace(STORED_VERSION, VERSION).replace("<name>", "${NAME}")).or(stated)
}
