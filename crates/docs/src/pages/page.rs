//! One Markdown page, parsed into its top-level blocks. Blocks point into the source, so that
//! upstream's text is later copied as it was written.

use std::collections::HashMap;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::member::MemberKind;

/// Items nested deeper stay part of their parent's text. AWS's deepest block has 14 levels.
const MAX_ITEM_DEPTH: usize = 32;

pub struct Page {
    pub kind: MemberKind,
    /// Its path in the docs folder, with `/`.
    pub file: String,
    pub source: String,
    pub blocks: Vec<Block>,
    /// The targets of reference links, by label in lower case.
    pub links: HashMap<String, String>,
    pub examples: Vec<Example>,
    /// The `description` of the front matter.
    pub summary: String,
    line_starts: Vec<usize>,
}

pub struct Example {
    pub line: usize,
    pub hcl: String,
}

pub struct Block {
    pub kind: BlockKind,
    pub range: Range<usize>,
}

impl Block {
    /// Its level and text, if it is a heading.
    pub fn heading(&self) -> Option<(usize, &str)> {
        match &self.kind {
            BlockKind::Heading { level, text } => Some((*level, text)),
            _ => None,
        }
    }
}

pub enum BlockKind {
    /// The text keeps its code spans' backticks, and has no other markup.
    Heading {
        level: usize,
        text: String,
    },
    Paragraph,
    List(Vec<Item>),
    /// The cells of each row, the header first.
    Table(Vec<Vec<Range<usize>>>),
    Code,
    Rule,
    Other,
}

pub struct Item {
    pub range: Range<usize>,
    pub children: Vec<Item>,
}

pub fn markdown_options() -> Options {
    Options::ENABLE_TABLES
}

/// Whether a code block is Terraform configuration. Many have no label.
pub fn is_hcl(label: &str, code: &str) -> bool {
    let starts_block = |line: &str| {
        ["resource \"", "data \"", "ephemeral \"", "provider \"", "import {"]
            .iter()
            .any(|start| line.trim_start().starts_with(start))
    };
    match label.split([' ', ',', '{']).next().unwrap_or_default().to_ascii_lowercase().as_str() {
        "hcl" | "terraform" | "tf" | "hcl-terraform" | "hcl2" => true,
        _ => code.lines().any(starts_block),
    }
}

impl Page {
    pub fn parse(kind: MemberKind, file: String, source: String) -> Self {
        let (front_matter, start) = front_matter(&source);
        let parser = Parser::new_ext(&source[start..], markdown_options());
        let definitions = parser.reference_definitions().iter();
        let links = definitions.map(|(label, target)| (label.to_lowercase(), target.dest.to_string())).collect();
        let mut reader = Reader::default();
        for (event, range) in parser.into_offset_iter() {
            reader.read(event, range.start + start..range.end + start, &source);
        }
        let line_starts = std::iter::once(0).chain(source.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let summary = summary(front_matter);
        let blocks = reader.blocks;
        let mut page = Self { kind, file, source, blocks, links, examples: Vec::new(), summary, line_starts };
        page.examples = reader.hcl.into_iter().map(|(at, hcl)| Example { line: page.line(at), hcl }).collect();
        page
    }

    pub fn text(&self, block: &Block) -> &str {
        // An indented code block starts after its indentation, without which it would be prose.
        let is_indented = matches!(block.kind, BlockKind::Code | BlockKind::List(_));
        let start = if is_indented { self.line_start(block.range.start) } else { block.range.start };
        self.source[start..block.range.end].trim_end()
    }

    pub fn line(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= offset)
    }

    pub fn line_start(&self, offset: usize) -> usize {
        self.line_starts[self.line(offset) - 1]
    }

