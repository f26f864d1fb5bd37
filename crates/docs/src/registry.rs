//! The two pages that the Pulumi Registry wants from a package's repository. It builds them with Hugo.

use base::{Files, Result};
use codegen::{Target, Templates};
use model::markup::{CHOOSER_START, Piece};
use model::{Package, Presence, Property, markup};
use pulldown_cmark::{Event, Parser, Tag};
use serde::Serialize;

use crate::install::{Install, display_name};
use crate::pages::markdown_options;
use crate::prose::is_web_address;

#[derive(Serialize)]
struct View<'a> {
    name: &'a str,
    /// The three are quoted for the front matter.
    title: String,
    setup_title: String,
    summary: String,
    description: String,
    overview: String,
    /// From a resource, if the overview has none.
    example: Option<String>,
    installs: &'a [Install],
    settings: Vec<Setting>,
}

#[derive(Serialize)]
struct Setting {
    name: String,
    required: bool,
    secret: bool,
    variables: Vec<String>,
    /// Indented to stay inside its list item.
    description: String,
}

pub fn pages(package: &Package, installs: &[Install], templates: &Templates) -> Result<Files> {
    let title = display_name(package);
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let description =
        package.metadata.description.clone().unwrap_or_else(|| format!("The {title} provider for Pulumi."));
    let overview = &package.provider.description;
    let view = View {
        name: &package.name,
        title: quoted(title),
        setup_title: quoted(&format!("{title} Installation & Configuration")),
        summary: quoted(&description),
        description: for_hugo(&description),
        overview: for_hugo(overview),
        example: shortest_example(package).filter(|_| !overview.contains(CHOOSER_START)).map(chooser),
        installs,
        settings: package.config.iter().map(setting).collect(),
    };
    let pages = crate::REGISTRY_PAGES.into_iter().zip(["index", "installation"]);
    pages.map(|(file, name)| Ok((file.to_owned(), templates.render(name, &view)?.into_bytes()))).collect()
}

fn setting(property: &Property) -> Setting {
    Setting {
        name: property.name.clone(),
        required: property.input == Presence::Required,
        secret: property.secret,
        variables: property.default.iter().flat_map(|default| default.env.clone()).collect(),
        description: for_hugo(&property.description).replace('\n', "\n  ").replace("\n  \n", "\n\n"),
    }
}

fn shortest_example(package: &Package) -> Option<&str> {
    let pieces = package.resources.values().flat_map(|resource| markup::pieces(&resource.description));
    let examples = pieces.filter_map(|piece| if let Piece::Example(example) = piece { Some(example) } else { None });
    let complete =
        examples.filter(|example| Target::of(package).all(|target| markup::program(example, target.id()).is_some()));
    complete.min_by_key(|example| example.len())
}

/// Names are spelled as `pulumi config` and YAML spell them.
pub fn for_hugo(description: &str) -> String {
    let (mut page, mut prose) = (String::new(), String::new());
    for piece in markup::pieces(description) {
        match piece {
            Piece::Text(text) => prose.push_str(text),
            Piece::Name(tag) => prose.push_str(&markup::spelling(tag, Target::Yaml.id())),
            Piece::Example(example) => page.extend([inert(&std::mem::take(&mut prose)), chooser(example)]),
        }
    }
    page + &inert(&prose)
}

fn chooser(example: &str) -> String {
    let programs =
        Target::ALL.into_iter().filter_map(|target| Some((target.name(), markup::program(example, target.id())?)));
    let names: Vec<&str> = programs.clone().map(|(name, _)| name).collect();
    let choices = programs.map(|(name, code)| {
        ["{{% choosable language ", name, " %}}\n\n", &without_shortcodes(code), "\n\n{{% /choosable %}}\n"].concat()
    });
    ["{{< chooser language \"", &names.join(","), "\" >}}\n", &choices.collect::<String>(), "{{< /chooser >}}"].concat()
}

/// Hugo runs shortcodes even inside code blocks.
fn without_shortcodes(text: &str) -> String {
    text.replace("{{<", "{{ <").replace("{{%", "{{ %")
}

/// Hugo passes HTML and any link through, so upstream's are escaped to stay text.
fn inert(markdown: &str) -> String {
    let mut escapes = Vec::new();
    for (event, range) in Parser::new_ext(markdown, markdown_options()).into_offset_iter() {
        let letter = match event {
            Event::InlineHtml(tag) if matches!(&*tag, "<br>" | "<br/>" | "<br />") => continue,
            Event::Html(_) | Event::InlineHtml(_) => '<',
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) if !is_web_address(&dest_url) => {
                if markdown[range.clone()].starts_with('<') {
                    '<'
                } else {
                    '['
                }
            }
            _ => continue,
        };
        escapes.extend(markdown[range.clone()].match_indices(letter).map(|(at, _)| range.start + at));
    }
    escapes.sort_unstable();
    let mut text = String::new();
    for (at, letter) in markdown.char_indices() {
        match letter {
            '<' if escapes.binary_search(&at).is_ok() => text.push_str("&lt;"),
            '[' if escapes.binary_search(&at).is_ok() => text.push_str("&#91;"),
            _ => text.push(letter),
        }
    }
    without_shortcodes(&text)
}
