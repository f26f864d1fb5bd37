//! Writes the lock file with one line for each field, so that its diffs are easy to review.

use std::collections::BTreeMap;

use codegen::Language;
use mapping::MemberKind;
use rayon::prelude::*;
use serde::Serialize;
use toml_edit::Key;

use super::{Answers, FORMAT, Lock, MemberAnswers};
use crate::config::choices::MemberChoices;

const HEADER: &str = "# Written by bridgegen, to keep published names and shapes as they are. Commit it.\n\
                      # To change an entry, override it in bridgegen.toml.\n";

impl Lock {
    /// The file's contents.
    pub fn to_toml(&self) -> String {
        let mut text = format!("{HEADER}format = {FORMAT}\n");
        text.extend(self.name.iter().map(|name| line("name", name)));
        text.extend(self.released.iter().map(|version| line("released", version)));
        text.extend(self.auto_naming.iter().map(|switch| line("auto_naming", switch)));
        if !self.left_out.is_empty() {
            text += &toml::to_string_pretty(&BTreeMap::from([("left_out", &self.left_out)])).expect("names are text");
        }
        if let Some(upstream) = &self.upstream {
            text += "\n";
            text += &toml::to_string_pretty(&BTreeMap::from([("upstream", upstream)])).expect("a pin is plain TOML");
        }
        text.extend(self.modules.iter().map(|modules| table("modules", modules)));
        let languages = toml::Table::try_from(&self.languages).expect("choices hold no null");
        text.extend(Language::ALL.iter().filter_map(|it| Some(table(it.name(), languages.get(it.name())?))));
        text.extend(self.enums.iter().map(|(name, choices)| table(&format!("enums.{}", Key::new(name)), choices)));
        text += &answers(&self.answers);
        text.extend([member("provider", &self.provider), member("config", &self.config)]);
        for kind in MemberKind::NAMED {
            let (section, members) =
                (kind.section(), Vec::from_iter(&self.members[kind]).into_par_iter().with_max_len(1));
            text.par_extend(members.map(|(name, choices)| member(&format!("{section}.{}", Key::new(name)), choices)));
        }
        text + "\n[end]\n"
    }
}

fn answers(answers: &Answers) -> String {
    let of_member = |header: &str, own: &MemberAnswers| {
        let numbers = own.numbers.iter().map(|(path, kind)| format!("numbers.{}", line(path, kind)));
        let values = own.values.iter().map(|(path, values)| format!("values.{}", line(path, values)));
        under(&format!("answers.{header}"), lines(own) + &numbers.chain(values).collect::<String>())
    };
    let mut text = under("answers", answers.version.iter().map(|version| line("version", version)).collect());
    text += &of_member("provider", &answers.provider);
    for kind in MemberKind::NAMED {
        let (section, members) = (kind.section(), &answers.members[kind]);
        text.extend(members.iter().map(|(name, own)| of_member(&format!("{section}.{}", Key::new(name)), own)));
    }
    text
}

fn member(header: &str, choices: &MemberChoices) -> String {
    let fields = choices.fields.iter().map(|(path, field)| format!("fields.{}", line(path, field)));
    under(header, lines(choices) + &fields.collect::<String>())
}

fn table(header: &str, value: &impl Serialize) -> String {
    under(header, lines(value))
}

fn under(header: &str, body: String) -> String {
    if body.is_empty() { body } else { format!("\n[{header}]\n{body}") }
}

fn lines(value: &impl Serialize) -> String {
    let table = toml::Table::try_from(value).expect("choices hold no null");
    table.iter().map(|(key, value)| line(key, value)).collect()
}

fn line(key: &str, value: &impl Serialize) -> String {
    let mut text = format!("{} = ", Key::new(key));
    value.serialize(toml::ser::ValueSerializer::new(&mut text)).expect("choices hold no null");
    text + "\n"
}