    /// The words of the title, and each second-level heading that is a single word.
    pub fn names_in_headings(&self) -> impl Iterator<Item = &str> {
        let headings = self.blocks.iter().filter_map(|block| match &block.kind {
            BlockKind::Heading { level, text } if *level == 1 || (*level == 2 && !text.contains(' ')) => Some(text),
            _ => None,
        });
        headings.flat_map(|text| text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_'))
    }
}

/// The front matter, and where the page starts after it.
fn front_matter(source: &str) -> (&str, usize) {
    let opened = source.trim_start().strip_prefix("---").filter(|rest| rest.starts_with(['\n', ' ']));
    match opened.and_then(|rest| rest.split_once("\n---")) {
        Some((matter, rest)) => (matter, source.len() - rest.trim_start_matches('-').len()),
        None => ("", 0),
    }
}

fn summary(front_matter: &str) -> String {
    let Some((_, rest)) = front_matter.split_once("\ndescription:") else { return String::new() };
    let mut lines = rest.lines();
    let first = lines.next().unwrap_or_default().trim().trim_start_matches(['|', '>', '-']).trim_matches('"');
    let further = lines.take_while(|line| line.starts_with(' ')).map(str::trim);
    std::iter::once(first).chain(further).collect::<Vec<_>>().join(" ").trim().to_owned()
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    depth: usize,
    open_items: Vec<Item>,
    /// The label and text of the code block being read.
    code: Option<(String, String)>,
    hcl: Vec<(usize, String)>,
}

impl Reader {
    fn read(&mut self, event: Event, range: Range<usize>, source: &str) {
        match event {
            Event::Start(tag) => {
                if self.depth == 0 {
                    self.open_block(&tag, range.clone(), source);
                }
                self.depth += 1;
                self.open(tag, range);
            }
            Event::End(tag) => {
                self.depth -= 1;
                self.close(tag, range);
            }
            Event::Rule if self.depth == 0 => self.blocks.push(Block { kind: BlockKind::Rule, range }),
            Event::Text(text) => self.add_text(&text),
            Event::Code(code) => ["`", &code, "`"].into_iter().for_each(|part| self.add_text(part)),
            _ => {}
        }
    }

    fn open_block(&mut self, tag: &Tag, mut range: Range<usize>, source: &str) {
        let written = source[range.clone()].trim_end();
        let above_rule = written.trim_end_matches('-').trim_end();
        let kind = match tag {
            // A sentence with `---` right under it was not meant as a heading.
            Tag::Heading { .. } if !written.starts_with('#') && above_rule.ends_with(['.', ':']) => {
                range.end = range.start + above_rule.len();
                BlockKind::Paragraph
            }
            Tag::Heading { level, .. } => BlockKind::Heading { level: *level as usize, text: String::new() },
            Tag::Paragraph => BlockKind::Paragraph,
            Tag::List(_) => BlockKind::List(Vec::new()),
            Tag::Table(_) => BlockKind::Table(Vec::new()),
            Tag::CodeBlock(_) => BlockKind::Code,
            _ => BlockKind::Other,
        };
        self.blocks.push(Block { kind, range });
    }

    fn open(&mut self, tag: Tag, range: Range<usize>) {
        match (tag, self.blocks.last_mut().map(|block| &mut block.kind)) {
            (Tag::Item, _) => self.open_items.push(Item { range, children: Vec::new() }),
            (Tag::CodeBlock(CodeBlockKind::Fenced(label)), _) => self.code = Some((label.to_string(), String::new())),
            (Tag::CodeBlock(CodeBlockKind::Indented), _) => self.code = Some(Default::default()),
            (Tag::TableHead | Tag::TableRow, Some(BlockKind::Table(rows))) => rows.push(Vec::new()),
            (Tag::TableCell, Some(BlockKind::Table(rows))) => rows.last_mut().into_iter().for_each(|row| {
                row.push(range.clone());
            }),
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd, range: Range<usize>) {
        match tag {
            TagEnd::Item => {
                let item = self.open_items.pop().filter(|_| self.open_items.len() < MAX_ITEM_DEPTH);
                match (self.open_items.last_mut(), self.blocks.last_mut().map(|block| &mut block.kind)) {
                    (Some(parent), _) => parent.children.extend(item),
                    (None, Some(BlockKind::List(items))) => items.extend(item),
                    _ => {}
                }
            }
            TagEnd::CodeBlock => {
                let code = self.code.take().filter(|(label, code)| is_hcl(label, code));
                // An `import` block becomes a command, and is no example.
                let example = code.filter(|(_, code)| !only_imports(code));
                self.hcl.extend(example.map(|(_, code)| (range.start, code)));
            }
            _ => {}
        }
    }

    fn add_text(&mut self, part: &str) {
        match (&mut self.code, self.blocks.last_mut().map(|block| &mut block.kind)) {
            (Some((_, text)), _) | (None, Some(BlockKind::Heading { text, .. })) => text.push_str(part),
            _ => {}
        }
    }
}

/// Whether the code is nothing but Terraform's `import` blocks and the empty resources that they fill.
pub fn only_imports(code: &str) -> bool {
    let mut top_level = code.lines().filter(|line| line.starts_with(|first: char| first.is_ascii_alphabetic()));
    code.contains("import {") && top_level.all(|line| line.starts_with("import {") || line.starts_with("resource \""))
}
