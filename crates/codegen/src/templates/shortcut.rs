//! Runs the simplest of the templates that handlebars has parsed: those with only fields, `if`, `unless`, `each` and
//! partials. Handlebars itself copies every value several times, which was half of all the time that SDKs took.
//!
//! It gives `None` for anything else, errors included, and handlebars then does the work.

use std::cell::RefCell;

use handlebars::template::{HelperTemplate, Parameter, TemplateElement};
use handlebars::{Handlebars, Template};
use serde::Serialize;

use super::view::{Kind, View};

pub struct Shortcut(Vec<Step>);

enum Step {
    Text(String),
    Show(Place),
    If(Place, Shortcut, Shortcut),
    /// The second is for an empty list.
    Each(Place, Shortcut, Shortcut),
}

enum Place {
    /// So many loops outwards, and then these fields.
    Value(usize, Vec<String>),
    First,
    Last,
}

/// The whole view, or one turn of a loop.
struct Scope<'a> {
    position: usize,
    is_first: bool,
    is_last: bool,
    outer: Option<&'a Scope<'a>>,
}

impl Shortcut {
    pub fn new(template: &Template, registry: &Handlebars) -> Option<Self> {
        let mut steps = Vec::new();
        for element in &template.elements {
            match element {
                TemplateElement::RawString(text) => steps.push(Step::Text(text.clone())),
                TemplateElement::Comment(_) => {}
                TemplateElement::Expression(it) if it.params.is_empty() => {
                    steps.push(Step::Show(Place::new(&it.name)?))
                }
                TemplateElement::HelperBlock(block) => steps.push(Step::of_block(block, registry)?),
                TemplateElement::PartialExpression(it)
                    if it.params.is_empty()
                        && it.hash.is_empty()
                        && it.indent.as_ref().is_none_or(String::is_empty) =>
                {
                    steps.extend(Self::new(registry.get_template(it.name.as_name()?)?, registry)?.0);
                }
                _ => return None,
            }
        }
        Some(Self(steps))
    }

    pub fn render(&self, value: &impl Serialize) -> Option<String> {
        thread_local! {
            static VIEW: RefCell<View> = RefCell::default();
        }
        VIEW.with_borrow_mut(|view| {
            view.load(value).ok()?;
            let mut text = String::with_capacity(2 * view.size() + 2048);
            self.run(view, &Scope { position: 0, is_first: false, is_last: false, outer: None }, &mut text)?;
            Some(text)
        })
    }

    fn run(&self, view: &View, scope: &Scope, text: &mut String) -> Option<()> {
        for step in &self.0 {
            match step {
                Step::Text(literal) => text.push_str(literal),
                Step::Show(place) => {
                    let found =
                        place.find(view, scope).filter(|&it| !matches!(view.kind(it), Kind::List | Kind::Object));
                    text.push_str(view.text(found?));
                }
                Step::If(place, yes, no) => if place.holds(view, scope) { yes } else { no }.run(view, scope, text)?,
                Step::Each(place, turn, otherwise) => {
                    let list = place.find(view, scope).filter(|&it| view.kind(it) == Kind::List)?;
                    let (mut items, mut is_first) = (view.children(list).peekable(), true);
                    while let Some(position) = items.next() {
                        let inner = Scope { position, is_first, is_last: items.peek().is_none(), outer: Some(scope) };
                        turn.run(view, &inner, text)?;
                        is_first = false;
                    }
                    if is_first {
                        otherwise.run(view, scope, text)?;
                    }
                }
            }
        }
        Some(())
    }
}

impl Step {
    fn of_block(block: &HelperTemplate, registry: &Handlebars) -> Option<Self> {
        let [parameter] = &block.params[..] else { return None };
        let part = |part: &Option<Template>| {
            part.as_ref().map_or(Some(Shortcut(Vec::new())), |it| Shortcut::new(it, registry))
        };
        let (place, body, otherwise) = (Place::new(parameter)?, part(&block.template)?, part(&block.inverse)?);
        match block.name.as_name().filter(|_| block.hash.is_empty() && block.block_param.is_none())? {
            "if" => Some(Self::If(place, body, otherwise)),
            "unless" => Some(Self::If(place, otherwise, body)),
            "each" => Some(Self::Each(place, body, otherwise)),
            _ => None,
        }
    }
}

impl Place {
    fn new(parameter: &Parameter) -> Option<Self> {
        let written = parameter.as_name()?;
        let path = written.trim_start_matches("../");
        let fields: Vec<String> = path.split('.').filter(|it| *it != "this").map(str::to_owned).collect();
        match written {
            "@first" => Some(Self::First),
            "@last" => Some(Self::Last),
            _ if fields.iter().all(|it| model::is_identifier(it)) => {
                Some(Self::Value((written.len() - path.len()) / "../".len(), fields))
            }
            _ => None,
        }
    }

    fn find(&self, view: &View, scope: &Scope) -> Option<usize> {
        let Self::Value(outwards, fields) = self else { return None };
        let start = (0..*outwards).try_fold(scope, |scope, _| scope.outer)?.position;
        fields.iter().try_fold(start, |position, name| view.field(position, name))
    }

    fn holds(&self, view: &View, scope: &Scope) -> bool {
        match self {
            Self::First => scope.is_first,
            Self::Last => scope.is_last,
            Self::Value(..) => self.find(view, scope).is_some_and(|position| match view.kind(position) {
                Kind::Null => false,
                Kind::Bool(value) => value,
                Kind::Text => !view.text(position).is_empty(),
                Kind::Number => view.text(position) != "0",
                Kind::List | Kind::Object => view.children(position).next().is_some(),
            }),
        }
    }
}
