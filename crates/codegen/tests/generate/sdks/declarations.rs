//! Reads the names that generated code declares back from its text, with no help from the generators.

use std::sync::LazyLock;

use base::Files;
use codegen::Language;
use regex::Regex;

/// In each pattern, `top` is a name of the file's namespace, and `member` one of the last `top` or of `of`.
static PATTERNS: LazyLock<[Regex; Language::ALL.len()]> = LazyLock::new(|| {
    [
        r"^export (?:declare )?(?:class|function|interface|const|\* as) (?<top>\w+)|^    (?:readonly )?(?<member>\w+)\??: ",
        r"^(?:class|def) (?<top>\w+)|^(?<variable>[a-z]\w*): |^    (?:def )?(?<member>[a-zA-Z]\w*)[:(]",
        r"^(?:type|func) (?<top>\w+)|^func \((?:\w+ )?\*?(?<of>\w+)\) (?<method>\w+)|^\t(?<member>[A-Z]\w*) ",
        r"^namespace (?<namespace>\S+)|^    public .*?(?:class|struct|enum) (?<top>\w+)|^        public [^(={]* (?<member>\w+)(?:;| \{|$)",
        r"^public .*?(?:class|enum) (?<top>\w+)|^    public [^(={]* (?<member>\w+)\(\) ",
    ]
    .map(|pattern| Regex::new(&pattern.replace(r"\w", "[0-9A-Za-z_]")).unwrap())
});

/// Each as a path of namespace, type and member, as often as it is declared.
pub fn declarations(files: &Files, language: Language) -> Vec<String> {
    let mut found = Vec::new();
    for (path, content) in files {
        let Some(mut namespace) = namespace(path, language) else { continue };
        let mut top = String::new();
        for captures in
            str::from_utf8(content).unwrap().lines().filter_map(|line| PATTERNS[language as usize].captures(line))
        {
            let part = |name| captures.name(name).map(|part| part.as_str());
            if let Some(name) = part("namespace") {
                name.clone_into(&mut namespace);
            } else if let Some(name) = part("top").or(part("variable")) {
                // Private classes are their file's own, and Go may have any number of `init` functions.
                top =
                    if name.starts_with('_') || name == "init" { String::new() } else { format!("{namespace} {name}") };
                found.extend((!top.is_empty()).then(|| top.clone()));
            } else if let (Some(owner), Some(name)) = (part("of"), part("method")) {
                found.push(format!("{namespace} {owner}.{name}"));
            } else if let Some(name) = part("member").filter(|_| !top.is_empty()) {
                found.push(format!("{top}.{name}"));
            }
        }
    }
    found
}

fn namespace(path: &str, language: Language) -> Option<String> {
    let (folder, file) = path.rsplit_once('/')?;
    match language {
        _ if folder.ends_with("/_utilities") => None,
        Language::Nodejs if path == "nodejs/utilities.d.ts" => None,
        Language::Nodejs if path.starts_with("nodejs/types/") => path.strip_suffix(".d.ts").map(str::to_owned),
        Language::Nodejs => file.ends_with(".d.ts").then(|| folder.to_owned()),
        Language::Python if path.ends_with("/config/vars.py") => Some(path.to_owned()),
        Language::Python if folder.ends_with("/_types") && file.ends_with("_outputs.py") => Some(folder.to_owned()),
        Language::Python => file.ends_with(".py").then(|| folder.trim_end_matches("/_types").to_owned()),
        Language::Go => file.ends_with(".go").then(|| folder.to_owned()),
        Language::Java => file.ends_with(".java").then(|| folder.to_owned()),
        Language::Dotnet => file.ends_with(".cs").then(String::new),
    }
}
