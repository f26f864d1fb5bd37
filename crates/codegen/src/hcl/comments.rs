//! The example's comments, which its programs keep.

use hcl_edit::expr::{Expression, ObjectKey};
use hcl_edit::structure::{Block, Body};
use hcl_edit::visit::{Visit, visit_expr};
use hcl_edit::{Decor, Decorate};

use super::attribute;

/// The comments above and beside a block or an attribute.
pub fn comment(decor: &Decor) -> Vec<String> {
    decor.prefix().into_iter().chain(decor.suffix()).flat_map(|text| comment_lines(text)).collect()
}

/// The comments between the items of the lists and objects in a value.
pub fn inner_comments(value: &Expression) -> Vec<String> {
    struct Collector(Vec<String>);
    impl Visit for Collector {
        fn visit_expr(&mut self, expr: &Expression) {
            self.0.extend(comment(expr.decor()));
            visit_expr(self, expr);
            match expr {
                Expression::Array(items) => self.0.extend(comment_lines(items.trailing())),
                Expression::Object(entries) => self.0.extend(comment_lines(entries.trailing())),
                _ => {}
            }
        }

        fn visit_object_key(&mut self, key: &ObjectKey) {
            self.0.extend(comment(key.decor()));
        }
    }
    let mut collector = Collector(Vec::new());
    collector.visit_expr(value);
    collector.0.split_off(comment(value.decor()).len())
}

/// A variable's or an output's comments, and its description.
pub fn described(block: &Block) -> Vec<String> {
    let description = attribute(block, "description").and_then(Expression::as_str).unwrap_or_default();
    [comment(block.decor()), comment_lines(description)].concat()
}

/// Single lines without their markers, which no language can take for anything but a comment.
pub fn comment_lines(text: &str) -> Vec<String> {
    let is_break =
        |letter: char| letter.is_control() && letter != '\t' || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{feff}');
    let lines =
        text.split(is_break).map(|line| line.trim().trim_start_matches(['#', '/', '*']).trim_end_matches("*/").trim());
    // Type checkers and compilers obey comments that start like these.
    let is_directive = |line: &str| ["type:", "mypy:", "@", "+build"].iter().any(|start| line.starts_with(start));
    lines.filter(|line| !line.is_empty() && !is_directive(line) && !is_ellipsis(line)).map(str::to_owned).collect()
}

pub fn is_ellipsis(line: &str) -> bool {
    matches!(line.trim(), "..." | "…")
}

/// Whether a comment such as `# ... other settings ...` says that the author left part of this body out.
pub fn is_elided(body: &Body) -> bool {
    let is_dots = |text: &str| ["...", "…", "(..."].iter().any(|dots| text.trim_start().starts_with(dots));
    let says_so =
        |line: &str| ["#", "//", "/*"].iter().any(|marker| line.trim_start().strip_prefix(marker).is_some_and(is_dots));
    let decors = body.iter().map(Decorate::decor).chain([body.decor()]);
    decors.flat_map(|decor| decor.prefix().into_iter().chain(decor.suffix())).any(|text| text.lines().any(says_so))
}
