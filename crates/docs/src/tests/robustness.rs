//! No Markdown makes the reader panic or the site run it.

use codegen::{Language, Target, Templates};
use model::markup;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use testing::seeded;

use super::{Fixture, block};
use crate::{registry, site};

#[rustfmt::skip]
const PIECES: [&str; 64] = [
    "\n", "\n", "\n\n", "\n\n", " ", "    ", "\t", "\r", "\0", "я", "—", "\u{a0}", "🙂", "\\", ".", ":", ",", "-", "_",
    "\n* ", "\n  * ", "\n1. ", "\n> ", "\n~> ", "->", "\n---\n", "\n# ", "\n### ", "\n## Argument Reference\n",
    "\n## Schema\n", "\n## Import\n", "\n### Nested Schema for `disk`\n", "\n```\n", "\n```hcl\n", "`", "**", "(", ")",
    "[", "]", "](", "![", "[x]: ", "|", "\n| a | Description |\n|-|-|\n| ", "`name`", "`disk`", "`disk.0.disk_size`",
    "disk_size", " - ", "(Optional", "The `disk` block supports:", "terraform import ", "acme_server.", "<", ">",
    "<script>", "<a id=\"a\">", "</a>", "<!--", "[a](javascript:a)", "<span pulumi-", "lang-go=\"a\">", "{{<",
];
const FIELDS: &str = "name disk.name disk.disk_size";

#[test]
fn fuzz_odd_markdown_stays_text() {
    let blank = Fixture::new(&block(FIELDS));
    let site = site::Site {
        templates: Templates::embedded("site").unwrap().escaping_html(),
        release: None,
        first_resource: None,
    };
    let pages = prop::collection::vec(prop::sample::select(&PIECES[..]), 0..60).prop_map(|pieces| pieces.concat());
    let outcome = TestRunner::new(seeded()).run(&pages, |page| {
        for page in [page.clone(), format!("## Argument Reference\n\n* `name` {page}")] {
            let fixture = blank.clone().with_page(&page);
            for path in ["", "name", "disk", "disk.disk_size"] {
                prop_assert!(!fixture.text_in(Target::Sdk(Language::Go), path).contains("pulumi-lang-"));
                let hugo = registry::for_hugo(fixture.whole_markup(path));
                prop_assert!(!hugo.replace("{{< chooser", "").replace("{{< /chooser", "").contains("{{<"));
            }
            let files = site::pages(&fixture.package, &fixture.mapping, 1, &site).unwrap();
            let html = String::from_utf8_lossy(&files["resources/Server.html"]).into_owned();
            let (_, body) = html.split_once("<main").unwrap();
            for markup in ["<script", "<img", "href=\"javascript", "<!--"] {
                prop_assert!(!body.contains(markup), "{markup} in {body}");
            }
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn deep_nesting_needs_no_deep_stack() {
    let page = format!("## Argument Reference\n\n* `name` - {}deep\n\n{}", "* ".repeat(20_000), "> ".repeat(20_000));
    let fixture = Fixture::new(&block(FIELDS)).with_page(&page);
    assert!(markup::for_language(fixture.whole_markup("name"), Language::Go.id()).contains("deep"));
}

#[test]
fn the_registry_s_pages_run_nothing_of_upstream_s() {
    let text = "<img src=x> `<b>` [a](javascript:a) <javascript:a> {{< include \"a\" >}}\n\n<script>\na\n</script>";
    let expected = "&lt;img src=x> `<b>` &#91;a](javascript:a) &lt;javascript:a> {{ < include \"a\" >}}\n\n&lt;script>\na\n&lt;/script>";
    assert_eq!(registry::for_hugo(text), expected);
}
