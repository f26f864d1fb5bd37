//! What `~` and `<<-` remove from a template. Terraform works on lines, strips first and dedents after,
//! and the result differs from the parser's own wherever a directive is involved.

use hcl_edit::template::{Directive, Element, Strip, Template};

enum Piece<'t> {
    Literal(&'t mut String),
    /// An interpolation, or one tag of a directive.
    Tag(Strip),
}

pub fn trim(template: &mut Template, dedents: bool) {
    let mut pieces = Vec::new();
    flatten(template, &mut pieces);
    let mut lines: Vec<Vec<String>> = Vec::new();
    for (at, piece) in pieces.iter().enumerate() {
        let strip = |at: Option<usize>| {
            if let Some(Piece::Tag(strip)) = at.and_then(|at| pieces.get(at)) { *strip } else { Strip::None }
        };
        let text = if let Piece::Literal(text) = piece { text.as_str() } else { "" };
        let mut own: Vec<String> = text.split_inclusive('\n').map(str::to_owned).collect();
        if let Some(first) = own.first_mut().filter(|_| strip(at.checked_sub(1)).strip_end()) {
            *first = first.trim_start().to_owned();
        }
        if let Some(last) = own.last_mut().filter(|_| strip(Some(at + 1)).strip_start()) {
            last.truncate(last.trim_end().len());
        }
        lines.push(own);
    }
    if dedents {
        dedent(&mut lines);
    }
    for (piece, lines) in pieces.into_iter().zip(lines) {
        if let Piece::Literal(text) = piece {
            *text = lines.concat();
        }
    }
}

/// A piece with no lines is a tag, which is not indented at all if it starts a line.
fn dedent(pieces: &mut [Vec<String>]) {
    let (mut starts_line, mut width, mut indented) = (true, usize::MAX, Vec::new());
    for lines in pieces {
        if lines.is_empty() && std::mem::take(&mut starts_line) {
            width = 0;
        }
        for line in lines {
            let is_blank = line.ends_with('\n') && line.trim().is_empty();
            if std::mem::replace(&mut starts_line, line.ends_with('\n')) && !is_blank {
                width = width.min(line.chars().take_while(|letter| letter.is_whitespace()).count());
                indented.push(line);
            }
        }
    }
    for line in indented {
        *line = line.chars().skip(width).collect();
    }
}

fn flatten<'t>(template: &'t mut Template, pieces: &mut Vec<Piece<'t>>) {
    for element in template.iter_mut() {
        match element {
            Element::Literal(text) => pieces.push(Piece::Literal(text.value_mut())),
            Element::Interpolation(interpolation) => pieces.push(Piece::Tag(interpolation.strip)),
            Element::Directive(directive) => match &mut **directive {
                Directive::If(choice) => {
                    pieces.push(Piece::Tag(choice.if_expr.strip));
                    flatten(&mut choice.if_expr.template, pieces);
                    if let Some(otherwise) = &mut choice.else_expr {
                        pieces.push(Piece::Tag(otherwise.strip));
                        flatten(&mut otherwise.template, pieces);
                    }
                    pieces.push(Piece::Tag(choice.endif_expr.strip));
                }
                Directive::For(each) => {
                    pieces.push(Piece::Tag(each.for_expr.strip));
                    flatten(&mut each.for_expr.template, pieces);
                    pieces.push(Piece::Tag(each.endfor_expr.strip));
                }
            },
        }
    }
}
