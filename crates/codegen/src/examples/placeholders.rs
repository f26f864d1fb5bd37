//! Upstream's examples hold values that the reader is meant to replace. A project reads those from config, where
//! they can be found before anything is created.

use std::collections::BTreeMap;

use crate::program::{Expr, ExprKind, Program, Ty};

/// The first word of a made-up ID, as in `some_folder_id`.
const STAND_INS: [&str; 6] = ["some", "your", "my", "example", "test", "foo"];

pub fn move_to_config(program: &mut Program) {
    // One text under one name is one value, however many resources are given it.
    let mut settings: BTreeMap<(String, String), Expr> = BTreeMap::new();
    let mut wanted = Vec::new();
    program.change_arguments(&mut |argument| {
        let texts = values(&argument.value).iter().filter_map(Expr::as_text);
        let placeholders = texts.filter(|text| is_placeholder(&argument.name, text));
        wanted.extend(placeholders.map(|text| (argument.name.clone(), text.to_owned())));
    });
    for key in wanted {
        let name = key.0.strip_suffix("Ids").map_or_else(|| key.0.clone(), |thing| format!("{thing}Id"));
        settings.entry(key).or_insert_with(|| program.config(&name, Ty::String, None, Vec::new(), false));
    }
    program.change_arguments(&mut |argument| {
        let replaced = |value: &Expr| {
            let setting = value.as_text().and_then(|text| settings.get(&(argument.name.clone(), text.to_owned())));
            setting.unwrap_or(value).clone()
        };
        argument.value = match &argument.value.kind {
            ExprKind::List(items) => {
                Expr::new(ExprKind::List(items.iter().map(replaced).collect()), argument.value.ty.clone())
            }
            _ => replaced(&argument.value),
        };
    });
    program.tidy();
}

/// The items of a list, or else the value itself.
fn values(value: &Expr) -> &[Expr] {
    if let ExprKind::List(items) = &value.kind { items } else { std::slice::from_ref(value) }
}

fn is_placeholder(input: &str, text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    let words: Vec<&str> = lower.split(['_', '-', ' ']).collect();
    let is_id = input.ends_with("Id") || input.ends_with("Ids");
    let is_bracketed = text.starts_with('<') && text.ends_with('>') && text.matches('<').count() == 1;
    let is_one_line = !text.contains('\n');
    is_one_line
        && (is_bracketed
            || text.contains("***")
            || text == "..."
            || words.len() > 1 && (words[0] == "your" || words.ends_with(&["here"]))
            || is_id && words.len() > 1 && (STAND_INS.contains(&words[0]) || words.ends_with(&["id"])))
}

#[cfg(test)]
mod tests {
    use super::is_placeholder;

    #[test]
    fn only_what_the_reader_must_replace_is_a_placeholder() {
        for text in ["<folder-id>", "b1g******t4", "some_folder", "folder_id", "your-folder", "id_goes_here"] {
            assert!(is_placeholder("folderId", text), "{text}");
        }
        for (input, text) in
            [("platformId", "standard-v3"), ("name", "my-network"), ("body", "<b>a</b>"), ("cron", "* * * * *")]
        {
            assert!(!is_placeholder(input, text), "{text}");
        }
    }
}
