//! A provider's log lines: how many it should write, and how they read.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use tokio::sync::mpsc;

/// Where to send the lines at `level` and above.
pub struct Logging {
    pub level: Level,
    pub lines: mpsc::Sender<String>,
}

/// How much a provider logs, as in `TF_LOG`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Trace,
    Debug,
    Info,
    Warn,
    Error,
}

impl Level {
    const ALL: [Self; 5] = [Self::Trace, Self::Debug, Self::Info, Self::Warn, Self::Error];

    /// Reads a value of `TF_LOG`. As in Terraform, any other word than `off` or a level means everything.
    pub fn from_setting(setting: &str) -> Option<Self> {
        let is_off = setting.is_empty() || setting.eq_ignore_ascii_case("off");
        (!is_off).then(|| Self::named(setting).unwrap_or(Self::Trace))
    }

    fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name))
    }

    fn name(self) -> &'static str {
        ["TRACE", "DEBUG", "INFO", "WARN", "ERROR"][self as usize]
    }
}

/// Left alone, HashiCorp's libraries log everything and leave the filtering to Terraform, which takes
/// half of a small provider's processor time. Variables that the user has set are kept.
pub fn environment(binary: &Path, level: Option<Level>) -> impl Iterator<Item = (String, &'static str)> {
    levels(binary, level).filter(|(name, _)| std::env::var_os(name).is_none())
}

/// The variable for each of its loggers.
pub fn levels(binary: &Path, level: Option<Level>) -> impl Iterator<Item = (String, &'static str)> {
    let file = binary.file_name().unwrap_or_default().to_string_lossy();
    let provider = file.strip_prefix("terraform-provider-").and_then(|rest| rest.split(['_', '.']).next());
    let own = provider.map(|name| format!("PROVIDER_{}", name.replace('-', "_").to_uppercase()));
    let shared = ["SDK", "SDK_PROTO", "SDK_FRAMEWORK", "SDK_HELPER_SCHEMA", "SDK_MUX"].map(str::to_owned);
    let names = shared.into_iter().chain(own).map(|logger| format!("TF_LOG_{logger}"));
    names.map(move |name| (name, level.map_or("OFF", Level::name)))
}

/// A line as people should see it, and its level if it is a log line and not just a print.
pub fn read(line: &str) -> (Option<Level>, String) {
    let Ok(mut fields) = serde_json::from_str::<BTreeMap<String, serde_json::Value>>(line) else {
        // Go's own logger puts the date first.
        let tag = line.split_once('[').filter(|(date, _)| date.len() < 32).and_then(|(_, rest)| rest.split_once(']'));
        return (tag.and_then(|(tag, _)| Level::named(tag)), line.to_owned());
    };
    let mut take = |key| fields.remove(key).and_then(|value| value.as_str().map(str::to_owned));
    let (Some(level), Some(message)) = (take("@level").as_deref().and_then(Level::named), take("@message")) else {
        return (None, line.to_owned());
    };
    let mut text = format!("[{}] {message}", level.name());
    for (key, value) in fields.iter().filter(|(key, _)| !key.starts_with('@')) {
        let _ = write!(text, " {key}={value}");
    }
    (Some(level), text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_kinds_of_log_line_have_a_level() {
        let json = r#"{"@level":"warn","@message":"slow","@timestamp":"now","tries":3}"#;
        assert_eq!(read(json), (Some(Level::Warn), "[WARN] slow tries=3".into()));
        assert_eq!(read("2026/01/02 03:04:05 [DEBUG] waiting").0, Some(Level::Debug));
        assert_eq!(read("goroutine 1 [running]:").0, None);
    }

    #[test]
    fn the_setting_reads_as_in_terraform() {
        assert_eq!(
            ["", "OFF", "info", "1"].map(Level::from_setting),
            [None, None, Some(Level::Info), Some(Level::Trace)]
        );
    }

    #[test]
    fn the_providers_own_logger_is_found_from_its_file() {
        let mut variables = environment(Path::new("/x/terraform-provider-acme-beta_v1.2.3"), None);
        assert!(variables.any(|(name, value)| name == "TF_LOG_PROVIDER_ACME_BETA" && value == "OFF"));
    }
}
