//! Terraform's names for the parts of a value, retold in Pulumi's.

use terraform::Step;

use super::Shape;
use crate::pulumi::path;

impl Shape {
    /// Goes as far as programs can follow: not into a hidden member, nor into a set.
    pub fn pulumi_path(&self, terraform: &[Step]) -> Vec<Step> {
        self.follow(terraform).0
    }

    /// Also says whether the whole path was understood.
    fn follow(&self, terraform: &[Step]) -> (Vec<Step>, bool) {
        let (mut shape, mut path) = (self, Vec::new());
        for step in terraform {
            let member = match (shape, step) {
                (Self::Object(_), Step::Key(name)) => shape.member(name),
                (Self::Tuple(members), Step::Index(index)) => members.get(*index),
                _ => None,
            };
            shape = match (shape, step, member.and_then(|member| Some((member.name()?, &member.shape)))) {
                (_, _, Some((name, inner))) => {
                    path.push(Step::Key(name.to_owned()));
                    inner
                }
                (Self::Sequence { element, is_flat: true, .. }, Step::Index(_), _) => element,
                (Self::Sequence { element, is_set: false, .. }, Step::Index(_), _)
                | (Self::Map(element), Step::Key(_), _) => {
                    path.push(step.clone());
                    element
                }
                _ => return (path, false),
            };
        }
        (path, true)
    }

    /// Rewrites the attributes that a provider's message mentions. A word counts as one only if it is in
    /// quotes or has an underscore, so that prose stays as it is.
    pub fn retell(&self, message: &str) -> String {
        let is_part = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '.' | '-' | '/' | '[' | ']');
        let (mut retold, mut rest) = (String::new(), message);
        while let Some(start) = rest.find(is_part) {
            retold.push_str(&rest[..start]);
            let end = rest[start..].find(|letter| !is_part(letter)).map_or(rest.len(), |length| start + length);
            let (token, after) = (&rest[start..end], &rest[end..]);
            let word = token.trim_start_matches('[').trim_end_matches('.');
            let word = if word.contains('[') { word } else { word.trim_end_matches(']') };
            let is_quoted = retold.ends_with(['"', '`', '\'']) && after.starts_with(['"', '`', '\'']);
            match (is_quoted || word.contains('_')).then(|| self.retell_word(word)).flatten() {
                Some(name) => retold.push_str(&token.replacen(word, &name, 1)),
                None => retold.push_str(token),
            }
            rest = after;
        }
        retold + rest
    }

    fn retell_word(&self, word: &str) -> Option<String> {
        // SDKv2 writes an index as `rule.0.port`.
        let numbered = |step| match step {
            Step::Key(key) => key.parse().map_or(Step::Key(key), Step::Index),
            index => index,
        };
        let terraform: Vec<Step> = path::parse(word)?.into_iter().map(numbered).collect();
        match self.follow(&terraform) {
            (path, true) => Some(path::write(&path)),
            _ => self.nested_name(word).filter(|_| word.contains('_')).map(str::to_owned),
        }
    }

    fn nested_name(&self, terraform: &str) -> Option<&str> {
        match self {
            Self::Sequence { element, .. } | Self::Map(element) => element.nested_name(terraform),
            _ => (self.member(terraform).and_then(|member| member.name()))
                .or_else(|| self.members().iter().find_map(|member| member.shape.nested_name(terraform))),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::Server;

    #[test]
    fn messages_use_pulumis_names_and_leave_prose_alone() {
        let shape = Server::new().shape;
        let cases = [
            (
                r#""boot_disk.0.size_gb": conflicts with name_prefix."#,
                r#""bootDisk.sizeGb": conflicts with namePrefix."#,
            ),
            ("one of `rule` or [name,name_prefix] must be set", "one of `rules` or [name,namePrefix] must be set"),
            ("Attribute mount[1].read_only and size_gb", "Attribute mounts[1].readOnly and sizeGb"),
            ("a rule for other_thing in /etc/name_prefix", "a rule for other_thing in /etc/name_prefix"),
        ];
        for (message, retold) in cases {
            assert_eq!(shape.retell(message), retold);
        }
    }
}
