//! Providers often forget to mark their own credentials as sensitive.

use std::sync::LazyLock;

use regex::Regex;

use super::pattern;

const WORDS: &str = "token|password|passwd|passphrase|secret|secret_id|key|apikey|jwt|credentials?";

static CREDENTIAL: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("(^|_)({WORDS})(_(pem|data|json|base64))?$")));
static HARMLESS: LazyLock<Regex> = LazyLock::new(|| pattern("(^|_)(public|host|kms|cache|partition)_key"));
static FILE: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("(^|_)({WORDS})_file$")));

/// Whether a provider's setting plainly holds a token, a password or a key. Some take a file's path or its contents.
pub fn is_credential(name: &str, description: &str) -> bool {
    CREDENTIAL.is_match(name) && !HARMLESS.is_match(name) || FILE.is_match(name) && description.contains("content")
}

#[cfg(test)]
#[test]
fn credentials_are_told_from_what_only_points_at_one() {
    for name in ["token", "client_secret", "api_key", "password", "key_pem"] {
        assert!(is_credential(name, ""), "{name}");
    }
    for name in ["token_name", "token_url", "public_key", "key_file", "monkey", "key_id"] {
        assert!(!is_credential(name, "A path."), "{name}");
    }
    assert!(is_credential("account_key_file", "The path to it, or its contents."));
}
